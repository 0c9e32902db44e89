#include "sensors/hit_writer.h"

#include <algorithm>
#include <limits>

#include "scene/query/paths.h"

namespace coppice::detail {

HitWriter::HitWriter(const PlacementTable& table, RayCache& cache, std::size_t count, RayHits& hits)
    : table_(table),
      distance_(cache.distance.acquire(hits.distance, count)),
      points_(cache.points.acquire(hits.points, count)),
      normals_(cache.normals.acquire(hits.normals, count)),
      ids_(cache.ids.acquire(hits.ids, count)),
      triangles_(cache.triangles.acquire(hits.triangles, count)) {}

// As a frame numbers them.
std::uint32_t HitWriter::idOf(std::uint32_t row) const {
  const std::uint32_t fixed = table_.store().packed[row].fixedId;
  return fixed != 0 ? fixed : table_.lists().greatestFixedId() + 1 + row;
}

void HitWriter::write(const RayPacket& packet, std::size_t first, std::uint32_t count,
                      HitRows& rows) const {
  double* const distance = &distance_[first];
  Vec3* const points = &points_[first];
  Vec3f* const normals = &normals_[first];
  std::uint32_t* const ids = &ids_[first];
  std::int32_t* const triangles = &triangles_[first];
  std::uint32_t row = none;
  std::uint32_t id = 0;
  for (std::uint32_t lane = 0; lane < count; ++lane) {
    if (packet.row[lane] == none) {
      distance[lane] = std::numeric_limits<double>::infinity();
      points[lane] = Vec3(std::numeric_limits<double>::quiet_NaN());
      normals[lane] = Vec3f(0);
      ids[lane] = 0;
      triangles[lane] = -1;
      continue;
    }
    if (packet.row[lane] != row) {
      row = packet.row[lane];
      id = idOf(row);
      rows.add(row);
    }
    distance[lane] = packet.distance[lane];
    points[lane] = RayPacket::at(packet.origin, lane) +
                   RayPacket::at(packet.direction, lane) * packet.distance[lane];
    normals[lane] = packet.normal[lane];
    ids[lane] = id;
    triangles[lane] = static_cast<std::int32_t>(packet.triangle[lane]);
  }
}

std::map<std::uint32_t, Path> HitWriter::pathsOf(std::vector<std::uint32_t> rows) const {
  std::ranges::sort(rows);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  std::map<std::uint32_t, Path> paths;
  for (const std::uint32_t row : rows) {
    Path& path = paths.try_emplace(paths.end(), idOf(row))->second;
    if (!path.empty()) continue;
    path = table_.pathOf(row);
    const std::uint32_t fixed = table_.store().packed[row].fixedId;
    while (fixed != 0 && path.node()->fixedId() != fixed) stepsOf(path).pop_back();
  }
  return paths;
}

}  // namespace coppice::detail
