#pragma once

#include <functional>
#include <vector>

#include "scene/spatial/cluster_index.h"
#include "scene/spatial/kernels.h"

namespace coppice::detail {

/// A convex region of an index's space. With no planes it holds everything.
struct Frustum {
  static Frustum of(const Mat4& worldFromCamera, const Mat4& clipFromCamera, const Vec3& origin);

  /// Which way a plane is moved to cover its rounding to floats.
  enum class Rounding { Outwards, Inwards };

  /// Keeps what has `dot(normal, p) + offset >= 0`. The normal is of unit length.
  void add(const Vec3& normal, double offset, Rounding rounding = Rounding::Outwards);

  /// A bit for each plane.
  std::uint32_t all() const { return (1U << count) - 1; }

  Planes planes{};
  std::uint32_t count = 0;
};

/// Replaces `visible` with the placements whose boxes are not wholly outside one of the planes.
void cullIndex(const ClusterIndex& index, const Frustum& frustum,
               std::vector<ClusterLanes>& visible);

/// Those of an index's placements whose boxes are not wholly inside the region.
Lanes lanesReachingOutOf(const ClusterIndex& index, ClusterLanes some, const Frustum& region);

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
