#include "scene/spatial/kernels.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/spatial/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Tag>;

HWY_INLINE Lanes bitsOf(hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  return bytes[0] | Lanes{bytes[1]} << 8;
}

// One vector for each lane.
struct Vectors {
  Floats x, y, z;
};

HWY_INLINE Vectors loadTransposed(const Vec3f& first) {
  Vectors vectors;
  hn::LoadInterleaved3(Tag(), &first.x, vectors.x, vectors.y, vectors.z);
  return vectors;
}

HWY_INLINE Floats plusDot(Floats sum, const Vec3f& vector, const Vectors& others) {
  sum = hn::MulAdd(hn::Set(Tag(), vector.x), others.x, sum);
  sum = hn::MulAdd(hn::Set(Tag(), vector.y), others.y, sum);
  return hn::MulAdd(hn::Set(Tag(), vector.z), others.z, sum);
}

// With a `side` of 1, some of a box must be inside each plane. With -1, all of it.
HWY_INLINE Lanes lanesInside(const Cluster& cluster, std::uint32_t cutting, const Planes& planes,
                             float side) {
  const Tag tag;
  Lanes inside = 0;
  for (std::size_t lane = 0; lane < Cluster::lanes; lane += hn::Lanes(tag)) {
    const Vectors centers = loadTransposed(cluster.centers[lane]);
    const Vectors extents = loadTransposed(cluster.extents[lane]);
    Floats least = hn::Zero(tag);
    for (std::uint32_t left = cutting; left != 0; left &= left - 1) {
      const Vec4f& plane = planes[std::countr_zero(left)];
      const Floats ofCenter = plusDot(hn::Set(tag, plane.w), Vec3f(plane), centers);
      least = hn::Min(least, plusDot(ofCenter, side * glm::abs(Vec3f(plane)), extents));
    }
    inside |= bitsOf(hn::Ge(least, hn::Zero(tag))) << lane;
  }
  return inside;
}

void cullLanesOnTarget(std::span<ClusterLanes> clusters, const Planes& planes) {
  for (ClusterLanes& some : clusters) {
    if (some.planes != 0) some.lanes &= lanesInside(*some.cluster, some.planes, planes, 1);
  }
}

Lanes lanesEnclosedOnTarget(const ClusterLanes& some, const Planes& planes) {
  return some.lanes & lanesInside(*some.cluster, some.planes, planes, -1);
}

HWY_INLINE void clipToSlab(Floats offset, Floats extent, float inverseDirection, Floats& enter,
                           Floats& leave) {
  const Floats first = hn::Mul(hn::Sub(offset, extent), hn::Set(Tag(), inverseDirection));
  const Floats second = hn::Mul(hn::Add(offset, extent), hn::Set(Tag(), inverseDirection));
  enter = hn::Max(enter, hn::Min(first, second));
  leave = hn::Min(leave, hn::Max(first, second));
}

Lanes traceLanesOnTarget(const Cluster& cluster, const FloatBeam& beam, float reach,
                         std::array<float, Cluster::lanes>& entries) {
  const Tag tag;
  Lanes met = 0;
  for (std::size_t lane = 0; lane < Cluster::lanes; lane += hn::Lanes(tag)) {
    const Vectors centers = loadTransposed(cluster.centers[lane]);
    const Vectors extents = loadTransposed(cluster.extents[lane]);
    const Floats x = centers.x - hn::Set(tag, beam.origin.x);
    const Floats y = centers.y - hn::Set(tag, beam.origin.y);
    const Floats z = centers.z - hn::Set(tag, beam.origin.z);
    const Vectors farthest{hn::Abs(x) + extents.x, hn::Abs(y) + extents.y, hn::Abs(z) + extents.z};
    const Floats thickness = plusDot(hn::Set(tag, beam.radius), Vec3f(beam.spread), farthest);
    Floats enter = hn::Zero(tag);
    Floats leave = hn::Set(tag, reach);
    clipToSlab(x, extents.x + thickness, beam.inverseDirection.x, enter, leave);
    clipToSlab(y, extents.y + thickness, beam.inverseDirection.y, enter, leave);
    clipToSlab(z, extents.z + thickness, beam.inverseDirection.z, enter, leave);
    hn::StoreU(enter, tag, &entries[lane]);
    met |= bitsOf(hn::Le(enter, leave)) << lane;
  }
  return met;
}

}  // namespace coppice::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail {

HWY_EXPORT(cullLanesOnTarget);
HWY_EXPORT(lanesEnclosedOnTarget);
HWY_EXPORT(traceLanesOnTarget);

void cullLanes(std::span<ClusterLanes> clusters, const Planes& planes) {
  HWY_DYNAMIC_DISPATCH(cullLanesOnTarget)(clusters, planes);
}

Lanes lanesEnclosed(const ClusterLanes& some, const Planes& planes) {
  return HWY_DYNAMIC_DISPATCH(lanesEnclosedOnTarget)(some, planes);
}

Lanes traceLanes(const Cluster& cluster, const FloatBeam& beam, float reach,
                 std::array<float, Cluster::lanes>& entries) {
  return HWY_DYNAMIC_DISPATCH(traceLanesOnTarget)(cluster, beam, reach, entries);
}

}  // namespace coppice::detail
#endif
