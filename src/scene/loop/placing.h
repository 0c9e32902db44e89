#pragma once

#include <cstddef>
#include <optional>

#include "coppice/scene/transform.h"

/// Where a node is, without making a `Path`: controllers ask this every frame.
namespace coppice::detail {

/// `preferred` if that is a parent of the node in its scene, or else the first that is, or null.
const Node* parentInScene(const Node& node, const Node* preferred = nullptr);

/// From a child's parent space, at that entry or the nearest there is, to its parent's parent
/// space.
Mat4 matrixThrough(const Node& parent, std::size_t entry);

/// For the node's first placement in its scene.
Mat4 worldFromParent(const Node& node);
/// Nothing if a zero scale flattens the parent.
std::optional<Mat4> parentFromWorld(const Node& node);

/// The rotation whose −Z runs along `direction`, or nothing if that is zero.
std::optional<Quat> rotationAlong(const Vec3& direction, const Vec3& up);

}  // namespace coppice::detail
