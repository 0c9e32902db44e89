#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sensors/trace/target.h"

namespace coppice::detail {

/// One thread's walk of packets through the scene's spatial index.
class Tracer {
 public:
  /// `lackingTrees` gets the rows that rays have reached before their trees were up to date.
  Tracer(const CastSetting& setting, std::vector<std::uint32_t>& lackingTrees)
      : setting_(setting), lackingTrees_(lackingTrees) {}

  /// Returns false if the packet met such a row, and so must be traced again.
  bool trace(RayPacket& packet, Lanes rays);

 private:
  using RaysOfBoxes = std::array<Lanes, Cluster::lanes>;

  void descend(std::uint32_t node, Lanes rays);
  Lanes pairWithBoxes(const ClusterLanes& boxes, Lanes rays, RaysOfBoxes& raysOfBoxes);
  void traceCluster(const ClusterLanes& boxes, Lanes rays);
  const Target& targetOf(std::uint32_t row);

  TreeRays local_{};
  const CastSetting& setting_;
  std::vector<std::uint32_t>& lackingTrees_;
  std::array<std::optional<Target>, 128> targets_;  // The last ones used, by their rows' low bits.
  RayPacket* packet_ = nullptr;
  RayIntervals intervals_;
  Vec3f heading_{0};  // Of one of the rays, to tell what is nearer.
  bool complete_ = true;
};

}  // namespace coppice::detail
