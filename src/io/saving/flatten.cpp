#include "io/saving/flatten.h"

#include <algorithm>

#include "coppice/scene/effect_groups.h"

#include "core/math/finite.h"
#include "io/common/number_arrays.h"
#include "scene/nodes/placements.h"

namespace coppice::detail {
namespace {

void visitPiecesOfLeaf(PlacedItem placed, const std::function<void(const PlacedItem&)>& visit) {
  const Node& leaf = *placed.leaf;
  if (isDrawable(leaf)) {
    placed.item = DrawItem::of(static_cast<const Drawable&>(leaf));
    if (placed.item.geometry != nullptr) visit(placed);
  } else if (kindOf(leaf) == Kind::CustomNode) {
    const auto& custom = static_cast<const CustomNode&>(leaf);
    const Mat4 matrix = placed.matrix;
    for (std::size_t index = 0; index < itemsOf(custom).size(); ++index) {
      placed.item = DrawItem::of(custom, index);
      placed.matrix = matrix * itemsOf(custom)[index].nodeFromMesh;
      if (placed.item.geometry != nullptr) visit(placed);
    }
  }
}

Vec3f bakedPoint(const Mat4& matrix, const Vec3& point) {
  const Vec3f baked(transformPoint(matrix, point));
  return isFinite(baked) ? baked : Vec3f(0);
}

/// The blend of the joints that move a vertex, or the identity.
Mat4 skinningMatrix(const Deformation& pose, std::span<const Influence> normalized) {
  Mat4 sum(0);
  for (const auto [joint, weight] : normalized) {
    if (weight != 0) sum += pose.joints[joint] * double{weight};
  }
  return sum == Mat4(0) ? Mat4(1) : sum;
}

std::vector<Vec3f> bakeNormals(const DrawItem& item, const Mat4& matrix) {
  const MeshData& mesh = item.mesh().data();
  std::vector<Vec3f> normals(mesh.normals.begin(), mesh.normals.end());
  const Deformation rest;
  const Deformation& pose = item.pose != nullptr ? item.pose->state().deformation : rest;
  for (const auto [target, weight] : pose.targets) {
    const Array<Vec3f>& offsets = mesh.targets[target].normals;
    for (std::size_t vertex = 0; vertex < std::min(offsets.size(), normals.size()); ++vertex) {
      normals[vertex] += offsets[vertex] * weight;
    }
  }
  std::vector<Influence> influences;
  if (!pose.joints.empty()) influences = deformerOf(item.mesh())->normalizedInfluences();
  const std::size_t each = influences.empty() ? 0 : influencesPerVertex(mesh);
  for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
    const auto own = std::span(influences).subspan(vertex * each, each);
    const Mat4 whole = each == 0 ? matrix : matrix * skinningMatrix(pose, own);
    const Vec3f normal(transformNormal(whole, Vec3(normals[vertex])));
    normals[vertex] = isFinite(normal) ? normal : Vec3f(0);
  }
  return normals;
}

/// Those that are zero or not finite stay so.
void turnPointNormals(std::vector<float>& normals, const Mat4& matrix) {
  for (std::size_t first = 0; first < normals.size(); first += 3) {
    const Vec3 normal(normals[first], normals[first + 1], normals[first + 2]);
    if (normal == Vec3(0) || !isFinite(normal)) continue;
    const Vec3f turned(transformNormal(matrix, normal));
    for (int axis = 0; axis < 3; ++axis) normals[first + axis] = turned[axis];
  }
}

}  // namespace

float transparencyBelow(const Node& node, float above) {
  if (kindOf(node) != Kind::TransparentGroup) return above;
  return std::max(above, static_cast<const TransparentGroup&>(node).transparency());
}

void forEachPlacedItem(const Destination& destination, const Node& top,
                       const std::function<void(const PlacedItem&)>& visit) {
  struct Cursor {
    PlacedItem group;
    std::span<const Edge> edges;
    std::size_t next;  // Counts through the children of each entry in turn.
  };
  std::vector<Cursor> open;
  const auto enter = [&](const Node& node, PlacedItem placed) {
    if (!isShown(node) || kindOf(node) == Kind::ViewportOverlay) return;
    checkCancelled();
    placed.leaf = &node;
    if (!node.name().empty()) placed.named = &node;
    if (!isGroup(node)) {
      visitPiecesOfLeaf(placed, visit);
      return;
    }
    placed.matrix *= localMatrix(node);
    placed.transparency = transparencyBelow(node, placed.transparency);
    open.push_back({placed, destination.shownEdges(node), 0});
  };
  enter(top, {});
  while (!open.empty()) {
    auto& [group, edges, next] = open.back();
    if (next == edges.size() * copiesOf(*group.leaf)) {
      open.pop_back();
      continue;
    }
    PlacedItem placed = group;
    if (kindOf(*group.leaf) == Kind::Instances) {
      placed.matrix *= entryMatrix(*group.leaf, next / edges.size());
    }
    enter(*edges[next++ % edges.size()].child, placed);
  }
}

MeshData bakeMesh(const DrawItem& item, const Mat4& matrix) {
  const MeshData& source = item.mesh().data();
  std::vector<Vec3f> positions;
  positions.reserve(source.positions.size());
  if (item.pose != nullptr) {
    for (const Vec3& point : item.pose->positions()) positions.push_back(bakedPoint(matrix, point));
  } else {
    for (const Vec3f& point : source.positions) positions.push_back(bakedPoint(matrix, point));
  }
  MeshData baked{.positions = std::move(positions),
                 .triangles = source.triangles,
                 .normals = bakeNormals(item, matrix),
                 .colors = source.colors,
                 .uv0 = source.uv0,
                 .uv1 = source.uv1,
                 .solid = source.solid};
  const bool poseMirrors = item.pose != nullptr && item.pose->state().mirrored;
  if ((glm::determinant(Mat3(matrix)) < 0) != poseMirrors) {
    for (Triangle& triangle : baked.triangles.edit()) std::swap(triangle[1], triangle[2]);
  }
  return baked;
}

LineData bakeVertexSet(const DrawItem& item, const Mat4& matrix) {
  const auto& set = *static_cast<const VertexSet*>(item.geometry);
  const Array<Vec3f>& source = set.positions();
  std::vector<Vec3f> positions;
  std::vector<Rgba> colors;
  for (std::size_t vertex = 0; vertex < source.size(); ++vertex) {
    if (item.kind == Kind::PointSet && !isFinite(source[vertex])) continue;
    positions.push_back(bakedPoint(matrix, source[vertex]));
    if (!set.colors().empty()) colors.push_back(set.colors()[vertex]);
  }
  std::vector<Segment> segments;
  if (item.kind == Kind::LineSet) {
    for (const Segment& ends : item.lines().segments()) {
      if (isFinite(source[ends[0]]) && isFinite(source[ends[1]])) segments.push_back(ends);
    }
  }
  return {std::move(positions), std::move(segments), std::move(colors)};
}

std::vector<PointProperty> bakeProperties(const DrawItem& item, const Mat4& matrix) {
  if (item.kind != Kind::PointSet || item.points().properties().empty()) return {};
  const Array<Vec3f>& positions = item.points().positions();
  std::vector<std::uint32_t> finite;
  for (std::uint32_t point = 0; point < positions.size(); ++point) {
    if (isFinite(positions[point])) finite.push_back(point);
  }
  std::vector<PointProperty> properties = item.points().properties();
  for (PointProperty& property : properties) {
    if (finite.size() < positions.size()) property = propertyAt(property, finite);
    if (holdsNormals(property) && Mat3(matrix) != Mat3(1)) {
      turnPointNormals(std::get<Array<float>>(property.values).edit(), matrix);
    }
  }
  return properties;
}

}  // namespace coppice::detail
