#pragma once

#include <span>
#include <vector>

#include "coppice/geometry/mesh_data.h"

namespace coppice::detail {

/// The triangles of the points' convex hull, facing out. None if the points lie in one plane, or
/// one is not finite. A point within a millionth of their extent from the hull may be passed over.
std::vector<Triangle> convexHull(std::span<const Vec3f> points);

}  // namespace coppice::detail
