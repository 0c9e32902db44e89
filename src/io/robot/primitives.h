#pragma once

#include <optional>
#include <vector>

#include "coppice/geometry/image_data.h"
#include "coppice/geometry/mesh_data.h"

#include "io/robot/robot_file.h"

/// The simple shapes of robots. They are centred, with their axes along Z.
namespace coppice::detail {

enum class RobotPrimitive { Box, Plane, Ellipsoid, Cylinder, Cone, Capsule };

/// A primitive, as a mesh that many can share and a scale.
struct ScaledPrimitive {
  RobotPrimitive kind = RobotPrimitive::Box;
  Vec3 meshSize{1};
  Vec3 scale{1};

  MeshData mesh(RobotElement element) const;
};

/// `size` is the sides of a box or a plane, and otherwise two radii and the length, or three radii.
/// Gives nothing if the shape has no size, and fails if that is negative or absurd.
std::optional<ScaledPrimitive> scaledPrimitive(RobotPrimitive kind, const Vec3& size,
                                               RobotElement element);

/// A grid of heights, in rows from +Y to −Y.
struct HeightGrid {
  Size size{};
  std::vector<float> heights{};
};

/// The first channel of an image, from 0 to 1.
HeightGrid heightGridOf(const ImageData& image, RobotElement element);

/// `size` is its extent along X and Y, and the factor of its heights. With a `depth`, it gets walls
/// and a bottom that far below 0.
MeshData heightFieldMesh(const HeightGrid& grid, const Vec3& size, std::optional<double> depth,
                         RobotElement element);

}  // namespace coppice::detail
