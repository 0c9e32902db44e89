#pragma once

#include <array>

#include "coppice/geometry/geometry.h"

#include "modeling/image/raster.h"

namespace coppice::modeling {

/// A grid of quads that faces +Y, centred on the origin, with `points` along x and z. Each point is
/// moved by the rasters, which are stretched to fit, and of which empty ones count as zero. Its
/// `uv` is the place in them that it was moved by.
Surface groundMesh(std::array<Raster, 3> moves, const Vec2f& extent, Size points);

}  // namespace coppice::modeling
