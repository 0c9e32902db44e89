// Glass, reflections, occlusion and bloom read more of the picture than one fragment. So they read
// images that are drawn before it, in this order, and only if something will read them:
//
//   Depth       The opaque shapes. Filters make `Occlusion` from it.
//   GlassDepth  The nearest glass, if blended surfaces must be kept from showing twice.
//   Scene       All but the glass, as linear light. Filters make its levels, and `Bloom`.
//
// The picture itself is then drawn as always, so the rasteriser's tiles still share nothing.

#pragma once

#include <cstdint>
#include <vector>

#include "render/screen/ground.h"

namespace coppice::detail::render {

/// Those before `Scene` hold one or two floats, and the others levels of linear RGBA. Rows run up.
enum class Buffer : std::uint8_t {
  Depth,
  GlassDepth,
  Occlusion,
  HalfBlurredOcclusion,
  DepthFromBelow,
  DepthFromAbove,
  Ground,
  HalfBlurredGround,
  Scene,
  Glow,
  Bloom,
};
inline constexpr std::size_t dataBufferCount = 8;
inline constexpr std::size_t colorBufferCount = 3;

/// The functions of `shading/` that run for each texel of a buffer.
enum class Filter2d : std::uint8_t {
  Occlusion,
  GroundShadow,
  BlurredAcross,
  BlurredUp,
  Halved,
  Glow,
  Spread,
};

struct BufferLevel {
  Buffer buffer = Buffer::Depth;
  int level = 0;
};

struct FilterStep {
  Filter2d filter;
  BufferLevel target;
  BufferLevel first;
  BufferLevel second = first;
};

/// Gives exposed light as it is, for `Buffer::Scene`. It is `CP_LINEAR_LIGHT` in
/// `shading/color.glsl`.
inline constexpr auto linearLight = static_cast<ToneMapping>(3);

/// The passes that one view needs before its picture.
struct ScreenPlan {
  bool occlusion = false;
  bool reflections = false;
  bool glass = false;
  bool refraction = false;
  bool blendedBesideGlass = false;
  bool bloom = false;
  bool ground = false;
  int sceneSamples = 1;
  ScreenBlock block;

  bool needsDepth() const { return occlusion || reflections || refraction; }
  bool needsScene() const { return reflections || glass || bloom; }

  /// Of its first level.
  Size sizeOf(Buffer buffer) const;
  int levelsOf(Buffer buffer) const;

  /// What follows the drawing of `Depth`, of `Scene`, and of the ground's two depths.
  std::vector<FilterStep> stepsAfterDepth() const;
  std::vector<FilterStep> stepsAfterScene() const;
  static std::vector<FilterStep> groundSteps();
};

/// It marks the view's smooth materials with `feature::screenReflections`. `ground` may be null.
ScreenPlan planScreenPasses(RenderView& view, const RenderOptions& options, const Ground* ground);

/// Whether a draw is in `Depth`, `GlassDepth` or `Scene`.
bool isIn(Buffer buffer, const Draw& draw, const ShadingMaterial& material);

/// Only opaque surfaces are in the depths that occlusion comes from.
inline bool isOccluded(const ShadingMaterial& material) {
  return !material.blended() && !material.has(feature::transmission);
}

}  // namespace coppice::detail::render
