#pragma once

#include <functional>
#include <vector>

#include "coppice/geometry/line_data.h"
#include "coppice/scene/point_property.h"

#include "io/saving/destination.h"
#include "scene/nodes/draw_item.h"

namespace coppice::detail {

/// One thing that is drawn, at one of its placements.
struct PlacedItem {
  const Node* leaf = nullptr;
  /// The nearest node at or above the leaf that has a name, or null.
  const Node* named = nullptr;
  DrawItem item{};
  Mat4 matrix{1};
  /// The least that the groups above it allow.
  float transparency = 0;
};

/// The greater of `above` and what the node asks of its children.
float transparencyBelow(const Node& node, float above);

/// Visits each placement that is shown at and below `top`, whose own transform counts, in order.
/// It leaves out head-up displays and shapes without a mesh.
void forEachPlacedItem(const Destination& destination, const Node& top,
                       const std::function<void(const PlacedItem&)>& visit);

/// An item's vertices, posed and in the space that `matrix` leads to. A mesh has no influences,
/// targets or tangents, and its fronts stay counter-clockwise in a mirror. Vertices that are not
/// finite are moved to the origin, and their lines and points are left out.
MeshData bakeMesh(const DrawItem& item, const Mat4& matrix);
/// Points give no segments.
LineData bakeVertexSet(const DrawItem& item, const Mat4& matrix);
/// Of the points that `bakeVertexSet` gives. Lines have none.
std::vector<PointProperty> bakeProperties(const DrawItem& item, const Mat4& matrix);

}  // namespace coppice::detail
