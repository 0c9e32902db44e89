#pragma once

#include "coppice/geometry/mesh_data.h"

namespace coppice {

/// Line segments as a value: cheap to copy, and safe to hand to another thread.
struct LineData {
  Array<Vec3f> positions{};
  Array<Segment> segments{};
  Array<Rgba> colors{};  ///< Empty, or one for each position.

  bool operator==(const LineData&) const = default;
};

struct FloorGridOptions {
  double size = 10;  ///< Of each side.
  int cells = 10;    ///< Along each side.
  Axis up = Axis::Y;
  Rgba color{0.25F, 0.25F, 0.25F, 1};
  Rgba centerColor{0.5F, 0.5F, 0.5F, 1};  ///< Of the lines through the origin, if `cells` is even.
};

/// A square grid centred on the origin. Throws unless `size` is positive and finite, and `cells` is
/// from 1 to 4096.
LineData floorGridLines(const FloorGridOptions& options = {});

/// A mesh's borders, and the edges where its surface turns by `creaseAngle` or more: 0 gives every
/// edge. Vertices at the same position count as one, so each edge comes once and seams do not show.
/// Throws if the mesh is not valid or the angle is negative.
LineData edgeLines(const MeshData& mesh, double creaseAngle = radians(30));

}  // namespace coppice
