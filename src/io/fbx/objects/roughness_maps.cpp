#include "io/fbx/objects/roughness_maps.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "coppice/core/parallel.h"

namespace coppice::detail::fbx {
namespace {

/// Null unless the texture has pixels.
const Image* decodedImageOf(const std::shared_ptr<Texture>& texture) {
  return texture && !texture->image()->data().empty() ? texture->image().get() : nullptr;
}

/// The first channel of an image that is stretched to `size`.
float stretchedSample(const Image* image, Size size, std::size_t x, std::size_t y) {
  if (image == nullptr) return 1;
  const Size own = image->data().size();
  const auto scaled = [](std::size_t at, int from, int to) {
    return static_cast<int>((static_cast<double>(at) + 0.5) * to / from);
  };
  const float value =
      image->data().pixel(scaled(x, size.width, own.width), scaled(y, size.height, own.height)).r;
  return value > 0 ? std::min(value, 1.0F) : 0;
}

std::shared_ptr<Image> packRoughness(const Document& document, const Image* roughness,
                                     const Image* metalness, bool isGlossiness) {
  Size size{};
  for (const Image* image : {roughness, metalness}) {
    if (image == nullptr) continue;
    size = {std::max(size.width, image->data().size().width),
            std::max(size.height, image->data().size().height)};
  }
  const auto width = static_cast<std::size_t>(size.width);
  const auto height = static_cast<std::size_t>(size.height);
  document.reserve(Record(), width * height, 3);
  std::vector<std::uint8_t> bytes(3 * width * height, 255);
  const auto toByte = [](float value) {
    return static_cast<std::uint8_t>(std::lround(255 * value));
  };
  parallelFor(width * height, 1 << 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      const float rough = stretchedSample(roughness, size, at % width, at / width);
      bytes[3 * at + 1] = toByte(isGlossiness ? 1 - rough : rough);
      bytes[3 * at + 2] = toByte(stretchedSample(metalness, size, at % width, at / width));
    }
  });
  auto packed = make<Image>(ImageData(size, 3, std::move(bytes)).as(ImageKind::Data));
  packed->setName((roughness ? roughness : metalness)->name());
  return packed;
}

}  // namespace

void RoughnessMaps::makeAll(const Document& document) const {
  std::map<std::tuple<const Image*, const Image*, bool>, std::shared_ptr<Image>> images;
  for (const Request& request : requests_) {
    const Image* roughness = decodedImageOf(request.roughness);
    const Image* metalness = decodedImageOf(request.metalness);
    if (roughness == nullptr && metalness == nullptr) continue;
    const Texture& first = roughness ? *request.roughness : *request.metalness;
    auto texture = make<Texture>(first.image(), first.sampler());
    texture->setTransform(first.transform());
    texture->setUvSet(first.uvSet());
    const bool isGlossiness = roughness != nullptr && request.isGlossiness;
    // One image for both is packed already.
    if (roughness != metalness || isGlossiness) {
      std::shared_ptr<Image>& packed = images[{roughness, metalness, isGlossiness}];
      if (!packed) packed = packRoughness(document, roughness, metalness, isGlossiness);
      texture->setImage(packed);
    }
    request.material->setTexture(TextureSlot::MetallicRoughness, texture);
    if (roughness) request.material->setRoughness(1);
    if (metalness) request.material->setMetallic(1);
  }
}

}  // namespace coppice::detail::fbx
