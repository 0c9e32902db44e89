#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "geometry/spatial/float_box.h"

namespace coppice::detail {

/// The shape of a bounding volume hierarchy with wide nodes, without its boxes.
struct Hierarchy {
  static constexpr std::uint32_t nodeWidth = 8;
  static constexpr std::uint32_t leafWidth = 4;
  static constexpr std::uint32_t maxDepth = 40;
  /// In a child: the rest is the number of a leaf, and not of a node.
  static constexpr std::uint32_t leafFlag = 1U << 31;

  /// Their children, and then zeros. The root is the first, and parents come before children.
  std::vector<std::array<std::uint32_t, nodeWidth>> nodes;
  /// Their items. The last is repeated to fill one.
  std::vector<std::array<std::uint32_t, leafWidth>> leaves;
};

enum class BuildEffort {
  Quick,     ///< By Morton codes.
  Thorough,  ///< By the surface area heuristic.
};

/// Has Embree arrange the items below `count`, but for those whose boxes are empty, not finite or
/// beyond 1e18. Only within `runEmbreeBuilds`.
Hierarchy buildHierarchy(std::size_t count, const std::function<FloatBox(std::size_t)>& boxOf,
                         BuildEffort effort);

/// Calls `build(index)` for each index below `count`. That and Embree's own work within it keep to
/// `threadCount()`, and are safe in a forked child.
void runEmbreeBuilds(std::size_t count, const std::function<void(std::size_t)>& build);

}  // namespace coppice::detail
