#include "scene/spatial/cluster_index.h"

#include <algorithm>

#include "coppice/core/parallel.h"

#include "scene/spatial/median_split.h"

namespace coppice::detail {
namespace {

using Entry = ClusterIndex::Entry;

constexpr Lanes everyLane = ~Lanes{0};

FloatBox boxOfEntry(const Entry& entry) { return FloatBox::around(entry.center, entry.extent); }

// With room for small moves, which then need no refit.
FloatBox roomy(const FloatBox& box) {
  const Vec3f room(box.longestSide() / 24);
  return {box.min - room, box.max + room};
}

std::size_t clustersFor(std::size_t entries) {
  return (entries + Cluster::lanes - 1) / Cluster::lanes;
}

// Reorders entries so that each run of 64 is a cell of a k-d tree.
void arrangeInClusters(std::span<Entry> entries) {
  if (entries.size() <= Cluster::lanes) return;
  const std::size_t half = clustersFor(entries.size()) / 2 * Cluster::lanes;
  splitInSpace(entries, half);
  const std::array sides{entries.first(half), entries.subspan(half)};
  parallelFor(2, entries.size() > 16384 ? 1 : 2, [&](std::size_t side, std::size_t end) {
    for (; side < end; ++side) arrangeInClusters(sides[side]);
  });
}

}  // namespace

void ClusterIndex::insert(LargeVector<Entry>& entries) {
  const std::size_t clustersInUse = clusters_.size() - freeClusters_.size();
  const bool mostlyEmpty = clustersInUse > 4 * clustersFor(size_ + entries.size()) + 8;
  if (entries.size() > size_ / 2 || mostlyEmpty) {
    rebuild(entries);
    return;
  }
  std::uint32_t cluster = none;
  for (const Entry& entry : entries) {
    // The shapes of one model come together, and mostly fit where the last one went.
    if (cluster == none || !tree_.box(cluster).contains(boxOfEntry(entry))) {
      cluster = tree_.leafNear(entry.center);
    }
    insertInto(cluster, entry);
  }
  size_ += entries.size();
  tree_.rebuildIfWorn();
}

void ClusterIndex::remove(std::uint32_t slot) {
  const std::uint32_t cluster = slot / Cluster::lanes;
  --size_;
  states_[cluster].used &= ~(Lanes{1} << slot % Cluster::lanes);
  if (states_[cluster].used == 0) {
    tree_.remove(cluster);
    freeClusters_.push_back(cluster);
  }
}

void ClusterIndex::clear() {
  clusters_.clear();
  states_.clear();
  freeClusters_.clear();
  tree_.assign({});
  size_ = 0;
}

void ClusterIndex::refit(std::vector<std::uint32_t>& clusters, std::size_t spare,
                         LargeVector<Entry>& strays) {
  for (spare = std::min(spare, states_.size()); spare > 0; --spare) {
    nextToShrink_ = (nextToShrink_ + 1) % states_.size();
    if (states_[nextToShrink_].used != 0) clusters.push_back(nextToShrink_);
  }
  std::ranges::sort(clusters);
  clusters.erase(std::ranges::unique(clusters).begin(), clusters.end());

  boxScratch_.resize(clusters.size());
  parallelFor(clusters.size(), 256, [&](std::size_t index, std::size_t end) {
    for (; index < end; ++index) boxScratch_[index] = tightBox(clusters[index]);
  });
  for (std::size_t index = 0; index < clusters.size(); ++index) {
    if (boxScratch_[index].longestSide() > states_[clusters[index]].longestAllowedSide) {
      evictStrays(clusters[index], strays);
    } else {
      tree_.setBox(clusters[index], roomy(boxScratch_[index]));
    }
  }
}

Entry ClusterIndex::entryAt(std::uint32_t cluster, std::uint32_t lane) const {
  const Cluster& lanes = clusters_[cluster];
  return {lanes.centers[lane], lanes.rows[lane], lanes.extents[lane], lanes.keys[lane]};
}

FloatBox ClusterIndex::tightBox(std::uint32_t cluster) const {
  FloatBox box;
  forEachLane(states_[cluster].used,
              [&](std::uint32_t lane) { box.extend(boxOfEntry(entryAt(cluster, lane))); });
  return box;
}

void ClusterIndex::place(std::uint32_t cluster, const Entry& entry) {
  const auto lane = static_cast<std::uint32_t>(std::countr_one(states_[cluster].used));
  states_[cluster].used |= Lanes{1} << lane;
  Cluster& lanes = clusters_[cluster];
  lanes.centers[lane] = entry.center;
  lanes.extents[lane] = entry.extent;
  lanes.rows[lane] = entry.row;
  lanes.keys[lane] = entry.key;
  rows_[entry.row].slot = cluster * Cluster::lanes + lane;
}

FloatBox ClusterIndex::fill(std::uint32_t cluster, std::span<const Entry> entries) {
  states_[cluster].used = 0;
  FloatBox box;
  for (const Entry& entry : entries) {
    place(cluster, entry);
    box.extend(boxOfEntry(entry));
  }
  // No rigid motion doubles a box, so a model that moves as a whole keeps its clusters.
  states_[cluster].longestAllowedSide = 2 * box.longestSide();
  return roomy(box);
}

void ClusterIndex::insertInto(std::uint32_t cluster, const Entry& entry) {
  ClusterState& state = states_[cluster];
  if (state.used == everyLane) {
    split(cluster, entry);
    return;
  }
  place(cluster, entry);
  FloatBox box = tree_.box(cluster);
  if (box.contains(boxOfEntry(entry))) return;
  box.extend(boxOfEntry(entry));
  state.longestAllowedSide = std::max(state.longestAllowedSide, 1.25F * box.longestSide());
  tree_.setBox(cluster, box);
}

void ClusterIndex::split(std::uint32_t cluster, const Entry& extra) {
  std::array<Entry, Cluster::lanes + 1> all;
  for (std::uint32_t lane = 0; lane < Cluster::lanes; ++lane) all[lane] = entryAt(cluster, lane);
  all.back() = extra;
  const std::span<Entry> entries(all);
  constexpr std::size_t half = Cluster::lanes / 2;
  splitInSpace(entries, half);

  if (freeClusters_.empty()) {
    freeClusters_.push_back(static_cast<std::uint32_t>(clusters_.size()));
    clusters_.emplace_back();
    states_.emplace_back();
  }
  const std::uint32_t sibling = freeClusters_.back();
  freeClusters_.pop_back();
  tree_.addBeside(cluster, sibling, fill(sibling, entries.subspan(half)));
  tree_.setBox(cluster, fill(cluster, entries.first(half)));
}

void ClusterIndex::evictStrays(std::uint32_t cluster, LargeVector<Entry>& strays) {
  const FloatBox home = tree_.box(cluster);
  forEachLane(states_[cluster].used, [&](std::uint32_t lane) {
    const Entry entry = entryAt(cluster, lane);
    if (home.contains(boxOfEntry(entry))) return;
    strays.push_back(entry);
    remove(cluster * Cluster::lanes + lane);
  });
}

void ClusterIndex::rebuild(LargeVector<Entry>& entries) {
  entries.reserve(entries.size() + size_);
  for (std::uint32_t cluster = 0; cluster < states_.size(); ++cluster) {
    forEachLane(states_[cluster].used,
                [&](std::uint32_t lane) { entries.push_back(entryAt(cluster, lane)); });
  }
  arrangeInClusters(entries);

  size_ = entries.size();
  freeClusters_.clear();
  clusters_.resize(clustersFor(size_));
  states_.resize(clusters_.size());
  boxScratch_.resize(clusters_.size());
  parallelFor(clusters_.size(), 256, [&](std::size_t cluster, std::size_t end) {
    for (; cluster < end; ++cluster) {
      const std::span<const Entry> rest = std::span(entries).subspan(cluster * Cluster::lanes);
      boxScratch_[cluster] = fill(static_cast<std::uint32_t>(cluster),
                                  rest.first(std::min<std::size_t>(rest.size(), Cluster::lanes)));
    }
  });
  tree_.assign(boxScratch_);
}

}  // namespace coppice::detail
