#pragma once

#include <span>
#include <vector>

#include "render/light/receivers.h"
#include "render/view/lighting_block.h"

/// Chooses what each shadow map covers. All positions are relative to the camera's eye.
namespace coppice::detail::render {

inline constexpr std::size_t mostCascades = 4;
inline constexpr double marginTexels = 8;  ///< Room for the filter and the normal offset.
/// The fraction of its split depth from which the shader fades a cascade into the next.
inline constexpr double cascadeFadeStart = 0.8;

struct ShadowView {
  Mat4 relativeFromLight{1};  ///< Rigid.
  Mat4 clipFromLight{1};      ///< With reversed depth. Nearer casters are flattened onto it.
  Mat4 casterVolume{1};       ///< An OpenGL projection that takes in those casters too.
  double splitDepth = 0;      ///< The camera's depth at which this cascade ends.
  bool isCubeFace = false;
};

/// Whether a light needs the faces of a cube: it is a point light, or too wide a spot for one map.
bool needsCube(const LightRecord& light);

struct ShadowFitter {
  Viewpoint camera;
  Receivers receivers;
  Box casters;
  int mapSize = 0;
  std::span<const Viewpoint>
      otherCameras{};  ///< More cameras, whose slices each cascade takes in too.

  /// Whether a light's range takes in any receiver that a camera may see.
  bool isReachedBy(const LightRecord& light) const;

  /// One map for a narrow spot. For a directional light, up to `maxCount` cascades from near to
  /// far. For any other, the faces of a cube that see receivers in view.
  std::vector<ShadowView> viewsOf(const LightRecord& light, std::size_t maxCount) const;
};

}  // namespace coppice::detail::render
