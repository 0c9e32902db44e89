#pragma once

#include "geometry/spatial/float_box.h"
#include "sensors/trace/ray_packet.h"

/// The loops over a packet's rays, on the widest vectors that the processor has.
namespace coppice::detail {

/// Takes 64 vectors apart. `turn` may be null, and is otherwise applied to them.
void loadColumns(const Vec3* vectors, const Mat3* turn, RayPacket::Columns<double>& columns);

/// Given the origins and the directions, normalises those and fills in the rest. Returns false if
/// a ray is not finite, or if the square of its direction's length does not fit a double.
bool prepareRays(RayPacket& packet, const Vec3& indexOrigin, double maxDistance);

/// Those of `rays` that meet a box of the index within their reach.
Lanes raysThroughBox(const RayPacket& packet, Lanes rays, const FloatBox& box);

/// The least and the greatest of some rays' numbers, with each axis mirrored so that they run up
/// it.
struct RayIntervals {
  Lanes rays = 0;
  Vec3f sign{1};
  std::array<Vec2f, 3> origins{};
  std::array<Vec2f, 3> inverses{};
  float reach = 0;
};

/// The rays must all run into one octant.
RayIntervals intervalsOf(const RayPacket& packet, Lanes rays);

/// The placements whose boxes one of those rays may meet.
Lanes boxesNearRays(const RayIntervals& intervals, const Cluster& cluster);

/// Where the results of 64 rays go.
struct HitPointers {
  double* distance;
  Vec3* points;
  Vec3f* normals;
  std::int32_t* triangles;
};

void storeHits(const RayPacket& packet, const HitPointers& to);

/// The lanes that hold this value.
Lanes lanesEqualTo(const RayPacket::Column<std::uint32_t>& column, std::uint32_t value);

/// A triangle that rays have hit, in the world's axes.
struct HitPlane {
  Vec3 position;  ///< The point that `offset` is measured from.
  Vec3 normal;    ///< Of the front.
  double offset;
  std::uint32_t row;
  std::uint32_t triangle;
};

/// As `RayPacket::offer`, with each ray's distance to the plane. Returns the rays that it has left
/// out, since that distance is below `least` or is not within `tolerance` of their `rough` one.
Lanes offerPlane(RayPacket& packet, Lanes rays, const HitPlane& plane,
                 const RayPacket::Column<double>& rough, double tolerance, double least);

}  // namespace coppice::detail
