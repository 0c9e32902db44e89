#pragma once

#include <span>
#include <vector>

#include "scene/nodes/draw_item.h"
#include "scene/nodes/placements.h"

/// A walk over what a subtree draws, with transforms in double precision.
namespace coppice::detail {

template <class VisitItem>
void forEachItemOfLeaf(const Node& leaf, const Mat4& matrix, const VisitItem& visit) {
  if (isDrawable(leaf)) {
    visit(DrawItem::of(static_cast<const Drawable&>(leaf)), matrix);
  } else if (kindOf(leaf) == Kind::CustomNode) {
    const auto& node = static_cast<const CustomNode&>(leaf);
    for (std::size_t index = 0; index < itemsOf(node).size(); ++index) {
      visit(DrawItem::of(node, index), matrix * itemsOf(node)[index].nodeFromMesh);
    }
  }
}

/// A group in a walk, and how far that has come through the children of each of its entries.
struct WalkCursor {
  const Node* group;
  Mat4 matrix;
  std::size_t next;
};

/// Calls `visit(item, spaceFromItem)` for each placement that is shown at and below `top`, but
/// passes over a child unless `admits(parent, index, spaceFromParent)`.
template <class Admits, class VisitItem>
void forEachItem(const Node& top, const Mat4& spaceFromTop, const Admits& admits,
                 const VisitItem& visit) {
  if (!isShown(top)) return;
  checkWalkable(top);
  forEachItemOfLeaf(top, spaceFromTop, visit);

  // Frames measure bounds, so the stack is kept. It is taken, as a custom node may walk too.
  thread_local std::vector<WalkCursor> kept;
  std::vector<WalkCursor> open = std::move(kept);
  open.assign(1, {&top, spaceFromTop, 0});
  while (!open.empty()) {
    WalkCursor& cursor = open.back();
    const std::span<const Edge> edges = edgesOf(*cursor.group);
    if (cursor.next == edges.size() * copiesOf(*cursor.group)) {
      open.pop_back();
      continue;
    }
    const std::size_t entry = cursor.next / edges.size();
    const std::size_t index = cursor.next++ % edges.size();
    const Node& child = *edges[index].child;
    if (!isShown(child)) continue;
    const Mat4 matrix = kindOf(*cursor.group) == Kind::Instances
                            ? cursor.matrix * entryMatrix(*cursor.group, entry)
                            : cursor.matrix;
    if (!admits(*cursor.group, index, matrix)) continue;
    if (isGroup(child)) {
      open.push_back({&child, matrix * localMatrix(child), 0});
    } else {
      forEachItemOfLeaf(child, matrix, visit);
    }
  }
  if (open.capacity() <= 1024) kept = std::move(open);
}

inline bool isInWorld(const Node& parent, std::size_t index, const Mat4& /*matrix*/) {
  return kindOf(*edgesOf(parent)[index].child) != Kind::ViewportOverlay;
}

inline bool isOnFinestLevel(const Node& parent, std::size_t index, const Mat4& /*matrix*/) {
  return index == 0 || kindOf(parent) != Kind::Lod;
}

/// Extends a box by the vertices that an item draws, as it is posed.
void extendByVertices(Box& box, const DrawItem& item, const Mat4& spaceFromItem);

}  // namespace coppice::detail
