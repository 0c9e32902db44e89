#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/large_vector.h"
#include "scene/spatial/box_tree.h"
#include "scene/spatial/cluster.h"
#include "scene/table/row.h"

namespace coppice::detail {

/// Where the drawn placements are: clusters of neighbours, under a tree of the clusters' boxes. It
/// knows nothing of the user's hierarchy. A placement's slot is `64 · cluster + lane`, and the
/// index keeps `Row::slot` current.
class ClusterIndex {
 public:
  struct Entry {
    Vec3f center;
    std::uint32_t row;
    Vec3f extent;
    std::uint32_t key;
  };

  explicit ClusterIndex(LargeVector<Row>& rows) : rows_(rows) {}

  std::size_t size() const { return size_; }
  const BoxTree& tree() const { return tree_; }
  ClusterLanes lanesOf(std::uint32_t cluster) const {
    return {&clusters_[cluster], states_[cluster].used, 0};
  }

  /// The boxes are relative to this point, so that they stay tight far from the world's origin.
  Vec3 origin() const { return origin_; }
  const Vec4& originPoint() const { return origin_; }
  /// Only while the index is empty.
  void setOrigin(const Vec3& origin) { origin_ = Vec4(origin, 1); }

  void insert(LargeVector<Entry>& entries);
  void remove(std::uint32_t slot);
  void clear();

  /// Gives a placement a new box. If that leaves its cluster's box this returns false, and the
  /// cluster must be passed to `refit`. Threads may move different slots at once.
  bool move(std::uint32_t slot, const Vec3f& center, const Vec3f& extent) {
    Cluster& cluster = clusters_[slot / Cluster::lanes];
    cluster.centers[slot % Cluster::lanes] = center;
    cluster.extents[slot % Cluster::lanes] = extent;
    return tree_.box(slot / Cluster::lanes).contains(FloatBox::around(center, extent));
  }

  void setKey(std::uint32_t slot, std::uint32_t key) {
    clusters_[slot / Cluster::lanes].keys[slot % Cluster::lanes] = key;
  }

  void prefetchSlot(std::uint32_t slot) const {
    const Cluster& cluster = clusters_[slot / Cluster::lanes];
    prefetch(&cluster.centers[slot % Cluster::lanes]);
    prefetch(&cluster.extents[slot % Cluster::lanes]);
    prefetch(&tree_.box(slot / Cluster::lanes));
  }

  /// Fits these clusters' boxes anew, and `spare` others in turn, which is how boxes shrink. A
  /// placement that has strayed from its cluster is taken out and added to `strays`.
  void refit(std::vector<std::uint32_t>& clusters, std::size_t spare, LargeVector<Entry>& strays);

 private:
  struct ClusterState {
    Lanes used = 0;
    float longestAllowedSide = 0;
  };

  Entry entryAt(std::uint32_t cluster, std::uint32_t lane) const;
  FloatBox tightBox(std::uint32_t cluster) const;
  void place(std::uint32_t cluster, const Entry& entry);
  FloatBox fill(std::uint32_t cluster, std::span<const Entry> entries);
  void insertInto(std::uint32_t cluster, const Entry& entry);
  void split(std::uint32_t cluster, const Entry& extra);
  void evictStrays(std::uint32_t cluster, LargeVector<Entry>& strays);
  void rebuild(LargeVector<Entry>& entries);

  LargeVector<Row>& rows_;
  LargeVector<Cluster> clusters_;
  std::vector<ClusterState> states_;
  std::vector<std::uint32_t> freeClusters_;
  std::vector<FloatBox> boxScratch_;
  BoxTree tree_;
  Vec4 origin_{0, 0, 0, 1};
  std::size_t size_ = 0;
  std::uint32_t nextToShrink_ = 0;
};

}  // namespace coppice::detail
