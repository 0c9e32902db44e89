#pragma once

#include "coppice/geometry/mesh_data.h"

namespace coppice::detail::mjcf {

/// How an image lies on a shape.
enum class Mapping {
  Flat,
  SameOnEachSide,  ///< Projected from the shape's centre onto each side of a cube.
  SixSides,        ///< The same, from an image with +X, −X, +Y, −Y, +Z and −Z one below another.
};

inline constexpr int cubeSides = 6;

/// The directions of a side's right, down and centre, as in OpenGL.
Mat3 axesOfSide(int side);

/// The mesh with texture coordinates on a cube, cut where the cube's sides meet. The rays from the
/// origin go through its vertices times `stretch`. With `SixSides`, each is `sideWidth` pixels
/// wide.
MeshData withCubeMapping(const MeshData& mesh, const Vec3& stretch, Mapping mapping, int sideWidth);

}  // namespace coppice::detail::mjcf
