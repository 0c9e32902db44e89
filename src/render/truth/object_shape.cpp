#include "render/truth/object_shape.h"

#include "scene/query/item_walk.h"

namespace coppice::detail::render {
namespace {

/// It keeps the z axis, and then y. So a mirror counts as a negative x scale, as in `toTrs`.
Mat4 rigidPartOf(const Mat4& affine) {
  const Mat3 axes(affine);
  Vec3 z = axes[2] != Vec3(0) ? axes[2] : glm::cross(axes[0], axes[1]);
  if (z == Vec3(0)) z.z = 1;
  const Vec3 y = axes[1] != Vec3(0) ? axes[1] : glm::cross(z, axes[0]);
  return lookAlong(Vec3(affine[3]), -z, y);
}

/// What `rigidPartOf` leaves, without the rounding that would make one shape differ by its pose.
Mat4 stretchOf(const Mat4& affine, const Mat4& rigid) {
  Mat3 stretch = glm::transpose(Mat3(rigid)) * Mat3(affine);
  for (int column = 0; column < 3; ++column) {
    const double length = glm::length(stretch[column]);
    for (int row = 0; row < 3; ++row) {
      double& term = stretch[column][row];
      if (std::abs(term - std::round(term)) < 1e-12 * length) term = std::round(term) + 0.0;
    }
  }
  return Mat4(stretch);
}

/// Whether the box around a transformed box is as tight as that box was.
bool keepsBoxesTight(const Mat4& affine) {
  for (int row = 0; row < 3; ++row) {
    const Vec3 terms = glm::abs(Vec3(affine[0][row], affine[1][row], affine[2][row]));
    if (terms.x + terms.y + terms.z > std::max({terms.x, terms.y, terms.z}) * (1 + 1e-12))
      return false;
  }
  return true;
}

void addItem(ObjectLabel& label, const DrawItem& item, const Mat4& objectFromItem) {
  if (item.bounds().empty() || item.isScreenLabel() || Mat3(objectFromItem) == Mat3(0)) return;
  if (item.pose != nullptr) {
    const Pose::State& state = item.pose->state();
    const Vec3 flip(state.mirrored ? -1 : 1, 1, 1);  // Keeps the fronts counter-clockwise.
    std::vector<Vec3f> positions;
    for (const Vec3& position : item.pose->positions()) positions.emplace_back(position * flip);
    const ObjectMesh& posed =
        label.meshes.emplace_back(ObjectMesh{{std::move(positions), item.mesh().data().triangles},
                                             objectFromItem * toMatrix({.scale = flip})});
    for (const Triangle& triangle : posed.mesh.triangles) {
      for (const std::uint32_t vertex : triangle) {
        label.bounds.extend(transformPoint(posed.objectFromMesh, posed.mesh.positions[vertex]));
      }
    }
    return;
  }
  if (item.kind == Kind::Shape) label.meshes.push_back({item.mesh().data(), objectFromItem});
  Box grown = label.bounds;
  grown.extend(item.bounds().transformed(objectFromItem));
  if (keepsBoxesTight(objectFromItem)) {
    label.bounds = grown;
  } else if (grown != label.bounds) {
    extendByVertices(label.bounds, item, objectFromItem);
  }
}

}  // namespace

void describeShape(ObjectLabel& label, const View& view) {
  const Mat4 worldFromNode = worldTransform(label.path);
  label.worldFromObject = rigidPartOf(worldFromNode);
  Mat4 relativeFromObject = label.worldFromObject;
  relativeFromObject[3] -= Vec4(Vec3(view.worldFromCamera[3]), 0);
  label.cameraFromObject = toMatrix({.scale = {1, -1, -1}}) *
                           Mat4(glm::transpose(Mat3(view.worldFromCamera))) * relativeFromObject;

  const Node& top = *label.path.node();
  std::vector<std::pair<const Node*, Layers>> above{{&top, view.layers}};
  for (const auto& step : stepsOf(label.path)) above[0].second &= step.node->layers();
  const auto admits = [&](const Node& parent, std::size_t index, const Mat4& matrix) {
    const Node& child = *edgesOf(parent)[index].child;
    while (above.back().first != &parent) above.pop_back();
    above.emplace_back(&child, above.back().second & child.layers());
    return above.back().second != 0 && child.classId() == 0 && isInWorld(parent, index, matrix) &&
           isOnFinestLevel(parent, index, matrix);
  };
  forEachItem(top, stretchOf(worldFromNode, label.worldFromObject), admits,
              [&](const DrawItem& item, const Mat4& matrix) { addItem(label, item, matrix); });
}

}  // namespace coppice::detail::render
