// The top level of the search is the index that the scene keeps for culling, and not a scene of
// Embree's instances. That index is already refitted for what has moved, whereas Embree builds its
// top level again for any change.

#include "sensors/trace/tracer.h"

#include <algorithm>

namespace coppice::detail {

bool Tracer::trace(RayPacket& packet, Lanes rays) {
  const BoxTree& tree = setting_.table.index().tree();
  packet_ = &packet;
  complete_ = true;
  // The rays of one octant agree on which of two boxes comes first.
  while (rays != 0 && !tree.empty()) {
    const Lanes octant = raysLikeTheFirst(rays, packet.backwards);
    rays ^= octant;
    heading_ = RayPacket::at(packet.direction, std::countr_zero(octant));
    intervals_.rays = 0;
    descend(tree.root(), octant);
  }
  return complete_;
}

void Tracer::descend(std::uint32_t node, Lanes rays) {
  const ClusterIndex& index = setting_.table.index();
  const BoxTree& tree = index.tree();
  rays = raysThroughBox(*packet_, rays, tree.node(node).box);
  if (rays == 0) return;
  if (BoxTree::isLeaf(node)) {
    traceCluster(index.lanesOf(BoxTree::leafOf(node)), rays);
    return;
  }
  auto [first, second] = tree.node(node).children;
  if (glm::dot(tree.node(second).box.center() - tree.node(first).box.center(), heading_) < 0) {
    std::swap(first, second);
  }
  descend(first, rays);
  descend(second, rays);
}

// Returns the boxes that the rays may meet, and for each of those the rays that may.
Lanes Tracer::pairWithBoxes(const ClusterLanes& boxes, Lanes rays, RaysOfBoxes& raysOfBoxes) {
  if ((rays & ~intervals_.rays) != 0 || 2 * std::popcount(rays) < std::popcount(intervals_.rays)) {
    intervals_ = intervalsOf(*packet_, rays);
  }
  const Lanes near = boxes.lanes & boxesNearRays(intervals_, *boxes.cluster);
  const int span = std::bit_width(rays) - std::countr_zero(rays);
  const int count = std::popcount(rays);
  if (std::popcount(near) * std::min(span / 8 + 1, count) <= 12 * count) {
    forEachLane(near, [&](std::uint32_t box) { raysOfBoxes[box] = rays; });
    return near;
  }
  // Scattered rays have wide intervals, so each is cheaper alone.
  raysOfBoxes = {};
  Lanes met = 0;
  forEachLane(rays, [&](std::uint32_t ray) {
    const Lanes own = near & boxesNearRays(intervalsOf(*packet_, Lanes{1} << ray), *boxes.cluster);
    forEachLane(own, [&](std::uint32_t box) { raysOfBoxes[box] |= Lanes{1} << ray; });
    met |= own;
  });
  return met;
}

void Tracer::traceCluster(const ClusterLanes& boxes, Lanes rays) {
  struct Candidate {
    float depth;
    std::uint32_t lane;
  };
  const Cluster& cluster = *boxes.cluster;
  RaysOfBoxes raysOfBoxes;
  std::array<Candidate, Cluster::lanes> room;
  std::size_t count = 0;
  forEachLane(pairWithBoxes(boxes, rays, raysOfBoxes), [&](std::uint32_t lane) {
    room[count++] = {glm::dot(cluster.centers[lane], heading_), lane};
  });
  const std::span candidates = std::span(room).first(count);
  std::ranges::sort(candidates, {}, &Candidate::depth);

  for (const auto [depth, lane] : candidates) {
    const Lanes near =
        raysThroughBox(*packet_, raysOfBoxes[lane],
                       FloatBox::around(cluster.centers[lane], cluster.extents[lane]));
    if (near == 0) continue;
    const Target& target = targetOf(cluster.rows[lane]);
    complete_ &= !target.lacksTree();
    target.intersect(*packet_, near, local_);
  }
}

const Target& Tracer::targetOf(std::uint32_t row) {
  std::optional<Target>& target = targets_[row % targets_.size()];
  if (target && target->row() == row) return *target;
  if (target.emplace(setting_, row).lacksTree()) lackingTrees_.push_back(row);
  return *target;
}

}  // namespace coppice::detail
