#pragma once

#include "coppice/core/box.h"

#include "geometry/spatial/float_box.h"
#include "sensors/trace/ray_packet.h"
#include "sensors/trees/embree.h"

/// The loops over a packet's rays, on the widest vectors that the processor has.
namespace coppice::detail {

/// Given the origins and the directions, normalises those and fills in the rest. Returns false if
/// a ray is not finite, or if the square of its direction's length does not fit a double.
bool prepareRays(RayPacket& packet, const Vec3& indexOrigin, double maxDistance);

/// Those of `rays` that meet a box of the index within their reach.
Lanes raysThroughBox(const RayPacket& packet, Lanes rays, const FloatBox& box);

/// The placements whose boxes one of `rays` may meet. The rays must all run into one octant.
Lanes boxesNearRays(const RayPacket& packet, Lanes rays, const Cluster& cluster);

/// Where a mesh's tree is in the world.
struct TreePlace {
  Mat3 treeFromWorld;
  Vec3 position;
  Box bounds;    ///< In the tree's space, with room for rounding.
  double size;   ///< In the world: at least the distance between any two of its points.
  double slack;  ///< More than Embree's distances are wrong by.
};

/// A packet's rays as Embree takes them, in a tree's space. Distances are still the world's.
struct alignas(64) TreeRays {
  static constexpr std::uint32_t groupSize = 8;

  std::array<RTCRayHit8, RayPacket::size / groupSize> groups;
  RayPacket::Column<double> start;  ///< How far each origin has been moved along its ray.
};

/// Sets up `rays` for Embree, and returns those that meet the tree's bounds. This is done in
/// doubles, and a far origin is moved up to the tree, so no distance costs any precision.
Lanes aimAtTree(const RayPacket& packet, Lanes rays, const TreePlace& place, double minDistance,
                TreeRays& aimed);

}  // namespace coppice::detail
