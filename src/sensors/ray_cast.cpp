// Trees are made only for the meshes that rays come near. A packet that meets a mesh without one is
// put off. All such trees are then built together, and those packets traced again. So no thread
// waits on a lock, and a pose that no ray reaches is never refitted.

#include "sensors/ray_cast.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "coppice/core/parallel.h"

#include "core/math/finite.h"
#include "scene/frame/scene_state.h"
#include "sensors/hit_writer.h"
#include "sensors/trace/tracer.h"

namespace coppice {
namespace detail {
namespace {

constexpr std::size_t packetsPerShare = 32;

/// The packets that one thread takes at a time.
struct RayShare {
  Lanes duePackets = (Lanes{1} << packetsPerShare) - 1;
  std::vector<std::uint32_t> lackingTrees;
  HitRows hitRows;
};

std::size_t rayCountOf(const RayBatch& batch) {
  const std::size_t origins = batch.origins.size();
  const std::size_t directions = batch.directions.size();
  if (origins == directions || directions == 1) return origins;
  if (origins == 1) return directions;
  throw UsageError(
      fmt::format("there are {} origins but {} directions: give as many of each, or a single one",
                  origins, directions));
}

void checkRayOptions(const RayOptions& options) {
  if (options.minDistance >= 0 && isFinite(options.minDistance) &&
      options.maxDistance >= options.minDistance) {
    return;
  }
  throw UsageError(fmt::format(
      "the minimum distance must be from 0 up to the maximum distance, but they are {} and {}",
      options.minDistance, options.maxDistance));
}

/// As `raysThrough` gives outside a lens's image circle.
bool standsForNoRay(const Vec3& direction) { return glm::all(glm::isnan(direction)); }

/// Names the first, whichever a thread has met.
void throwForBadRay(const RayBatch& batch, std::size_t end) {
  for (std::size_t ray = 0; ray < end; ++ray) {
    const char* cause = !isFinite(batch.origins[ray])           ? "its origin is not finite"
                        : standsForNoRay(batch.directions[ray]) ? nullptr
                        : !isFinite(batch.directions[ray])      ? "its direction is not finite"
                        : batch.directions[ray] == Vec3(0)      ? "its direction is zero"
                                                                : nullptr;
    if (cause != nullptr) throw UsageError({.place = fmt::format("ray {}", ray)}, cause);
  }
}

/// Lanes past `count` repeat the last. `turn` may be null.
void loadVectors(const RayVectors& vectors, const Mat3* turn, std::size_t first,
                 std::uint32_t count, RayPacket::Columns<double>& columns) {
  if (vectors.size() == 1 && turn == nullptr) {
    const Vec3 vector = vectors[0];
    for (int axis = 0; axis < 3; ++axis) columns[axis].fill(vector[axis]);
  } else if (count == RayPacket::size && vectors.doubles().size() > 1) {
    loadColumns(&vectors.doubles()[first], turn, columns);
  } else {
    std::array<Vec3, RayPacket::size> copies;
    for (std::uint32_t lane = 0; lane < RayPacket::size; ++lane) {
      copies[lane] = vectors[first + std::min(lane, count - 1)];
    }
    loadColumns(copies.data(), turn, columns);
  }
}

/// Returns the rays to trace. The others stay misses.
Lanes loadPacket(const RayBatch& batch, const CastSetting& setting, std::size_t first,
                 std::uint32_t count, RayPacket& packet) {
  const auto prepare = [&] {
    return prepareRays(packet, setting.table.index().origin(), setting.options.maxDistance);
  };
  loadVectors(batch.origins, nullptr, first, count, packet.origin);
  loadVectors(batch.directions, batch.turn ? &*batch.turn : nullptr, first, count,
              packet.direction);
  Lanes rays = ~Lanes{0} >> (RayPacket::size - count);
  if (prepare()) return rays;

  // Unless a ray is bad, a direction is only missing, very long or very short.
  for (std::uint32_t lane = 0; lane < RayPacket::size; ++lane) {
    Vec3 direction = batch.directions[first + std::min(lane, count - 1)];
    if (standsForNoRay(direction)) {
      rays &= ~(Lanes{1} << lane);
      direction = Vec3(1);
    }
    const Vec3 sides = glm::abs(direction);
    RayPacket::set(packet.direction, lane, direction / std::max({sides.x, sides.y, sides.z}));
  }
  if (!prepare()) throwForBadRay(batch, first + count);
  return rays;
}

void traceShare(const RayBatch& batch, const CastSetting& setting, const HitWriter& writer,
                std::size_t firstOfShare, RayShare& share) {
  if (share.duePackets == 0) return;
  Tracer tracer(setting, share.lackingTrees);
  RayPacket packet{};
  forEachLane(std::exchange(share.duePackets, 0), [&](std::uint32_t number) {
    const std::size_t first = firstOfShare + number * RayPacket::size;
    if (first >= writer.size()) return;
    const auto count =
        static_cast<std::uint32_t>(std::min<std::size_t>(writer.size() - first, RayPacket::size));
    if (!tracer.trace(packet, loadPacket(batch, setting, first, count, packet))) {
      share.duePackets |= Lanes{1} << number;
      return;
    }
    if (batch.measure) batch.measure(packet, first, count);
    writer.write(packet, first, count, share.hitRows);
  });
}

}  // namespace

RayCache& RayCache::of(const Scene& scene) {
  std::shared_ptr<RayCache>& cache = SceneState::of(scene).rayCache;
  if (!cache) cache = std::make_shared<RayCache>();
  return *cache;
}

RayHits castBatch(const Scene& scene, const RayBatch& batch, const RayOptions& options) {
  constexpr std::size_t raysPerShare = packetsPerShare * RayPacket::size;
  const std::size_t count = rayCountOf(batch);
  checkRayOptions(options);
  RayCache& cache = RayCache::of(scene);
  const CastSetting setting{currentTable(scene), cache.trees, options};
  cache.trees.freeOrphans();

  RayHits hits;
  const HitWriter writer(setting.table, cache, count, hits);
  std::vector<RayShare> shares((count + raysPerShare - 1) / raysPerShare);
  for (std::vector<std::uint32_t> lacking;; lacking.clear()) {
    parallelFor(count, raysPerShare, [&](std::size_t first, std::size_t /*end*/) {
      traceShare(batch, setting, writer, first, shares[first / raysPerShare]);
    });
    for (RayShare& share : shares) {
      lacking.insert(lacking.end(), share.lackingTrees.begin(), share.lackingTrees.end());
      share.lackingTrees.clear();
    }
    if (lacking.empty()) break;
    cache.trees.prepare(setting.table, lacking);
  }
  if (!options.paths) return hits;
  std::vector<std::uint32_t> rows;
  for (const RayShare& share : shares) {
    rows.insert(rows.end(), share.hitRows.rows().begin(), share.hitRows.rows().end());
  }
  hits.paths = writer.pathsOf(std::move(rows));
  return hits;
}

}  // namespace detail

RayHits castRays(const Scene& scene, const RayVectors& origins, const RayVectors& directions,
                 const RayOptions& options) {
  return detail::castBatch(scene, {origins, directions}, options);
}

}  // namespace coppice
