#pragma once

#include "modeling/terrain/height_map.h"

namespace coppice::modeling {

/// Lets ground slide until it is no steeper than `restSlopes`, which are rise over run. Nothing is
/// lost. `iterations` are taken at each level of detail.
Raster erodeThermally(const HeightMap& map, const Raster& restSlopes, int iterations);

/// Lets a layer of loose material, `depths` deep, slide on the ground until it is no steeper than
/// `restSlope`. Gives its new depths.
Raster spreadLayer(const HeightMap& ground, Raster depths, float restSlope, int iterations);

}  // namespace coppice::modeling
