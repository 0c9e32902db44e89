// Reads and writes the images of screen-space effects. Highway includes this once for each
// instruction set.

#if defined(COPPICE_SCREEN_IMAGES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_SCREEN_IMAGES_INL
#undef COPPICE_SCREEN_IMAGES_INL
#else
#define COPPICE_SCREEN_IMAGES_INL
#endif

#include "render/cpu/shading/screen_images.h"
#include "render/shading/sampling_inl.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {

using namespace render::HWY_NAMESPACE;

/// The texel that holds a place, or the nearest one.
HWY_INLINE Real2 fetch(const DataImage& image, const Real2& place) {
  const auto index = [](Real along, int count) HWY_ATTR {
    return Int(hn::ConvertTo(IntTag(), clamp(along, 0.0F, static_cast<float>(count - 1)).raw));
  };
  const Int texel =
      index(place.y, image.size.height) * image.size.width + index(place.x, image.size.width);
  const Real4 found = gatherQuads<sizeof(float)>(
      image.values.data(), Spilled<std::int32_t>(texel << (image.channels - 1)).values);
  return {found.rgb.x, found.rgb.y};
}

HWY_INLINE Real4 sampleClamped(const MipChain& image, const Real2& uv, Real level) {
  return sample(image, {Wrap::Clamp, Wrap::Clamp}, uv, level);
}

/// The lanes' colours as `Texel::of` makes them.
struct SpilledTexels {
  HWY_INLINE explicit SpilledTexels(const Real4& color) {
    const auto code = [](Real value) HWY_ATTR {
      constexpr auto offset = 2048 - static_cast<std::int32_t>(Texel::bias);
      return (bitsOf(clamp(value, Texel::smallest, 65504.0F)) + offset) >> 12;
    };
    const Real redGreen = realOfBits(code(color.rgb.x) | code(color.rgb.y) << 16);
    const Real blueAlpha = realOfBits(code(color.rgb.z) | code(color.a) << 16);
    hn::StoreInterleaved2(redGreen.raw, blueAlpha.raw, RealTag(), words);
  }

  HWY_INLINE void copy(int first, int count, Texel* to) const {
    std::memcpy(to, words + 2 * first, count * sizeof(Texel));
  }

  HWY_ALIGN float words[2 * lanes];
};

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
