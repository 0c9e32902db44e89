#pragma once

#include <cstdint>
#include <span>

#include "coppice/geometry/geometry.h"

namespace coppice::modeling {

/// Random points on the faces, each of which has its own density, in points a square metre. A
/// face's points depend on the seed and its `id` alone, and a greater density only adds to them.
/// They have the surface's attributes but `material`, and their own `normal` and `id`.
PointCloud scatter(const Surface& surface, std::span<const float> densities, std::uint32_t seed);

}  // namespace coppice::modeling
