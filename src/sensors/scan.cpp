#include "coppice/sensors/scan.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "core/math/finite.h"
#include "core/math/gaussian.h"
#include "core/math/random.h"
#include "scene/graph/object_state.h"
#include "sensors/ray_cast.h"

namespace coppice {
namespace detail {
namespace {

/// Each beam's noise follows from the seed and its number alone, whichever thread has it.
class RangeNoise {
 public:
  RangeNoise(const Lidar& lidar, std::uint64_t seed)
      : lidar_(lidar), dropoutSeed_(streamOf(seed, 0)), rangeSeed_(streamOf(seed, 1)) {}

  void apply(RayPacket& packet, std::uint32_t lane, std::uint32_t beam) const {
    if (lidar_.dropout() > 0 && unitFloat(randomBits(dropoutSeed_, beam)) < lidar_.dropout()) {
      packet.row[lane] = none;
    } else if (lidar_.rangeSigma() > 0) {
      const double error = lidar_.rangeSigma() * gaussianOf(randomBits(rangeSeed_, beam));
      packet.distance[lane] =
          std::clamp(packet.distance[lane] + error, lidar_.minRange(), lidar_.maxRange());
    }
  }

 private:
  static std::uint32_t streamOf(std::uint64_t seed, std::uint32_t stream) {
    return randomBits(static_cast<std::uint32_t>(seed), seed >> 32, stream);
  }

  const Lidar& lidar_;
  std::uint32_t dropoutSeed_;
  std::uint32_t rangeSeed_;
};

/// Lidars that are given one frame's seed still differ by their own.
std::uint64_t scanSeedOf(const Lidar& lidar, std::uint64_t given) {
  return mixWord(mixWord(given) + lidar.seed());
}

Mat4 rigidPoseOfLidar(const Path& path) {
  const Mat4 placed = worldTransform(path);
  const Vec3 forward = glm::normalize(Vec3(placed[0]));
  const Vec3 left = glm::normalize(glm::cross(Vec3(placed[2]), forward));
  const Mat4 pose(Vec4(forward, 0), Vec4(left, 0), Vec4(glm::cross(forward, left), 0), placed[3]);
  if (isFinite(pose)) return pose;
  throw UsageError(describe(*path.node()) + " cannot scan: a scale of zero leaves it no direction");
}

Lidar& scanningLidarAt(const Path& path) {
  auto* lidar = dynamic_cast<Lidar*>(path.node().get());
  if (lidar == nullptr) throw UsageError(describe(*path.node()) + " is not a lidar");
  if (lidar->scene() == nullptr) {
    throw UsageError(describe(*lidar) + " cannot scan: it is not in a scene");
  }
  if (lidar->minRange() > lidar->maxRange()) {
    throw UsageError(fmt::format("{} cannot scan: its minimum range, {}, is above its maximum, {}",
                                 describe(*lidar), lidar->minRange(), lidar->maxRange()));
  }
  return *lidar;
}

}  // namespace
}  // namespace detail

LidarScan scan(const Path& lidar, const ScanOptions& options) {
  Lidar& node = detail::scanningLidarAt(lidar);
  const Scene& scene = *node.scene();
  LidarScan result{.rows = node.pattern().rows,
                   .columns = node.pattern().columns,
                   .worldFromLidar = detail::rigidPoseOfLidar(lidar)};
  const std::span<const Vec3> beams = node.beams();
  const std::span<Vec3f> local =
      detail::RayCache::of(scene).localPoints.acquire(result.localPoints, beams.size());
  const detail::RangeNoise noise(
      node, options.seed ? detail::scanSeedOf(node, *options.seed) : node.takeScanSeed());
  const bool isNoisy = node.dropout() > 0 || node.rangeSigma() > 0;

  const auto measure = [&](detail::RayPacket& packet, std::size_t first, std::uint32_t count) {
    for (std::uint32_t lane = 0; isNoisy && lane < count; ++lane) {
      if (packet.row[lane] != detail::none) noise.apply(packet, lane, first + lane);
    }
    for (std::uint32_t lane = 0; lane < count; ++lane) {
      const double range = packet.row[lane] != detail::none
                               ? packet.distance[lane]
                               : std::numeric_limits<double>::quiet_NaN();
      local[first + lane] = beams[first + lane] * range;
    }
  };
  static_cast<RayHits&>(result) = detail::castBatch(
      scene, {Vec3(result.worldFromLidar[3]), beams, Mat3(result.worldFromLidar), measure},
      {.layers = node.seenLayers(),
       .minDistance = node.minRange(),
       .maxDistance = node.maxRange(),
       .paths = options.paths});
  return result;
}

}  // namespace coppice
