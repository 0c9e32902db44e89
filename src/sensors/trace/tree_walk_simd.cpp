// Rays walk a tree together while enough of them stay together, and then one by one, as in Benthin
// and others, "Combining Single and Packet-Ray Tracing for Arbitrary Ray Distributions" (2012). The
// triangle test is Woop, Benthin and Wald's "Watertight Ray/Triangle Intersection" (2013), and
// needs its products rounded before they are subtracted.
//
// Embree's own walk is not used. Even in its robust mode it lets through about one in 200 of the
// rays that are aimed at the vertices of a fine mesh, and it takes at most 8 rays at a time.

#include "core/math/reproducible_targets.h"
#include "sensors/trace/tree_walk.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sensors/trace/tree_walk_simd.cpp"
#include <hwy/foreach_target.h>
#include "sensors/trace/walker_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::HWY_NAMESPACE {

using namespace rays;

constexpr float greatestInTree = 1e18F;  // The product of two such numbers still fits a float.

HWY_INLINE void moveIntoTree(const RayPacket& packet, Lanes rays, const PlacedTree& placed,
                             TreeRays& local) {
  // Whole vectors of floats, since the next step reads those.
  for (Lanes left = rays; left != 0;) {
    const std::size_t begin = takeVector(floats, left);
    for (std::size_t first = begin; first < begin + hn::Lanes(floats);
         first += hn::Lanes(doubles)) {
      const Triples offset = Triples::load(packet.origin, first).less(placed.position);
      const Triples heading = Triples::load(packet.direction, first);
      const Doubles start =
          hn::Max(hn::Set(doubles, -placed.radius) - offset.less(placed.center).dot(heading),
                  hn::Set(doubles, placed.minDistance));
      const Triples moved = offset.along(heading, start);
      for (int axis = 0; axis < 3; ++axis) {
        storeAsFloats(moved.rowOf(placed.treeFromWorld, axis), &local.origin[axis][first]);
        storeAsFloats(heading.rowOf(placed.treeFromWorld, axis), &local.direction[axis][first]);
      }
      hn::Store(start, doubles, &local.start[first]);
      const Doubles reach = hn::Load(doubles, &packet.distance[first]) - start;
      storeAsFloats(hn::Min(reach + hn::Set(doubles, placed.slack), hn::Set(doubles, 1e30)),
                    &local.reach[first]);
      storeAsFloats(hn::Set(doubles, placed.judgedBelow) - start, &local.judgedBelow[first]);
    }
  }
}

/// Also sorts the rays: by which way they run along each axis, and by the axis that they run along
/// most, which is X, or else Y, or else Z.
HWY_INLINE std::array<Lanes, 5> invertDirections(Lanes rays, TreeRays& local) {
  std::array<Lanes, 5> sets{};
  for (Lanes left = rays; left != 0;) {
    const std::size_t first = takeVector(floats, left);
    Floats speeds[3];
    for (int axis = 0; axis < 3; ++axis) {
      const Floats direction = hn::Load(floats, &local.direction[axis][first]);
      const Floats inverse = within(hn::Set(floats, 1) / direction, greatestInTree);
      hn::Store(inverse, floats, &local.inverse[axis][first]);
      hn::Store(hn::Load(floats, &local.origin[axis][first]) * inverse, floats,
                &local.scaledOrigin[axis][first]);
      sets[axis] |= lanesOfMask(floats, inverse < hn::Zero(floats), first);
      speeds[axis] = hn::Abs(direction);
    }
    sets[3] |= lanesOfMask(floats, speeds[0] >= hn::Max(speeds[1], speeds[2]), first);
    sets[4] |= lanesOfMask(floats, speeds[1] >= speeds[2], first);
  }
  sets[4] &= ~sets[3];
  return sets;
}

Lanes walkLanes(const RayPacket& packet, Lanes rays, const PlacedTree& given, const HitJudge& judge,
                TreeRays& local) {
  const PlacedTree placed = given;  // So that no store can change it.
  moveIntoTree(packet, rays, placed, local);
  const std::array<Lanes, 5> sets = invertDirections(rays, local);
  Lanes hits = 0;
  while (rays != 0) {
    const Lanes alike = raysLikeTheFirst(rays, sets);
    rays ^= alike;
    const int main = (sets[3] & alike) != 0 ? 0 : (sets[4] & alike) != 0 ? 1 : 2;
    hits |= Walker(packet, placed, judge, local, std::countr_zero(alike), main).run(alike);
  }
  for (Lanes left = hits; left != 0;) {
    const std::size_t first = takeVector(doubles, left);
    hn::Store(hn::Load(doubles, &local.start[first]) +
                  hn::PromoteTo(doubles, hn::LoadU(narrowed, &local.reach[first])),
              doubles, &local.rough[first]);
  }
  return hits;
}

}  // namespace coppice::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail {

HWY_EXPORT(walkLanes);

Lanes walkTree(const RayPacket& packet, Lanes rays, const PlacedTree& placed, const HitJudge& judge,
               TreeRays& found) {
  return HWY_DYNAMIC_DISPATCH(walkLanes)(packet, rays, placed, judge, found);
}

}  // namespace coppice::detail
#endif
