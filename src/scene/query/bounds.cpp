#include "coppice/scene/bounds.h"

#include <algorithm>
#include <vector>

#include "coppice/scene/backdrop.h"
#include "coppice/scene/lod.h"

#include "scene/nodes/draw_item.h"
#include "scene/nodes/placements.h"
#include "scene/nodes/vertices.h"
#include "scene/query/bounds_in.h"

namespace coppice {
namespace detail {
namespace {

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

// A group in a walk, and how far that has come through the children of each of its entries.
struct BoundsCursor {
  const Node* group;
  Mat4 matrix;
  std::size_t next;
};

// Calls `visit(item, spaceFromItem)` for each placement that is shown at and below `top`, but
// passes over a child unless `admits(parent, index, spaceFromParent)`.
template <class Admits, class VisitItem>
void forEachItem(const Node& top, const Mat4& spaceFromTop, const Admits& admits,
                 const VisitItem& visit) {
  if (!isShown(top)) return;
  checkWalkable(top);
  forEachItemOfLeaf(top, spaceFromTop, visit);

  // Frames measure bounds, so the stack is kept. It is taken, as a custom node may walk too.
  thread_local std::vector<BoundsCursor> kept;
  std::vector<BoundsCursor> open = std::move(kept);
  open.assign(1, {&top, spaceFromTop, 0});
  while (!open.empty()) {
    BoundsCursor& cursor = open.back();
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

bool isInWorld(const Node& parent, std::size_t index, const Mat4& /*matrix*/) {
  return kindOf(*edgesOf(parent)[index].child) != Kind::ViewportOverlay;
}

bool isOnFinestLevel(const Node& parent, std::size_t index, const Mat4& /*matrix*/) {
  return index == 0 || kindOf(parent) != Kind::Lod;
}

void extendByPosedVertices(Box& box, const DrawItem& item, const Mat4& matrix) {
  std::vector<Vec3> positions = item.pose->positions();
  for (Vec3& position : positions) position = transformPoint(matrix, position);
  for (const Triangle& triangle : item.mesh().data().triangles) {
    for (const std::uint32_t vertex : triangle) box.extend(positions[vertex]);
  }
}

void extendByVertices(Box& box, const DrawItem& item, const Mat4& matrix) {
  const auto extend = [&](const Vec3f& vertex) {
    box.extend(transformPoint(matrix, Vec3(vertex)));
  };
  if (item.pose != nullptr) {
    extendByPosedVertices(box, item, matrix);
  } else if (item.kind == Kind::Shape) {
    forEachVertex(item.mesh(), extend);
  } else if (item.kind == Kind::LineSet) {
    forEachVertex(item.lines(), extend);
  } else if (item.kind == Kind::PointSet) {
    forEachVertex(item.points(), extend);
  } else {
    box.extend(item.bounds().transformed(matrix));
  }
}

enum class Backdrops { Counted, Skipped };

Box measure(const Mat4& spaceFromLocal, const Node& node, Fit fit, bool drawnOnly,
            Backdrops backdrops) {
  Box box;
  // A page must be framed before a camera can come near enough to load it.
  const auto addIfPaged = [&](const Node& any, const Mat4& matrix) {
    if (!hasFlag(any, Flag::Paged) || (fit == Fit::Vertices && !drawnOnly)) return;
    box.extend(Access::unloadedBounds(static_cast<const Group&>(any)).transformed(matrix));
  };
  const auto admits = [&](const Node& parent, std::size_t index, const Mat4& matrix) {
    const Node& child = *edgesOf(parent)[index].child;
    if (backdrops == Backdrops::Skipped && kindOf(child) == Kind::Group &&
        dynamic_cast<const Backdrop*>(&child))
      return false;
    addIfPaged(child, matrix);
    return isInWorld(parent, index, matrix);
  };
  if (isShown(node)) addIfPaged(node, spaceFromLocal);
  forEachItem(node, spaceFromLocal, admits, [&](const DrawItem& item, const Mat4& matrix) {
    if (drawnOnly && Mat3(matrix) == Mat3(0)) return;
    Box grown = box;
    grown.extend(item.bounds().transformed(matrix));
    if (fit == Fit::Boxes) {
      box = grown;
    } else if (grown != box) {
      extendByVertices(box, item, matrix);
    }
  });
  return box;
}

}  // namespace

Box framedBoundsIn(const Mat4& spaceFromLocal, const Node& node, Fit fit) {
  const Box box = measure(spaceFromLocal, node, fit, true, Backdrops::Skipped);
  return box.empty() ? measure(spaceFromLocal, node, fit, true, Backdrops::Counted) : box;
}

Box boxOfLevels(const Lod& lod) {
  Box box;
  const auto admits = [&](const Node& parent, std::size_t index, const Mat4& matrix) {
    const Node& child = *edgesOf(parent)[index].child;
    if (kindOf(child) != Kind::Lod) return isInWorld(parent, index, matrix);
    box.extend(NodeAccess::measuredBox(static_cast<const Lod&>(child)).transformed(matrix));
    return false;
  };
  forEachItem(lod, Mat4(1), admits, [&](const DrawItem& item, const Mat4& matrix) {
    box.extend(item.bounds().transformed(matrix));
  });
  return box;
}

}  // namespace detail

Box localBounds(NodeRef node, Fit fit) {
  return detail::measure(Mat4(1), *node, fit, false, detail::Backdrops::Counted);
}

Box framedBounds(NodeRef node, Fit fit) { return detail::framedBoundsIn(Mat4(1), *node, fit); }

Box worldBounds(const Path& path, Fit fit) {
  return detail::measure(worldTransform(path), *path.node(), fit, false,
                         detail::Backdrops::Counted);
}

Contents countContents(NodeRef node) {
  using detail::Kind;
  Contents contents;
  detail::forEachItem(*node, Mat4(1), detail::isOnFinestLevel,
                      [&](const detail::DrawItem& item, const Mat4&) {
                        ++contents.shapes;
                        if (item.geometry == nullptr) return;
                        if (item.kind == Kind::Shape)
                          contents.triangles += item.mesh().data().triangles.size();
                        if (item.kind == Kind::LineSet)
                          contents.lines += item.lines().segments().size();
                        if (item.kind == Kind::PointSet)
                          contents.points += item.points().positions().size();
                      });
  return contents;
}

}  // namespace coppice
