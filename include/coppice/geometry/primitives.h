#pragma once

#include "coppice/geometry/mesh_data.h"

// Simple shapes, with normals and `uv0`. Unless a shape says otherwise, it is closed, `solid` and
// centred on the origin, with its axis along Y. Each throws if a size is not positive and finite,
// or if a count is above 4096 or too small to make the shape.
namespace coppice {

struct SphereOptions {
  double radius = 1;
  int segments = 48;  ///< Around the axis.
  int rings = 24;     ///< From pole to pole.
};

struct CylinderOptions {
  double radius = 1;
  double height = 2;
  int segments = 48;
  bool capped = true;  ///< Otherwise it is an open tube, and not `solid`.
};

struct ConeOptions {
  double radius = 1;
  double height = 2;
  int segments = 48;
  bool capped = true;  ///< Otherwise it has no base, and is not `solid`.
};

struct CapsuleOptions {
  double radius = 0.5;
  double height = 1;  ///< Of the straight part, to which each end adds `radius`. It may be 0.
  int segments = 48;
  int rings = 12;  ///< On each end.
};

struct TorusOptions {
  double radius = 1;         ///< From the axis to the middle of the tube.
  double tubeRadius = 0.25;  ///< Less than `radius`.
  int segments = 48;
  int tubeSegments = 24;
};

struct PlaneOptions {
  /// To the right and upwards as seen from the front: along −Z and Y if it faces X, along X and −Z
  /// if it faces Y, and along X and Y if it faces Z.
  Vec2 size{1};
  Axis facing = Axis::Y;
  int columns = 1;
  int rows = 1;
};

/// The head and the shaft are fractions of `length`, so that an arrow keeps its proportions.
struct ArrowOptions {
  double length = 1;
  double shaftRadius = 0.02;
  double headRadius = 0.06;  ///< More than `shaftRadius`.
  double headLength = 0.2;   ///< Less than 1.
  int segments = 24;
};

/// Each face shows the whole texture.
MeshData boxMesh(const Vec3& size = {1, 1, 1});

MeshData sphereMesh(const SphereOptions& options = {});
MeshData cylinderMesh(const CylinderOptions& options = {});

/// Its tip points along +Y.
MeshData coneMesh(const ConeOptions& options = {});

MeshData capsuleMesh(const CapsuleOptions& options = {});
MeshData torusMesh(const TorusOptions& options = {});

/// A rectangle, seen from both sides.
MeshData planeMesh(const PlaneOptions& options = {});

/// An arrow from the origin along +Y.
MeshData arrowMesh(const ArrowOptions& options = {});

/// Arrows from the origin along X, Y and Z, with red, green and blue vertex colours.
MeshData axesMesh(const ArrowOptions& options = {});

}  // namespace coppice
