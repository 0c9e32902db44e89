#pragma once

#include <cstdint>
#include <vector>

#include "scene/access.h"

namespace coppice::detail {

/// Calls `visit(parent)` for each edge to the node from within its scene.
template <class Visit>
void forEachParentInScene(const Node& node, const Visit& visit) {
  for (const Link& link : Access::links(node).all()) {
    const auto* parent = static_cast<const Node*>(link.owner);
    if (parent != nullptr && Access::table(*parent) != nullptr) visit(*parent);
  }
}

/// Keeps flags of which this holds: if a node has one, so has every node above it in its scene.
/// Neither walk recurses, and each stops where the other has left nothing to do.
class AncestorMarker {
 public:
  /// Flags the node and those above it, and calls `visit` for each that was not, parents first.
  template <class Visit>
  void mark(const Node& bottom, Flag flag, const Visit& visit) {
    open_.assign(1, &bottom);
    while (!open_.empty()) {
      const Node& node = *open_.back();
      const std::size_t before = open_.size();
      if (!Access::has(node, flag)) {
        forEachParentInScene(node, [&](const Node& parent) {
          if (!Access::has(parent, flag)) open_.push_back(&parent);
        });
        if (open_.size() > before) continue;
        Access::set(node, flag);
        visit(node);
      }
      open_.pop_back();
    }
  }

  /// Takes the flag from the node and those below it, and calls `visit` for each that had it.
  template <class Visit>
  void unmark(const Node& top, Flag flag, const Visit& visit) {
    open_.assign(1, &top);
    while (!open_.empty()) {
      const Node& node = *open_.back();
      open_.pop_back();
      if (!Access::has(node, flag)) continue;
      Access::set(node, flag, false);
      visit(node);
      for (const Edge& edge : edgesOf(node)) {
        if (Access::has(*edge.child, flag)) open_.push_back(edge.child.get());
      }
    }
  }

 private:
  std::vector<const Node*> open_;
};

}  // namespace coppice::detail
