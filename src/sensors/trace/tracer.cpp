// The top level of the search is the index that the scene keeps for culling, and not a scene of
// Embree's instances. That index is already refitted for what has moved, whereas Embree builds its
// top level again for any change, and takes rays into an instance in floats.

#include "sensors/trace/tracer.h"

#include <algorithm>

namespace coppice::detail {

Tracer::Tracer(const CastSetting& setting, std::vector<std::uint32_t>& lackingTrees)
    : setting_(setting), lackingTrees_(lackingTrees) {
  for (std::uint32_t lane = 0; lane < RayPacket::size; ++lane) {
    RTCRay8& rays = aimed_.groups[lane / TreeRays::groupSize].ray;
    rays.id[lane % TreeRays::groupSize] = lane;
    rays.mask[lane % TreeRays::groupSize] = ~0U;
  }
}

bool Tracer::trace(RayPacket& packet, Lanes rays) {
  const BoxTree& tree = setting_.table.index().tree();
  packet_ = &packet;
  complete_ = true;
  // The rays of one octant agree on which of two boxes comes first.
  while (rays != 0 && !tree.empty()) {
    const auto first = static_cast<std::uint32_t>(std::countr_zero(rays));
    Lanes octant = rays;
    for (const Lanes backwards : packet.backwards) {
      octant &= (backwards >> first & 1) != 0 ? backwards : ~backwards;
    }
    rays ^= octant;
    heading_ = RayPacket::at(packet.direction, first);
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

void Tracer::traceCluster(const ClusterLanes& boxes, Lanes rays) {
  struct Candidate {
    float depth;
    std::uint32_t lane;
  };
  const Cluster& cluster = *boxes.cluster;
  std::array<Candidate, Cluster::lanes> room;
  std::size_t count = 0;
  forEachLane(boxes.lanes & boxesNearRays(*packet_, rays, cluster), [&](std::uint32_t lane) {
    room[count++] = {glm::dot(cluster.centers[lane], heading_), lane};
  });
  const std::span candidates = std::span(room).first(count);
  std::ranges::sort(candidates, {}, &Candidate::depth);

  for (const auto [depth, lane] : candidates) {
    const Lanes near = raysThroughBox(
        *packet_, rays, FloatBox::around(cluster.centers[lane], cluster.extents[lane]));
    if (near == 0) continue;
    const Target& target = targetOf(cluster.rows[lane]);
    complete_ &= !target.lacksTree();
    target.intersect(*packet_, near, aimed_);
  }
}

const Target& Tracer::targetOf(std::uint32_t row) {
  std::optional<Target>& target = targets_[row % targets_.size()];
  if (target && target->row() == row) return *target;
  if (target.emplace(setting_, row).lacksTree()) lackingTrees_.push_back(row);
  return *target;
}

}  // namespace coppice::detail
