#pragma once

#include <span>

#include "coppice/geometry/geometry.h"

#include "modeling/lsystem/rewriting.h"

namespace coppice::modeling {

/// What symbols without arguments use.
struct TurtleOptions {
  float length = 1;
  float angle = 0.4F;
  float radius = 0.1F;
  float lengthScale = 0.8F;
  float radiusScale = 0.7F;
  Vec3 tropism{0};  ///< Growth turns towards it, by up to its length in radians for each metre.
};

struct GrownPlant {
  /// With `radius` and `rootDistance` on points, and `depth` on curves.
  Curves branches;
  /// With `rotation`, which turns +Y to the `direction` of growth, `scale`, `kind` and `depth`.
  PointCloud leaves;
};

/// The turtle starts at the origin, heading +Y with its back to +Z. Brackets must match. Throws if
/// it leaves the range of floats.
GrownPlant walkTurtle(std::span<const GrownSymbol> word, const TurtleOptions& options);

}  // namespace coppice::modeling
