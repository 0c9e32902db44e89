#pragma once

#include "coppice/scene/custom_node.h"
#include "coppice/scene/label.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/vertex_sets.h"

#include "scene/access.h"
#include "scene/animation/pose.h"

namespace coppice::detail {

/// What a drawable, or one item of a custom node, draws.
struct Piece {
  Kind kind = Kind::Shape;
  /// The mesh of a shape or an item, which may be null; otherwise the drawable itself.
  const Object* geometry = nullptr;
  const Material* material = nullptr;
  const Pose* pose = nullptr;  ///< Null unless it deforms the mesh.

  static Piece of(const Drawable& drawable) {
    const Kind kind = Access::kind(drawable);
    if (kind == Kind::Shape) {
      const auto& shape = static_cast<const Shape&>(drawable);
      return {kind, Access::mesh(shape), Access::material(shape), poseOf(shape)};
    }
    if (isLabel(drawable)) return {kind, &drawable};
    return {kind, &drawable, Access::material(static_cast<const VertexSet&>(drawable))};
  }

  static Piece of(const CustomNode& node, std::size_t item) {
    const auto& held = Access::items(node)[item];
    return {Kind::Shape, held.mesh.get(), held.material.get()};
  }

  const Mesh& mesh() const { return *static_cast<const Mesh*>(geometry); }
  const LineSet& lines() const { return *static_cast<const LineSet*>(geometry); }
  const PointSet& points() const { return *static_cast<const PointSet*>(geometry); }
  const Label& label() const { return *static_cast<const Label*>(geometry); }

  /// Empty if there is nothing to draw.
  Box bounds() const {
    if (geometry == nullptr) return {};
    if (pose != nullptr) return pose->state().bounds;
    return kind == Kind::Shape ? mesh().bounds() : static_cast<const Drawable*>(geometry)->bounds();
  }

  bool isScreenLabel() const {
    return (kind == Kind::Text || kind == Kind::Sprite) &&
           label().style().space == LabelSpace::Screen;
  }

  /// How many pixels a line or a point is drawn beyond its place.
  float pixelRadius() const {
    if (kind == Kind::LineSet) return lines().width() / 2;
    return kind == Kind::PointSet ? points().pointSize() / 2 : 0;
  }

  bool operator==(const Piece&) const = default;
};

}  // namespace coppice::detail
