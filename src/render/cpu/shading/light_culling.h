#pragma once

#include <vector>

#include "render/cpu/raster/screen.h"
#include "render/view/view_lights.h"

namespace coppice::detail::render::cpu {

/// The lights that a tile is shaded with. A few are culled once for the whole tile. Many are culled
/// for each vector of fragments, by `light_culling_inl.h`.
struct TileLights {
  /// The first `count` are for every fragment. After them is room for all of `hierarchy`.
  const LightRecord** list = nullptr;
  int count = 0;
  const ViewLights* hierarchy = nullptr;
};

/// The result uses `memory`.
TileLights lightsOfTile(const ViewLights& lights, const Screen& screen, const Rect& area,
                        std::vector<const LightRecord*>& memory);

}  // namespace coppice::detail::render::cpu
