// Draws a physical sky into a panorama, with the code that draws the backdrop.

#include <cmath>
#include <vector>

#include "coppice/core/parallel.h"

#include "core/math/reproducible_targets.h"
#include "render/light/daylight.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/light/daylight_simd.cpp"
#include <hwy/foreach_target.h>
#include "render/shading/daylight_inl.h"
#include "render/shading/memory_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::HWY_NAMESPACE {

/// The number of `bearings`, which are level directions, is a multiple of any vector's lanes.
HWY_FLATTEN void shadeSkyRow(const DaylightBlock& colors, std::span<const Vec4f> bearings,
                             float elevation, float* rgba) {
  DaylightShader shader{colors};
  const float level = std::cos(elevation);
  const float height = std::sin(elevation);
  for (int x = 0; x < std::ssize(bearings); x += lanes) {
    const Real3 bearing = quadsAt(bearings.data(), laneNumbers() + x).rgb;
    const Real3 direction(bearing.x * level, height, bearing.z * level);
    const Real3 clear = shader.cpClearSky(direction);
    storeQuads({shader.cpWithClouds(clear, clear, direction), 1.0F}, rgba + std::ptrdiff_t{4} * x);
  }
}

}  // namespace coppice::detail::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail::render {
namespace {

HWY_EXPORT(shadeSkyRow);

/// It comes out of the haze over the first twenty degrees below the horizon.
void mixInGround(std::span<float> rgba, const Color& ground, float elevation) {
  const float share = glm::smoothstep(0.0F, 0.35F, -elevation);
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    for (int channel = 0; channel < 3; ++channel) {
      rgba[at + channel] += (ground[channel] - rgba[at + channel]) * share;
    }
  }
}

}  // namespace

ImageData daylightPanorama(const DaylightBlock& colors, const Color& groundAlbedo) {
  const Size size = colors.cloudCover > 0 ? Size{512, 256} : Size{256, 128};
  std::vector<Vec4f> bearings(size.width);
  for (int x = 0; x < size.width; ++x) {
    bearings[x] = Vec4f(skyDirectionOf({skyAnglesOf(x, 0, size).x, 0}), 0);
  }
  const Color ground =
      groundAlbedo * (colors.sunColor * std::max(colors.toSun.y, 0.0F) + colors.cloudShade);
  const std::size_t stride = 4 * bearings.size();
  std::vector<float> rgba(stride * size.height);
  parallelFor(size.height, 4, [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y) {
      const auto elevation = static_cast<float>(skyAnglesOf(0, static_cast<int>(y), size).y);
      HWY_DYNAMIC_DISPATCH(shadeSkyRow)(colors, bearings, elevation, &rgba[y * stride]);
      if (elevation < 0) mixInGround({&rgba[y * stride], stride}, ground, elevation);
    }
  });
  return {size, 4, Array<float>(std::move(rgba))};
}

}  // namespace coppice::detail::render
#endif
