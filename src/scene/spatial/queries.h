#pragma once

#include <array>
#include <functional>
#include <vector>

#include "scene/spatial/cluster_index.h"

namespace coppice::detail {

/// Six planes in an index's space. A point p is inside where `dot(plane, (p, 1)) >= 0`.
struct Frustum {
  static Frustum of(const Mat4& worldFromCamera, const Mat4& clipFromCamera, const Vec3& origin);

  std::array<Vec4f, 6> planes;
};

/// Replaces `visible` with the placements whose boxes are not wholly outside one of the planes.
void cullIndex(const ClusterIndex& index, const Frustum& frustum,
               std::vector<ClusterLanes>& visible);

/// A ray with a unit direction, thickened to a radius of `radius + spread · distance`.
struct Beam {
  Ray ray;
  double radius = 0;
  double spread = 0;
};

/// Calls `visit(row)` for the placements whose boxes the beam meets within `reach`, the nearer
/// ones first as a rule. It returns the new reach, which may be shorter.
void traceIndex(const ClusterIndex& index, const Beam& beam, double reach,
                const std::function<double(std::uint32_t)>& visit);

}  // namespace coppice::detail
