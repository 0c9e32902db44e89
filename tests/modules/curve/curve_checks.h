#pragma once

#include "coppice/geometry/geometry.h"

#include "support/expect.h"
#include "support/nodes.h"

namespace coppice::test {

/// The first output of `Curve::type`, which must be valid.
inline Geometry curveNode(const std::string& type, const proc::Inputs& inputs = {}) {
  auto geometry = runNode<Geometry>("Curve::" + type, inputs);
  validate(geometry);
  return geometry;
}

inline Geometry pathThrough(const std::string& points, bool closed = false) {
  return curveNode("Path", {{"points", points}, {"closed", closed}});
}

/// Of all the curves, as seen from above: positive for counter-clockwise.
inline double enclosedArea(const Curves& curves) {
  double area = 0;
  for (std::size_t curve = 0; curve < curves.curveCount(); ++curve) {
    Vec3 from = curves.positions[curves.starts[curve + 1] - 1];
    for (auto point = curves.starts[curve]; point < curves.starts[curve + 1]; ++point) {
      area += glm::cross(from, Vec3(curves.positions[point])).y / 2;
      from = curves.positions[point];
    }
  }
  return area;
}

}  // namespace coppice::test
