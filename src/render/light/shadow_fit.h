#pragma once

#include <span>
#include <vector>

#include "render/light/lighting_block.h"
#include "render/surface.h"
#include "render/viewpoint.h"
#include "scene/frame/frame.h"

/// Chooses what each shadow map covers. All positions are relative to the camera's eye.
namespace coppice::detail::render {

/// The lit shapes in view. They are measured here, and not taken from the culler's loose bounds, so
/// that shadows do not depend on culling, on past edits or on the distance from the origin.
struct Receivers {
  Box box;
  double nearest = 0;  ///< Along the view axis.
  double farthest = 0;
};

Receivers findReceivers(const Frame& frame, std::span<const Batch> batches,
                        const Viewpoint& camera);

struct ShadowView {
  Mat4 relativeFromLight{1};  ///< Rigid.
  Mat4 clipFromLight{1};      ///< With reversed depth. Nearer casters are flattened onto it.
  Mat4 casterVolume{1};       ///< An OpenGL projection that takes in those casters too.
  double reach = 0;           ///< The camera's depth up to which this map serves.
};

struct ShadowFitter {
  Viewpoint camera;
  Receivers receivers;
  Box casters;
  int mapSize = 0;

  /// One map for a spot. For a directional light, cascades from near to far, `atMost` of them.
  std::vector<ShadowView> viewsOf(const LightRecord& light, std::size_t atMost) const;

  /// One map, whatever the camera sees; or none, for a spot that misses them.
  std::vector<ShadowView> viewOfAllReceivers(const LightRecord& light) const;
};

}  // namespace coppice::detail::render
