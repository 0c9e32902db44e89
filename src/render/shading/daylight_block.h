#pragma once

#include <array>
#include <span>

#include "coppice/core/math.h"

namespace coppice::detail::render {

/// What shading reads of a physical sky, in the order of `gl/shaders/daylight.glsl`.
struct DaylightBlock {
  static constexpr std::size_t skyRows = 6;
  static constexpr std::size_t skyTerms = 4 * skyRows;

  Vec3f toSun{0, 1, 0};  ///< In sky space.
  float cloudCover = 0;
  Color sunColor{0};
  float cloudSeed = 0;    ///< A whole number.
  Color cloudLight{0};    ///< What the sun adds to a cloud.
  float hazeDensity = 0;  ///< 1 / the haze's distance.
  Color cloudShade{0};
  float intensity = 1;  ///< Scales the haze as the sky is scaled.
  std::array<Vec4f, 3> skyFromWorld{};
  std::array<Vec4f, skyTerms> terms{};  ///< Of the fit in `clear_sky.glsl`.

  std::span<const Vec4f> words() const {
    return {reinterpret_cast<const Vec4f*>(this), sizeof(DaylightBlock) / sizeof(Vec4f)};
  }
};
static_assert(sizeof(DaylightBlock) == 31 * sizeof(Vec4f));

}  // namespace coppice::detail::render
