#pragma once

#include <optional>
#include <vector>

#include "render/view/render_view.h"
#include "render/view/screen_block.h"
#include "scene/frame/frame_builder.h"

namespace coppice::detail::render {

/// The unseen floor that catches a scene's shadow: see `shading/ground.glsl`. It does not depend on
/// the camera, so views share it.
struct Ground {
  Viewpoint below;  ///< It looks up at the scene. Its picture is the ground's own map.
  Viewpoint above;
  DrawList casters;
  std::vector<Batch> batches;  ///< The shapes of `casters`.

  double texelSize = 0;
  double margin = 0;  ///< How far `below` is under the ground.
  Vec4f span{0};      ///< As in `ScreenBlock`.
  Vec4f sun{0};

  /// Fills in the ground's part of a view's block.
  void describe(const Viewpoint& camera, ScreenBlock& block) const;
};

/// The ground under the frame's shapes, unless they are none or a point. `frame` is the builder's
/// last.
std::optional<Ground> groundUnder(const Frame& frame, const RenderOptions& options,
                                  FrameBuilder& builder);

}  // namespace coppice::detail::render
