#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coppice/geometry/effects_data.h"
#include "coppice/geometry/sky_data.h"
#include "coppice/scene/culler.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/light.h"

#include "scene/frame/draw_list.h"
#include "scene/rows/row.h"

namespace coppice::detail {

namespace render {
struct Daylight;
}

struct PlacedLight {
  const Light* light;
  Vec3 position;
  Vec3 direction;  ///< In the world, of unit length.
};

/// All that a renderer needs for one picture. It is valid until the scene is next edited.
struct Frame {
  /// With its clip range already fitted, if that was asked for.
  View view;
  Axis up = Axis::Y;
  /// Holds all that is shown, in view or not, with room to spare. Empty for an empty scene.
  Box sceneBounds;

  /// The scene's rows. Those in `changed` differ from the last frame that this builder made; the
  /// runs are in order, and cover every row at first and whenever `placements` has grown.
  std::span<const PackedPlacement> placements;
  std::vector<RowRun> changed;
  /// Rows for this frame alone, numbered on from `placements.size()`.
  std::vector<PackedPlacement> transient;

  /// What meets the view, overlays included.
  DrawList world;
  /// What is below `ViewportOverlay`s, to be drawn in this order, unlit, without depth. Its rows
  /// place things in pixels from the picture's bottom left corner, with y up and z to be ignored.
  DrawList hud;

  /// The lights that are on, shown, and on the view's layers.
  std::vector<PlacedLight> lights;
  /// Whether the graph holds any light at all, even one that is off or hidden.
  bool sceneHasLights = false;
  const Fog* fog = nullptr;
  const SkyData* sky = nullptr;
  EffectsData effects;
  /// A renderer sets this in its own copy: the light of the physical sky that it uses, if any.
  const render::Daylight* daylight = nullptr;
  /// And this, if it draws the frame as a source for a view through a curved lens: that view.
  const View* curvedView = nullptr;

  /// A row without a fixed id has the id `firstAutomaticId + row`.
  std::uint32_t firstAutomaticId = 1;

  FrameStats stats;
};

}  // namespace coppice::detail
