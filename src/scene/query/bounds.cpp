#include "coppice/scene/bounds.h"

#include <algorithm>
#include <vector>

#include "coppice/scene/backdrop.h"
#include "coppice/scene/lod.h"

#include "scene/nodes/vertices.h"
#include "scene/query/bounds_in.h"
#include "scene/query/item_walk.h"

namespace coppice {
namespace detail {
namespace {

void extendByPosedVertices(Box& box, const DrawItem& item, const Mat4& matrix) {
  std::vector<Vec3> positions = item.pose->positions();
  for (Vec3& position : positions) position = transformPoint(matrix, position);
  for (const Triangle& triangle : item.mesh().data().triangles) {
    for (const std::uint32_t vertex : triangle) box.extend(positions[vertex]);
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

void extendByVertices(Box& box, const DrawItem& item, const Mat4& spaceFromItem) {
  const auto extend = [&](const Vec3f& vertex) {
    box.extend(transformPoint(spaceFromItem, Vec3(vertex)));
  };
  if (item.pose != nullptr) {
    extendByPosedVertices(box, item, spaceFromItem);
  } else if (item.kind == Kind::Shape) {
    forEachVertex(item.mesh(), extend);
  } else if (item.kind == Kind::LineSet) {
    forEachVertex(item.lines(), extend);
  } else if (item.kind == Kind::PointSet) {
    forEachVertex(item.points(), extend);
  } else {
    box.extend(item.bounds().transformed(spaceFromItem));
  }
}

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
