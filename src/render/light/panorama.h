#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "render/light/sky.h"
#include "render/shading/daylight_block.h"
#include "render/texture/mip_chain.h"

namespace coppice::detail::render {

/// Each texel of a level but the first takes `samples << level` samples.
Reflections prefilter(const MipChain& panorama, int side, int samples);

/// What lighting needs of an equirectangular image. Each part is made when it is first asked for.
/// Threads may share one.
class Panorama {
 public:
  /// An empty image stands for the built-in sky.
  explicit Panorama(ImageData image) : given_(std::move(image)) {}
  /// Of a physical sky.
  Panorama(const DaylightBlock& colors, const Color& groundAlbedo)
      : daylight_(colors), groundAlbedo_(groundAlbedo) {}

  const ImageData& image() const;
  /// Whether nine harmonics hold its irradiance. A photograph may have a sun, which makes them
  /// ring.
  bool isSmooth() const { return given_.empty(); }
  const Irradiance& irradiance() const;
  const MipChain& mipChain() const;
  const Reflections& reflections() const;

 private:
  template <class T>
  class Lazy {
   public:
    template <class Make>
    const T& get(const Make& make) {
      const std::scoped_lock lock(mutex_);
      if (!value_) value_ = std::make_unique<T>(make());
      return *value_;
    }

   private:
    std::mutex mutex_;
    std::unique_ptr<T> value_;
  };

  ImageData given_;
  std::optional<DaylightBlock> daylight_;
  Color groundAlbedo_{0};
  mutable Lazy<ImageData> daylightImage_;
  mutable Lazy<Irradiance> irradiance_;
  mutable Lazy<MipChain> mipChain_;
  mutable Lazy<Reflections> reflections_;
};

/// The panoramas that a renderer has used last, so that changing between them costs nothing.
class PanoramaCache {
 public:
  static constexpr std::size_t capacity = 16;

  /// Equal pixels give the same panorama. All renderers share the built-in sky.
  std::shared_ptr<const Panorama> get(const ImageData& image);

 private:
  struct Entry {
    ImageData image;
    std::shared_ptr<const Panorama> panorama;
  };

  std::vector<Entry> entries_;  // The latest first.
};

}  // namespace coppice::detail::render
