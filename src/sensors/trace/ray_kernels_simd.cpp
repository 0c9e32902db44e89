// `boxesNearRays` bounds many rays by intervals, as in Boulos, Wald and Shirley, "Geometric and
// Arithmetic Culling Methods for Entire Ray Packets" (2006).

#include <limits>

#include "core/math/reproducible_targets.h"
#include "sensors/trace/ray_kernels.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sensors/trace/ray_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, TreeRays::groupSize> floats;
constexpr hn::CappedTag<double, TreeRays::groupSize> doubles;
constexpr hn::Rebind<float, decltype(doubles)> narrowed;
using Floats = hn::Vec<decltype(floats)>;
using Doubles = hn::Vec<decltype(doubles)>;

constexpr float hugeFloat = 1e30F;  // For infinity, which times zero is NaN.

template <class Tag>
HWY_INLINE Lanes lanesOfMask(Tag tag, hn::Mask<Tag> mask, std::size_t first) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return Lanes{bytes[0]} << first;
}

/// The lanes of the vector that holds the first of `rays`, which are taken out of those.
template <class Tag>
HWY_INLINE std::size_t takeVector(Tag tag, Lanes& rays) {
  const std::size_t first = std::countr_zero(rays) / hn::Lanes(tag) * hn::Lanes(tag);
  rays &= ~(((Lanes{1} << hn::Lanes(tag)) - 1) << first);
  return first;
}

HWY_INLINE Doubles within(Doubles values, double limit) {
  return hn::Min(hn::Max(values, hn::Set(doubles, -limit)), hn::Set(doubles, limit));
}

HWY_INLINE void storeAsFloats(Doubles values, float* first) {
  hn::StoreU(hn::DemoteTo(narrowed, values), narrowed, first);
}

HWY_INLINE Doubles rowTimes(const Mat3& matrix, int row, const Doubles* vector) {
  const Doubles sum = hn::MulAdd(hn::Set(doubles, matrix[1][row]), vector[1],
                                 hn::Set(doubles, matrix[0][row]) * vector[0]);
  return hn::MulAdd(hn::Set(doubles, matrix[2][row]), vector[2], sum);
}

/// The least and the greatest of some rays' values.
HWY_INLINE Vec2f rangeOf(const RayPacket::Column<float>& column, Lanes rays) {
  Floats least = hn::Set(floats, column[std::countr_zero(rays)]);
  Floats greatest = least;
  for (Lanes left = rays; left != 0;) {
    const std::size_t first = takeVector(floats, left);
    const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(rays >> first)};
    const Floats values = hn::IfThenElse(hn::LoadMaskBits(floats, bits.data()),
                                         hn::Load(floats, &column[first]), least);
    least = hn::Min(least, values);
    greatest = hn::Max(greatest, values);
  }
  return {hn::GetLane(hn::MinOfLanes(floats, least)),
          hn::GetLane(hn::MaxOfLanes(floats, greatest))};
}

}  // namespace

bool prepareRayLanes(RayPacket& packet, const Vec3& indexOrigin, double maxDistance) {
  Lanes valid = 0;
  for (std::size_t first = 0; first < RayPacket::size; first += hn::Lanes(doubles)) {
    Doubles squared = hn::Zero(doubles);
    Doubles zeroIfFinite = hn::Zero(doubles);
    for (int axis = 0; axis < 3; ++axis) {
      const Doubles direction = hn::Load(doubles, &packet.direction[axis][first]);
      const Doubles origin = hn::Load(doubles, &packet.origin[axis][first]);
      squared = hn::MulAdd(direction, direction, squared);
      zeroIfFinite = hn::MulAdd(origin, hn::Zero(doubles), zeroIfFinite);
      storeAsFloats(within(origin - hn::Set(doubles, indexOrigin[axis]), hugeFloat),
                    &packet.indexOrigin[axis][first]);
    }
    squared += zeroIfFinite;
    valid |= lanesOfMask(
        doubles, hn::And(squared > hn::Set(doubles, 1e-280), squared < hn::Set(doubles, 1e280)),
        first);
    const Doubles scale = hn::Set(doubles, 1) / hn::Sqrt(squared);
    for (int axis = 0; axis < 3; ++axis) {
      const Doubles unit = hn::Load(doubles, &packet.direction[axis][first]) * scale;
      hn::Store(unit, doubles, &packet.direction[axis][first]);
      storeAsFloats(unit, &packet.inverseDirection[axis][first]);
    }
  }

  Floats farthest = hn::Zero(floats);
  const Floats huge = hn::Set(floats, hugeFloat);
  for (int axis = 0; axis < 3; ++axis) {
    Lanes backwards = 0;
    for (std::size_t first = 0; first < RayPacket::size; first += hn::Lanes(floats)) {
      float* const at = &packet.inverseDirection[axis][first];
      const Floats inverse = hn::Set(floats, 1) / hn::Load(floats, at);
      hn::Store(hn::Min(hn::Max(inverse, hn::Neg(huge)), huge), floats, at);
      backwards |= lanesOfMask(floats, inverse < hn::Zero(floats), first);
      farthest = hn::Max(farthest, hn::Abs(hn::Load(floats, &packet.indexOrigin[axis][first])));
    }
    packet.backwards[axis] = backwards;
  }
  packet.padding = 1e-6F * hn::GetLane(hn::MaxOfLanes(floats, farthest)) + 1e-20F;
  packet.distance.fill(maxDistance);
  packet.reach.fill(RayPacket::reachOf(std::min(maxDistance, 1e38)));
  packet.row.fill(none);
  return valid == ~Lanes{0};
}

Lanes rayLanesThroughBox(const RayPacket& packet, Lanes rays, const FloatBox& box) {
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

Lanes boxLanesNearRays(const RayPacket& packet, Lanes rays, const Cluster& cluster) {
  // Each axis is mirrored so that the rays run up it. The foremost origin at the highest speed then
  // enters a slab first, and the hindmost at the lowest leaves it last.
  Vec3f sign;
  std::array<Vec2f, 3> origins;
  std::array<Vec2f, 3> inverses;
  for (int axis = 0; axis < 3; ++axis) {
    sign[axis] = (packet.backwards[axis] & rays) != 0 ? -1 : 1;
    const auto mirrored = [&](const Vec2f& range) {
      return sign[axis] < 0 ? Vec2f(-range.y, -range.x) : range;
    };
    origins[axis] =
        mirrored(rangeOf(packet.indexOrigin[axis], rays)) + Vec2f(-packet.padding, packet.padding);
    inverses[axis] = mirrored(rangeOf(packet.inverseDirection[axis], rays));
  }
  const float reach = rangeOf(packet.reach, rays).y;

  Lanes near = 0;
  for (std::size_t first = 0; first < Cluster::lanes; first += hn::Lanes(floats)) {
    Floats centers[3];
    Floats extents[3];
    hn::LoadInterleaved3(floats, &cluster.centers[first].x, centers[0], centers[1], centers[2]);
    hn::LoadInterleaved3(floats, &cluster.extents[first].x, extents[0], extents[1], extents[2]);
    Floats enter = hn::Zero(floats);
    Floats leave = hn::Set(floats, reach);
    for (int axis = 0; axis < 3; ++axis) {
      const Floats center = centers[axis] * hn::Set(floats, sign[axis]);
      enter = hn::Max(enter, (center - extents[axis] - hn::Set(floats, origins[axis].y)) *
                                 hn::Set(floats, inverses[axis].x));
      leave = hn::Min(leave, (center + extents[axis] - hn::Set(floats, origins[axis].x)) *
                                 hn::Set(floats, inverses[axis].y));
    }
    near |= lanesOfMask(floats, enter <= leave, first);
  }
  return near;
}

Lanes aimLanesAtTree(const RayPacket& packet, Lanes rays, const TreePlace& place,
                     double minDistance, TreeRays& aimed) {
  constexpr double embreeLimit = 1e18;
  const Doubles least = hn::Set(doubles, minDistance);
  const Doubles slack = hn::Set(doubles, place.slack);
  Lanes meeting = 0;
  for (Lanes left = rays; left != 0;) {
    const std::size_t first = takeVector(doubles, left);
    Doubles offset[3];
    Doubles heading[3];
    for (int axis = 0; axis < 3; ++axis) {
      offset[axis] =
          hn::Load(doubles, &packet.origin[axis][first]) - hn::Set(doubles, place.position[axis]);
      heading[axis] = hn::Load(doubles, &packet.direction[axis][first]);
    }
    const Doubles distance = hn::Load(doubles, &packet.distance[first]);
    Doubles origin[3];
    Doubles direction[3];
    Doubles enter = least;
    Doubles leave = distance;
    for (int axis = 0; axis < 3; ++axis) {
      origin[axis] = rowTimes(place.treeFromWorld, axis, offset);
      direction[axis] = rowTimes(place.treeFromWorld, axis, heading);
      const Doubles inverse = within(hn::Set(doubles, 1) / direction[axis], 1e200);
      const Doubles atLow = (hn::Set(doubles, place.bounds.min[axis]) - origin[axis]) * inverse;
      const Doubles atHigh = (hn::Set(doubles, place.bounds.max[axis]) - origin[axis]) * inverse;
      enter = hn::Max(enter, hn::Min(atLow, atHigh));
      leave = hn::Min(leave, hn::Max(atLow, atHigh));
    }
    meeting |= lanesOfMask(doubles, enter <= leave, first);

    const Doubles start = hn::Max(enter - hn::Set(doubles, place.size), least - slack);
    hn::Store(start, doubles, &aimed.start[first]);
    RTCRay8& ray = aimed.groups[first / TreeRays::groupSize].ray;
    const std::size_t lane = first % TreeRays::groupSize;
    const std::array origins{ray.org_x, ray.org_y, ray.org_z};
    const std::array directions{ray.dir_x, ray.dir_y, ray.dir_z};
    for (int axis = 0; axis < 3; ++axis) {
      storeAsFloats(within(hn::MulAdd(direction[axis], start, origin[axis]), embreeLimit),
                    origins[axis] + lane);
      storeAsFloats(direction[axis], directions[axis] + lane);
    }
    storeAsFloats(within(distance - start + slack, hugeFloat), ray.tfar + lane);
  }
  return rays & meeting;
}

}  // namespace coppice::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail {

HWY_EXPORT(prepareRayLanes);
HWY_EXPORT(rayLanesThroughBox);
HWY_EXPORT(boxLanesNearRays);
HWY_EXPORT(aimLanesAtTree);

bool prepareRays(RayPacket& packet, const Vec3& indexOrigin, double maxDistance) {
  return HWY_DYNAMIC_DISPATCH(prepareRayLanes)(packet, indexOrigin, maxDistance);
}

Lanes raysThroughBox(const RayPacket& packet, Lanes rays, const FloatBox& box) {
  return HWY_DYNAMIC_DISPATCH(rayLanesThroughBox)(packet, rays, box);
}

Lanes boxesNearRays(const RayPacket& packet, Lanes rays, const Cluster& cluster) {
  return HWY_DYNAMIC_DISPATCH(boxLanesNearRays)(packet, rays, cluster);
}

Lanes aimAtTree(const RayPacket& packet, Lanes rays, const TreePlace& place, double minDistance,
                TreeRays& aimed) {
  return HWY_DYNAMIC_DISPATCH(aimLanesAtTree)(packet, rays, place, minDistance, aimed);
}

}  // namespace coppice::detail
#endif
