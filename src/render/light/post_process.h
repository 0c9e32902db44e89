#pragma once

#include "coppice/render/render_options.h"

#include "render/shading/daylight_block.h"
#include "scene/frame/frame.h"

/// What `shading/color.glsl` and `shading/backdrop.glsl` take from a frame and its options.
namespace coppice::detail::render {

/// How light becomes a colour from 0 to 1. The default only clips.
struct PostProcess {
  ToneMapping toneMapping = ToneMapping::Off;
  float exposure = 1;
  Vec4f fog{0};  ///< The colour, and 1 / range.
  const DaylightBlock* haze = nullptr;
  bool radialFog = false;  ///< It grows with the distance from the eye, and not with depth.
};

/// For the world. Overlays get the same with no fog or haze, and HUDs the default.
PostProcess postProcessOf(const Frame& frame, const RenderOptions& options);

struct Backdrop {
  enum class Type { Plain, Gradient, Panorama, Daylight };

  Type type = Type::Plain;
  Rgba color{0};  ///< For a curved lens's gradient, its focal lengths in half widths and heights.
  PostProcess postProcess{};  ///< Of the panorama or the daylight.
  const DaylightBlock* daylight = nullptr;
  /// From `(x, y, 1)` in the viewport's −1 to 1 to the direction in which the sky is seen there.
  /// For a curved lens's gradient, it is to that lens's own space.
  glm::mat3 skyFromViewport{1};
};

Backdrop backdropOf(const Frame& frame, const RenderOptions& options);

}  // namespace coppice::detail::render
