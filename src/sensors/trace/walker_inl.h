// Highway includes this once for each instruction set.

#if defined(COPPICE_SENSORS_WALKER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_SENSORS_WALKER_INL
#undef COPPICE_SENSORS_WALKER_INL
#else
#define COPPICE_SENSORS_WALKER_INL
#endif

#include <tuple>

#include "core/memory/prefetch.h"
#include "sensors/trace/lanes_inl.h"
#include "sensors/trace/tree_walk.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::HWY_NAMESPACE::rays {

/// The walk of rays that share an octant and a main axis.
class Walker {
 public:
  /// `sample` is one of the rays.
  HWY_INLINE Walker(const RayPacket& packet, const PlacedTree& placed, const HitJudge& judge,
                    TreeRays& local, std::uint32_t sample, int main)
      : packet_(packet),
        judge_(judge),
        local_(local),
        nodes_(placed.tree->nodes().data()),
        leaves_(placed.tree->leaves().data()),
        front_(placed.front),
        slack_(static_cast<float>(placed.slack)) {
    for (int axis = 0; axis < 3; ++axis) {
      nearSide_[axis] = local.inverse[axis][sample] < 0 ? 1 : 0;
      octant_ |= nearSide_[axis] << axis;
    }
    const int right = (main + 1 + nearSide_[main]) % 3;
    axes_ = {right, 3 - main - right, main};
  }

  /// Returns the rays that hit.
  HWY_INLINE Lanes run(Lanes rays) {
    walk(0, rays);
    return hits_;
  }

 private:
  using Wide = std::remove_const_t<decltype(floats)>;
  using Quads = hn::CappedTag<float, Hierarchy::leafWidth>;

  /// A child that is yet to be visited.
  struct Due {
    float depth;
    std::uint32_t child;
  };
  using Depths = std::array<float, Hierarchy::nodeWidth>;

  HWY_INLINE void prefetchChild(std::uint32_t child) const {
    const void* first = child >= Hierarchy::leafFlag
                            ? static_cast<const void*>(&leaves_[child - Hierarchy::leafFlag])
                            : &nodes_[child];
    prefetchRange(first, sizeof(MeshTree::Node::corners));
  }

  /// Returns the nearest of some children, and stacks the others with the nearest on top.
  HWY_INLINE std::uint32_t takeNearest(const MeshTree::Node& node, Lanes lanes,
                                       const Depths& depths, Due*& end) const {
    if ((lanes & (lanes - 1)) == 0) return node.children[std::countr_zero(lanes)];
    for (const Due* const siblings = end; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      prefetchChild(node.children[lane]);
      Due* place = end++;
      for (; place != siblings && place[-1].depth < depths[lane]; --place) *place = place[-1];
      *place = {depths[lane], node.children[lane]};
    }
    return (--end)->child;
  }

  /// Whether the rays fill too little of their vectors to be worth taking together.
  static HWY_INLINE bool areFew(Lanes rays, int perVector) {
    Lanes groups = rays | rays >> 4;
    groups |= groups >> 2;
    groups |= groups >> 1;
    return std::popcount(rays) <= perVector * std::popcount(groups & 0x0101010101010101);
  }

  // In the tests of boxes and triangles, the lanes are either rays or what they are tested against.
  // So each takes a function that gives a vector for an array of either kind.

  template <class Tag>
  struct Across {
    HWY_INLINE hn::Vec<Tag> operator()(const auto& array) const {
      return hn::Load(Tag(), &array[first]);
    }
    std::size_t first;
  };
  template <class Tag>
  struct Same {
    HWY_INLINE hn::Vec<Tag> operator()(const auto& array) const {
      return hn::Set(Tag(), array[first]);
    }
    std::size_t first;
  };

  /// What the test of a box needs of rays.
  struct Slabs {
    Floats inverse[3];
    Floats origin[3];
    Floats reach;
  };

  HWY_INLINE Slabs slabsOf(const auto& ray) const {
    const auto& [inverse, origin] = std::tie(local_.inverse, local_.scaledOrigin);
    return {{ray(inverse[0]), ray(inverse[1]), ray(inverse[2])},
            {ray(origin[0]), ray(origin[1]), ray(origin[2])},
            ray(local_.reach)};
  }

  HWY_INLINE Lanes meetBox(const MeshTree::Node& node, const auto& box, const Slabs& slabs,
                           Floats& enter) const {
    Floats near[3];
    Floats far[3];
    for (int axis = 0; axis < 3; ++axis) {
      const int side = nearSide_[axis];
      near[axis] =
          hn::MulSub(box(node.corners[side][axis]), slabs.inverse[axis], slabs.origin[axis]);
      far[axis] =
          hn::MulSub(box(node.corners[1 - side][axis]), slabs.inverse[axis], slabs.origin[axis]);
    }
    enter = hn::Max(hn::Max(near[0], near[1]), hn::Max(near[2], hn::Zero(floats))) -
            hn::Set(floats, slack_);
    return lanesOfMask(floats,
                       enter <= hn::Min(hn::Min(far[0], far[1]), hn::Min(far[2], slabs.reach)));
  }

  template <class Tag>
  struct Crossing {
    hn::Vec<Tag> distance;
    hn::Vec<Tag> second;  // The corners' weights.
    hn::Vec<Tag> third;
  };

  /// The corners are sheared so that the ray is the z axis. Returns the lanes that hit.
  template <class Tag>
  HWY_INLINE Lanes meetTriangle(Tag tag, const MeshTree::Leaf& leaf, const auto& triangle,
                                const auto& ray, Crossing<Tag>& crossing) const {
    using Vector = hn::Vec<Tag>;
    const auto [right, up, main] = axes_;
    const Vector perDepth = ray(local_.inverse[main]);
    const Vector rightSlope = ray(local_.direction[right]) * perDepth;
    const Vector upSlope = ray(local_.direction[up]) * perDepth;
    Vector x[3];
    Vector y[3];
    Vector z[3];
    for (int at = 0; at < 3; ++at) {
      const auto& corner = leaf.corners[at];
      z[at] = triangle(corner[main]) - ray(local_.origin[main]);
      x[at] = hn::NegMulAdd(rightSlope, z[at], triangle(corner[right]) - ray(local_.origin[right]));
      y[at] = hn::NegMulAdd(upSlope, z[at], triangle(corner[up]) - ray(local_.origin[up]));
    }
    const Vector u = x[2] * y[1] - y[2] * x[1];
    const Vector v = x[0] * y[2] - y[0] * x[2];
    const Vector w = x[1] * y[0] - y[1] * x[0];
    const auto inside = hn::Or(hn::Min(hn::Min(u, v), w) >= hn::Zero(tag),
                               hn::Max(hn::Max(u, v), w) <= hn::Zero(tag));
    const Vector sum = u + v + w;
    const auto met = hn::And(inside, sum * hn::Set(tag, front_) >= hn::Zero(tag));
    if (hn::AllFalse(tag, met)) return 0;
    const Vector share = hn::Set(tag, 1) / sum;  // With no area, the distance is NaN.
    crossing.second = v * share;
    crossing.third = w * share;
    crossing.distance = perDepth * hn::MulAdd(crossing.second, z[1] - z[0],
                                              hn::MulAdd(crossing.third, z[2] - z[0], z[0]));
    return lanesOfMask(tag, hn::And(met, hn::And(crossing.distance < ray(local_.reach),
                                                 crossing.distance >= hn::Set(tag, -slack_))));
  }

  template <class Tag>
  static HWY_INLINE float laneOf(Tag tag, hn::Vec<Tag> vector, std::uint32_t lane) {
    alignas(32) std::array<float, 8> values;
    hn::Store(vector, tag, values.data());
    return values[lane];
  }

  template <class Tag>
  HWY_INLINE void takeHit(Tag tag, const Crossing<Tag>& crossing, std::uint32_t lane,
                          std::uint32_t ray, std::uint32_t slot) {
    const float distance = laneOf(tag, crossing.distance, lane);
    if (distance >= local_.reach[ray]) return;
    if (distance < local_.judgedBelow[ray] &&
        !judge_.accepts(packet_, ray, slot, local_.start[ray] + distance,
                        {laneOf(tag, crossing.second, lane), laneOf(tag, crossing.third, lane)})) {
      return;
    }
    local_.reach[ray] = distance;
    local_.slot[ray] = slot;
    hits_ |= Lanes{1} << ray;
  }

  HWY_INLINE void meetLeafAlone(std::uint32_t number, std::uint32_t ray) {
    for (std::size_t first = 0; first < Hierarchy::leafWidth; first += hn::Lanes(Quads())) {
      Crossing<Quads> crossing{};
      Lanes met =
          meetTriangle(Quads(), leaves_[number], Across<Quads>{first}, Same<Quads>{ray}, crossing);
      for (; met != 0; met &= met - 1) {
        const std::uint32_t lane = std::countr_zero(met);
        takeHit(Quads(), crossing, lane, ray, number * Hierarchy::leafWidth + first + lane);
      }
    }
  }

  HWY_INLINE void meetLeaf(std::uint32_t number, Lanes rays) {
    const MeshTree::Leaf& leaf = leaves_[number];
    for (std::uint32_t at = 0; at < Hierarchy::leafWidth; ++at) {
      if (at > 0 && leaf.triangles[at] == leaf.triangles[at - 1]) return;
      const std::uint32_t slot = number * Hierarchy::leafWidth + at;
      for (Lanes left = rays; left != 0;) {
        const std::size_t first = takeVector(floats, left);
        Crossing<Wide> crossing{};
        Lanes met = rays & meetTriangle(Wide(), leaf, Same<Wide>{at}, Across<Wide>{first}, crossing)
                               << first;
        if (met == 0) continue;
        Lanes judged =
            met &
            lanesOfMask(floats, crossing.distance < Across<Wide>{first}(local_.judgedBelow), first);
        met ^= judged;
        storeInLanes(floats, crossing.distance, met, first, local_.reach);
        storeInLanes(words, hn::Set(words, slot), met, first, local_.slot);
        hits_ |= met;
        for (; judged != 0; judged &= judged - 1) {
          const std::uint32_t ray = std::countr_zero(judged);
          takeHit(Wide(), crossing, ray - first, ray, slot);
        }
      }
    }
  }

  HWY_NOINLINE void walkAlone(std::uint32_t child, std::uint32_t ray) {
    Slabs slabs = slabsOf(Same<Wide>{ray});
    std::array<Due, Hierarchy::nodeWidth * Hierarchy::maxDepth> stack;
    for (Due* end = stack.data();; child = (--end)->child) {
      while (child < Hierarchy::leafFlag) {
        const MeshTree::Node& node = nodes_[child];
        Depths depths;
        Lanes met = 0;
        for (std::size_t first = 0; first < Hierarchy::nodeWidth; first += hn::Lanes(floats)) {
          Floats enter;
          met |= meetBox(node, Across<Wide>{first}, slabs, enter) << first;
          hn::StoreU(enter, floats, &depths[first]);
        }
        met &= node.used;
        if (met == 0) break;
        child = takeNearest(node, met, depths, end);
      }
      if (child >= Hierarchy::leafFlag) {
        meetLeafAlone(child - Hierarchy::leafFlag, ray);
        slabs.reach = hn::Set(floats, local_.reach[ray]);
      }
      while (end != stack.data() && end[-1].depth > local_.reach[ray]) --end;
      if (end == stack.data()) return;
    }
  }

  HWY_NOINLINE void walk(std::uint32_t child, Lanes rays) {
    const bool isLeaf = child >= Hierarchy::leafFlag;
    if (areFew(rays, isLeaf ? 3 : 2)) {
      for (; rays != 0; rays &= rays - 1) {
        const std::uint32_t ray = std::countr_zero(rays);
        isLeaf ? meetLeafAlone(child - Hierarchy::leafFlag, ray) : walkAlone(child, ray);
      }
      return;
    }
    if (isLeaf) {
      meetLeaf(child - Hierarchy::leafFlag, rays);
      return;
    }
    const MeshTree::Node& node = nodes_[child];
    const int count = std::popcount(node.used);
    std::array<Lanes, Hierarchy::nodeWidth> through{};
    for (Lanes left = rays; left != 0;) {
      const std::size_t first = takeVector(floats, left);
      const Slabs slabs = slabsOf(Across<Wide>{first});
      for (int lane = 0; lane < count; ++lane) {
        Floats enter;
        through[lane] |= meetBox(node, Same<Wide>{static_cast<std::size_t>(lane)}, slabs, enter)
                         << first;
      }
    }
    // The children that were met, in the octant's order, with no branch to mispredict.
    std::uint32_t order = node.orders[octant_];
    std::uint32_t due = 0;
    for (std::uint32_t at = 0; at < Hierarchy::nodeWidth; ++at, order >>= 3) {
      const std::uint32_t lane = order & 7;
      due = (through[lane] & rays) != 0 ? due << 4 | 8 | lane : due;
    }
    for (; due != 0; due >>= 4) walk(node.children[due & 7], through[due & 7] & rays);
  }

  const RayPacket& packet_;
  const HitJudge& judge_;
  TreeRays& local_;
  const MeshTree::Node* nodes_;
  const MeshTree::Leaf* leaves_;
  float front_;
  float slack_;
  std::array<int, 3> nearSide_{};
  std::array<int, 3> axes_{};  // To the rays' right, above them, and along them.
  int octant_ = 0;
  Lanes hits_ = 0;
};

}  // namespace coppice::detail::HWY_NAMESPACE::rays
HWY_AFTER_NAMESPACE();

#endif
