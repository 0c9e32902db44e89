// Many rays are bounded by intervals as in Boulos, Wald and Shirley, "Geometric and Arithmetic
// Culling Methods for Entire Ray Packets" (2006).

#include <limits>

#include "core/math/reproducible_targets.h"
#include "sensors/trace/ray_kernels.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sensors/trace/ray_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include "sensors/trace/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::HWY_NAMESPACE {

using namespace rays;

constexpr float hugeFloat = 1e30F;  // For infinity, which times zero is NaN.

void loadLanes(const Vec3* vectors, const Mat3* turn, RayPacket::Columns<double>& columns) {
  const Mat3 matrix = turn != nullptr ? *turn : Mat3(1);
  for (std::size_t first = 0; first < RayPacket::size; first += hn::Lanes(doubles)) {
    Triples some;
    hn::LoadInterleaved3(doubles, &vectors[first].x, some.x, some.y, some.z);
    if (turn != nullptr)
      some = {some.rowOf(matrix, 0), some.rowOf(matrix, 1), some.rowOf(matrix, 2)};
    hn::Store(some.x, doubles, &columns[0][first]);
    hn::Store(some.y, doubles, &columns[1][first]);
    hn::Store(some.z, doubles, &columns[2][first]);
  }
}

bool prepareLanes(RayPacket& packet, const Vec3& indexOrigin, double maxDistance) {
  const Vec3 base = indexOrigin;
  Lanes valid = 0;
  for (std::size_t first = 0; first < RayPacket::size; first += hn::Lanes(doubles)) {
    const Triples origin = Triples::load(packet.origin, first).less(base);
    const Triples direction = Triples::load(packet.direction, first);
    const Doubles squared = direction.dot(direction) + origin.dot(0, 0, 0);  // NaN unless finite.
    valid |= lanesOfMask(
        doubles, hn::And(squared > hn::Set(doubles, 1e-280), squared < hn::Set(doubles, 1e280)),
        first);
    const Doubles scale = hn::Set(doubles, 1) / hn::Sqrt(squared);
    const Doubles origins[] = {origin.x, origin.y, origin.z};
    const Doubles units[] = {direction.x * scale, direction.y * scale, direction.z * scale};
    for (int axis = 0; axis < 3; ++axis) {
      storeAsFloats(within(origins[axis], hugeFloat), &packet.indexOrigin[axis][first]);
      hn::Store(units[axis], doubles, &packet.direction[axis][first]);
      storeAsFloats(units[axis], &packet.inverseDirection[axis][first]);
    }
  }

  Floats farthest = hn::Zero(floats);
  for (int axis = 0; axis < 3; ++axis) {
    Lanes backwards = 0;
    for (std::size_t first = 0; first < RayPacket::size; first += hn::Lanes(floats)) {
      float* const at = &packet.inverseDirection[axis][first];
      const Floats inverse = within(hn::Set(floats, 1) / hn::Load(floats, at), hugeFloat);
      hn::Store(inverse, floats, at);
      backwards |= lanesOfMask(floats, inverse < hn::Zero(floats), first);
      farthest = hn::Max(farthest, hn::Abs(hn::Load(floats, &packet.indexOrigin[axis][first])));
    }
    packet.backwards[axis] = backwards;
  }
  packet.padding = 1e-6F * hn::GetLane(hn::MaxOfLanes(floats, farthest)) + 1e-20F;
  packet.distance.fill(maxDistance);
  packet.reach.fill(static_cast<float>(std::min(maxDistance, 1e38)) * RayPacket::reachPerDistance);
  packet.row.fill(none);
  return valid == ~Lanes{0};
}

Lanes lanesThroughBox(const RayPacket& packet, Lanes rays, const FloatBox& box) {
  const Vec3f low = box.min - packet.padding;
  const Vec3f high = box.max + packet.padding;
  Lanes through = 0;
  for (Lanes left = rays; left != 0;) {
    const std::size_t first = takeVector(floats, left);
    Floats enter = hn::Zero(floats);
    Floats leave = hn::Load(floats, &packet.reach[first]);
    for (int axis = 0; axis < 3; ++axis) {
      const Floats origin = hn::Load(floats, &packet.indexOrigin[axis][first]);
      const Floats inverse = hn::Load(floats, &packet.inverseDirection[axis][first]);
      const Floats atLow = (hn::Set(floats, low[axis]) - origin) * inverse;
      const Floats atHigh = (hn::Set(floats, high[axis]) - origin) * inverse;
      enter = hn::Max(enter, hn::Min(atLow, atHigh));
      leave = hn::Min(leave, hn::Max(atLow, atHigh));
    }
    through |= lanesOfMask(floats, enter <= leave, first);
  }
  return rays & through;
}

RayIntervals intervalsOfLanes(const RayPacket& packet, Lanes rays) {
  const auto rangeOf = [rays](const RayPacket::Column<float>& column, float sign) HWY_ATTR {
    if ((rays & (rays - 1)) == 0) return Vec2f(sign * column[std::countr_zero(rays)]);
    const Floats any = hn::Set(floats, column[std::countr_zero(rays)]);
    Floats least = any;
    Floats most = any;
    for (Lanes left = rays; left != 0;) {
      const std::size_t first = takeVector(floats, left);
      const Floats values =
          hn::IfThenElse(maskOfLanes(floats, rays, first), hn::Load(floats, &column[first]), any);
      least = hn::Min(least, values);
      most = hn::Max(most, values);
    }
    const Vec2f range(hn::GetLane(hn::MinOfLanes(floats, least)),
                      hn::GetLane(hn::MaxOfLanes(floats, most)));
    return sign < 0 ? Vec2f(-range.y, -range.x) : range;
  };
  RayIntervals intervals{.rays = rays, .reach = rangeOf(packet.reach, 1).y};
  for (int axis = 0; axis < 3; ++axis) {
    const float sign = intervals.sign[axis] = (packet.backwards[axis] & rays) != 0 ? -1 : 1;
    intervals.origins[axis] =
        rangeOf(packet.indexOrigin[axis], sign) + Vec2f(-packet.padding, packet.padding);
    intervals.inverses[axis] = rangeOf(packet.inverseDirection[axis], sign);
  }
  return intervals;
}

// The foremost origin at the highest speed enters a slab first, and the hindmost at the lowest
// leaves it last.
Lanes lanesNearRays(const RayIntervals& intervals, const Cluster& cluster) {
  Lanes near = 0;
  for (std::size_t first = 0; first < Cluster::lanes; first += hn::Lanes(floats)) {
    Floats centers[3];
    Floats extents[3];
    hn::LoadInterleaved3(floats, &cluster.centers[first].x, centers[0], centers[1], centers[2]);
    hn::LoadInterleaved3(floats, &cluster.extents[first].x, extents[0], extents[1], extents[2]);
    Floats enter = hn::Zero(floats);
    Floats leave = hn::Set(floats, intervals.reach);
    for (int axis = 0; axis < 3; ++axis) {
      const Vec2f origins = intervals.origins[axis];
      const Floats center = centers[axis] * hn::Set(floats, intervals.sign[axis]);
      enter = hn::Max(enter, (center - extents[axis] - hn::Set(floats, origins.y)) *
                                 hn::Set(floats, intervals.inverses[axis].x));
      leave = hn::Min(leave, (center + extents[axis] - hn::Set(floats, origins.x)) *
                                 hn::Set(floats, intervals.inverses[axis].y));
    }
    near |= lanesOfMask(floats, enter <= leave, first);
  }
  return near;
}

Lanes equalLanes(const RayPacket::Column<std::uint32_t>& column, std::uint32_t value) {
  Lanes equal = 0;
  for (std::size_t first = 0; first < RayPacket::size; first += hn::Lanes(words)) {
    equal |= lanesOfMask(words, hn::Load(words, &column[first]) == hn::Set(words, value), first);
  }
  return equal;
}

Lanes offerLanes(RayPacket& packet, Lanes rays, const HitPlane& given,
                 const RayPacket::Column<double>& rough, double tolerance, double least) {
  const HitPlane plane = given;
  const Vec3 normal = plane.normal;
  Lanes sound = 0;
  Lanes nearer = 0;
  for (Lanes left = rays; left != 0;) {
    const std::size_t first = takeVector(doubles, left);
    const Triples origin = Triples::load(packet.origin, first).less(plane.position);
    const Doubles exact =
        (hn::Set(doubles, plane.offset) - origin.dot(normal.x, normal.y, normal.z)) /
        Triples::load(packet.direction, first).dot(normal.x, normal.y, normal.z);
    const Doubles before = hn::Load(doubles, &packet.distance[first]);
    const auto isClose =
        hn::Abs(exact - hn::Load(doubles, &rough[first])) <= hn::Set(doubles, tolerance);
    // A tie is left out too.
    const auto isSound = hn::And(hn::And(isClose, exact >= hn::Set(doubles, least)),
                                 hn::AndNot(exact == before, maskOfLanes(doubles, rays, first)));
    const auto isNearer = hn::And(isSound, exact < before);
    const Doubles after = hn::IfThenElse(isNearer, exact, before);
    hn::Store(after, doubles, &packet.distance[first]);
    storeAsFloats(within(after * hn::Set(doubles, RayPacket::reachPerDistance), 1e38),
                  &packet.reach[first]);
    sound |= lanesOfMask(doubles, isSound, first);
    nearer |= lanesOfMask(doubles, isNearer, first);
  }
  for (Lanes left = nearer; left != 0;) {
    const std::size_t first = takeVector(floats, left);
    storeInLanes(words, hn::Set(words, plane.row), nearer, first, packet.row);
    storeInLanes(words, hn::Set(words, plane.triangle), nearer, first, packet.triangle);
    for (int axis = 0; axis < 3; ++axis) {
      storeInLanes(floats, hn::Set(floats, normal[axis]), nearer, first, packet.normal[axis]);
    }
  }
  return rays & ~sound;
}

void storeLanes(const RayPacket& packet, const HitPointers& given) {
  using Limits = std::numeric_limits<double>;
  const HitPointers to = given;
  const Lanes missed = equalLanes(packet.row, none);
  for (std::size_t first = 0; first < RayPacket::size; first += hn::Lanes(doubles)) {
    const auto miss = maskOfLanes(doubles, missed, first);
    const Doubles distance = hn::Load(doubles, &packet.distance[first]);
    hn::StoreU(hn::IfThenElse(miss, hn::Set(doubles, Limits::infinity()), distance), doubles,
               to.distance + first);
    const Triples point =
        Triples::load(packet.origin, first)
            .along(Triples::load(packet.direction, first),
                   hn::IfThenElse(miss, hn::Set(doubles, Limits::quiet_NaN()), distance));
    hn::StoreInterleaved3(point.x, point.y, point.z, doubles, &to.points[first].x);
  }
  for (std::size_t first = 0; first < RayPacket::size; first += hn::Lanes(floats)) {
    const auto miss = maskOfLanes(floats, missed, first);
    hn::StoreInterleaved3(hn::IfThenZeroElse(miss, hn::Load(floats, &packet.normal[0][first])),
                          hn::IfThenZeroElse(miss, hn::Load(floats, &packet.normal[1][first])),
                          hn::IfThenZeroElse(miss, hn::Load(floats, &packet.normal[2][first])),
                          floats, &to.normals[first].x);
    hn::StoreU(hn::Or(hn::VecFromMask(words, hn::RebindMask(words, miss)),
                      hn::Load(words, &packet.triangle[first])),
               words, reinterpret_cast<std::uint32_t*>(to.triangles + first));
  }
}

}  // namespace coppice::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail {

HWY_EXPORT(loadLanes);
HWY_EXPORT(prepareLanes);
HWY_EXPORT(lanesThroughBox);
HWY_EXPORT(intervalsOfLanes);
HWY_EXPORT(lanesNearRays);
HWY_EXPORT(equalLanes);
HWY_EXPORT(offerLanes);
HWY_EXPORT(storeLanes);

void loadColumns(const Vec3* vectors, const Mat3* turn, RayPacket::Columns<double>& columns) {
  HWY_DYNAMIC_DISPATCH(loadLanes)(vectors, turn, columns);
}

bool prepareRays(RayPacket& packet, const Vec3& indexOrigin, double maxDistance) {
  return HWY_DYNAMIC_DISPATCH(prepareLanes)(packet, indexOrigin, maxDistance);
}

Lanes raysThroughBox(const RayPacket& packet, Lanes rays, const FloatBox& box) {
  return HWY_DYNAMIC_DISPATCH(lanesThroughBox)(packet, rays, box);
}

RayIntervals intervalsOf(const RayPacket& packet, Lanes rays) {
  return HWY_DYNAMIC_DISPATCH(intervalsOfLanes)(packet, rays);
}

Lanes boxesNearRays(const RayIntervals& intervals, const Cluster& cluster) {
  return HWY_DYNAMIC_DISPATCH(lanesNearRays)(intervals, cluster);
}

Lanes lanesEqualTo(const RayPacket::Column<std::uint32_t>& column, std::uint32_t value) {
  return HWY_DYNAMIC_DISPATCH(equalLanes)(column, value);
}

Lanes offerPlane(RayPacket& packet, Lanes rays, const HitPlane& plane,
                 const RayPacket::Column<double>& rough, double tolerance, double least) {
  return HWY_DYNAMIC_DISPATCH(offerLanes)(packet, rays, plane, rough, tolerance, least);
}

void storeHits(const RayPacket& packet, const HitPointers& to) {
  HWY_DYNAMIC_DISPATCH(storeLanes)(packet, to);
}

}  // namespace coppice::detail
#endif
