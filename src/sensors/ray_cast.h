#pragma once

#include <functional>
#include <optional>

#include "coppice/sensors/rays.h"

#include "core/memory/array_pool.h"
#include "sensors/trace/ray_packet.h"
#include "sensors/trees/mesh_trees.h"

namespace coppice::detail {

/// What a scene keeps from one cast to the next.
struct RayCache {
  static RayCache& of(const Scene& scene);

  MeshTrees trees;
  ArrayPool<double> distance;
  ArrayPool<Vec3> points;
  ArrayPool<Vec3f> normals;
  ArrayPool<std::uint32_t> ids;
  ArrayPool<std::int32_t> triangles;
  ArrayPool<Vec3f> localPoints;
};

struct RayBatch {
  RayVectors origins;
  RayVectors directions;
  std::optional<Mat3> turn{};  ///< Applied to the directions.
  /// May change a packet's hits before they are stored. It is given the index of its first ray,
  /// and how many it has. Many threads call it at once.
  std::function<void(RayPacket& packet, std::size_t first, std::uint32_t count)> measure{};
};

RayHits castBatch(const Scene& scene, const RayBatch& batch, const RayOptions& options);

}  // namespace coppice::detail
