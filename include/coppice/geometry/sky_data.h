#pragma once

#include "coppice/core/math.h"

namespace coppice {

/// A physical sky, with its sun, its clouds and its haze.
struct SkyData {
  /// About the up axis, clockwise from above. 0 lies along −Z, or along −X when Z is up.
  float sunAzimuth = -2.2F;
  float sunElevation = 0.7F;  ///< Above the horizon, from −π/2 to π/2.
  float turbidity = 2;        ///< From 1, for pure air, to 10, for a milky sky.
  Color groundAlbedo{0.2F};   ///< Of the land all around, which lights things from below.
  /// The distance at which haze leaves 1/e of a surface's own light. 0 means no haze.
  float hazeDistance = 0;
  float cloudCover = 0;  ///< From 0, for none, to 1.
  int cloudSeed = 0;
  float intensity = 1;   ///< Scales the sky and the sun.
  bool backdrop = true;  ///< Whether it shows behind the scene.

  bool operator==(const SkyData&) const = default;
};

/// Throws if a value is out of its range.
void validate(const SkyData& sky);

}  // namespace coppice
