#pragma once

#include <cstdint>
#include <optional>

#include "coppice/scene/lidar.h"
#include "coppice/sensors/rays.h"

namespace coppice {

struct ScanOptions {
  /// With the lidar's own seed it chooses this scan's noise, in place of the next in the sequence.
  std::optional<std::uint64_t> seed{};
  bool paths = true;  ///< As in `RayOptions`.
};

/// One element for each beam, row by row. `distance` is the measured range, and the points lie at
/// it. A beam whose return is lost is a miss.
struct LidarScan : RayHits {
  int rows = 0;
  int columns = 0;
  Mat4 worldFromLidar{1};      ///< Rigid: any scale on the lidar's path is left out.
  Array<Vec3f> localPoints{};  ///< In the lidar's own axes. NaN for a miss.
};

/// Casts all the beams of a `Lidar` at once. Throws unless the path leads to one, in a scene.
LidarScan scan(const Path& lidar, const ScanOptions& options = {});

}  // namespace coppice
