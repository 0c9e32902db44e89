#include "render/light/panorama.h"

#include <algorithm>

#include "render/light/daylight.h"

namespace coppice::detail::render {

const ImageData& Panorama::image() const {
  if (!daylight_) return given_.empty() ? builtInSky() : given_;
  return daylightImage_.get([&] { return daylightPanorama(*daylight_, groundAlbedo_); });
}

const Irradiance& Panorama::irradiance() const {
  return irradiance_.get(
      [&] { return daylight_ ? whiteBalanced(irradianceOf(image())) : irradianceOf(image()); });
}

const MipChain& Panorama::mipChain() const {
  return mipChain_.get([&] { return MipChain(image(), TextureEncoding::SrgbColor); });
}

const Reflections& Panorama::reflections() const {
  // The built-in sky is smooth, and every first picture waits for it. A photograph may hold a sun.
  return reflections_.get([&] {
    if (daylight_ && daylight_->cloudCover > 0) return prefilter(mipChain(), 128, 4);
    return given_.empty() ? prefilter(mipChain(), 64, 8) : prefilter(mipChain(), 256, 32);
  });
}

std::shared_ptr<const Panorama> PanoramaCache::get(const ImageData& image) {
  if (image.empty()) {
    static const auto builtIn = std::make_shared<const Panorama>(ImageData());
    return builtIn;
  }
  if (const auto found = std::ranges::find(entries_, image, &Entry::image);
      found != entries_.end()) {
    std::rotate(entries_.begin(), found, found + 1);
    return entries_.front().panorama;
  }
  entries_.insert(entries_.begin(), {image, std::make_shared<const Panorama>(image)});

  // Large ones take about 25 bytes a pixel, so fewer of them are kept.
  constexpr std::size_t maxPixels = std::size_t{1} << 25;
  std::size_t kept = 0;
  for (std::size_t pixels = 0; kept < std::min(entries_.size(), capacity); ++kept) {
    const Size size = entries_[kept].image.size();
    pixels += static_cast<std::size_t>(size.width) * size.height;
    if (kept >= 3 && pixels > maxPixels) break;
  }
  entries_.resize(kept);
  return entries_.front().panorama;
}

}  // namespace coppice::detail::render
