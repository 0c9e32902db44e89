// Highway includes this once for each instruction set.

#if defined(COPPICE_SENSORS_WALKER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_SENSORS_WALKER_INL
#undef COPPICE_SENSORS_WALKER_INL
#else
#define COPPICE_SENSORS_WALKER_INL
#endif

#include "core/memory/prefetch.h"
#include "sensors/trace/ray_tester_inl.h"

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
        tester_(placed, local, sample, main) {}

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
      Lanes met = tester_.meetTriangle(Quads(), leaves_[number], Across<Quads>{first},
                                       Same<Quads>{ray}, crossing);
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
        Lanes met =
            rays & tester_.meetTriangle(Wide(), leaf, Same<Wide>{at}, Across<Wide>{first}, crossing)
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
    Slabs slabs = tester_.slabsOf(Same<Wide>{ray});
    std::array<Due, Hierarchy::nodeWidth * Hierarchy::maxDepth> stack;
    for (Due* end = stack.data();; child = (--end)->child) {
      while (child < Hierarchy::leafFlag) {
        const MeshTree::Node& node = nodes_[child];
        Depths depths;
        Lanes met = 0;
        for (std::size_t first = 0; first < Hierarchy::nodeWidth; first += hn::Lanes(floats)) {
          Floats enter;
          met |= tester_.meetBox(node, Across<Wide>{first}, slabs, enter) << first;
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
      const Slabs slabs = tester_.slabsOf(Across<Wide>{first});
      for (int lane = 0; lane < count; ++lane) {
        Floats enter;
        through[lane] |=
            tester_.meetBox(node, Same<Wide>{static_cast<std::size_t>(lane)}, slabs, enter)
            << first;
      }
    }
    // The children that were met, in the octant's order, with no branch to mispredict.
    std::uint32_t order = node.orders[tester_.octant()];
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
  RayTester tester_;
  Lanes hits_ = 0;
};

}  // namespace coppice::detail::HWY_NAMESPACE::rays
HWY_AFTER_NAMESPACE();

#endif
