#pragma once

#include <cstdint>

#include "coppice/scene/instances.h"
#include "coppice/scene/switch_group.h"

#include "scene/access.h"

/// Questions about the shape of a graph.
namespace coppice::detail {

/// Whether the node lets itself and what is below it be seen.
inline bool isShown(const Node& node) {
  if (Access::has(node, Flag::Invisible) || Access::has(node, Flag::Disabled)) return false;
  return Access::kind(node) != Kind::SwitchGroup || static_cast<const SwitchGroup&>(node).on();
}

/// How often each placement of the node places its children.
inline std::size_t copiesOf(const Node& node) {
  if (Access::kind(node) != Kind::Instances) return 1;
  return static_cast<const Instances&>(node).transforms().size();
}

/// From the node's own space to its parent's: the identity for all but transforms.
Mat4 localMatrix(const Node& node);

/// From the space of a child of `parent`, at that entry, to the parent's own.
Mat4 entryMatrix(const Node& parent, std::size_t entry);

/// Most groups are such, and walks save time by not descending into them.
inline bool holdsOnlyALeaf(const Node& node) {
  const std::span<const Edge> edges = edgesOf(node);
  return edges.size() == 1 && edges.front().folded;
}

/// From this edge of a group on, the generations rise along appended children.
inline constexpr std::size_t firstNumberedEdge = 128;

/// Where the edge to that link of `child` stands among its parent's.
std::size_t indexOfEdge(const Node& child, std::uint32_t slot);

/// Whether `node` is `top` or lies below it. It costs the lesser of the nodes above `node` and the
/// nodes below `top`.
bool isAtOrBelow(const Node& node, const Node& top);

/// A light, a camera or fog is ignored on the paths through an `Instances` or a `ViewportOverlay`.
struct Ignored {
  bool onSomePath = false;
  bool offSomePath = false;
};
Ignored whereIgnored(const Node& node);

[[noreturn]] void refuseNodeOfOtherScene(const Node& node);

/// Throws if the two scenes differ: null stands for no scene.
inline void checkSameScene(const Node& node, const PlacementTable* table) {
  if (table != nullptr && Access::table(node) != nullptr && Access::table(node) != table) {
    refuseNodeOfOtherScene(node);
  }
}

/// The paths from `top` to itself and each node below it. An empty `Instances` counts as one entry.
/// The count stops growing far above any limit, and costs the nodes and not the paths. If `table`
/// is given, this throws on meeting a node of another scene.
std::uint64_t countPlacements(const Node& top, const PlacementTable* table = nullptr);

/// Throws if that many placements are too many.
void checkPlacementLimit(std::uint64_t placements);

/// Guards a walk over every path of a graph that no scene has vouched for.
inline void checkWalkable(const Node& top) {
  if (Access::table(top) == nullptr) checkPlacementLimit(countPlacements(top));
}

/// A product that stops growing where `countPlacements` does.
std::uint64_t cappedProduct(std::uint64_t left, std::uint64_t right);

}  // namespace coppice::detail
