#pragma once

#include <array>

#include "coppice/core/math.h"

namespace coppice::detail::render {

// As in `shading/features.glsl`.
inline constexpr float noSurface = 1e18F;  ///< The depth where there is none.
inline constexpr float roughestMirror = 0.45F;
inline constexpr int groundTexels = 384;

/// What screen-space effects read, in the std140 layout of `gl/shaders/screen_block.glsl`.
struct ScreenBlock {
  /// A place in pixels, from the bottom left, times `xy` plus `zw` is a point in the camera's
  /// space; at a depth of 1, for a perspective view.
  Vec4f pixelRay{0};
  Vec3f right{0};
  float occlusionRadius = 0;
  Vec3f up{0};
  float inverseExposure = 1;
  Vec3f forward{0};
  float perspective = 0;
  Vec2f size{0};
  float bloom = 0;
  float padding = 0;

  /// From `(x, y, 1)` in the viewport's −1 to 1 to the ground's homogeneous texel.
  std::array<Vec4f, 3> groundFromViewport{};
  /// Texels for each unit of depth; the lower camera's depth below the ground and the upper one's
  /// height; and how far the sky's shadow reaches.
  Vec4f groundSpan{0};
  /// The way to the sun, as far as the scene's top, and the sun's share of the light.
  Vec4f groundSun{0};
};

}  // namespace coppice::detail::render
