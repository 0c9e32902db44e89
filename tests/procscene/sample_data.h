#pragma once

#include "coppice/geometry/geometry.h"

#include "support/nodes.h"

namespace coppice::test {

inline Geometry sampleBox() { return runNode<Geometry>("Mesh::Box"); }

/// Has faces, an open and a closed curve, points and instances.
inline Geometry sampleOfEverything() {
  Geometry all = sampleBox();
  all.curves = {.positions = {{0, 0, 0}, {1, 1, 0}, {2, 0, 1}, {0, 0, 0}, {0, 0, 1}, {1, 0, 1}},
                .starts = {0, 3, 6},
                .closed = {0, 1}};
  all.points.positions = {{0, 2, 0}, {1, 2, 0}, {1, 2, 0}};
  all.instances = {.kit = {sampleBox()},
                   .transforms = {{.translation = {3, 0, 0}}, {.scale = {1, 2, -1}}},
                   .picks = {0, 0}};
  return all;
}

inline ImageData sampleRamp(int side = 8) {
  std::vector<float> levels(static_cast<std::size_t>(side) * side);
  for (std::size_t at = 0; at < levels.size(); ++at)
    levels[at] = static_cast<float>(at) / levels.size();
  return {{side, side}, 1, Array<float>(std::move(levels))};
}

}  // namespace coppice::test
