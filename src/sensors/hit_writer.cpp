#include "sensors/hit_writer.h"

#include <algorithm>

#include "scene/query/paths.h"
#include "sensors/trace/ray_kernels.h"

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
  if (count == RayPacket::size) {
    storeHits(packet, {&distance_[first], &points_[first], &normals_[first], &triangles_[first]});
  } else {
    RayPacket::Column<double> distance;
    RayPacket::Column<Vec3> points;
    RayPacket::Column<Vec3f> normals;
    RayPacket::Column<std::int32_t> triangles;
    storeHits(packet, {distance.data(), points.data(), normals.data(), triangles.data()});
    std::copy_n(distance.begin(), count, &distance_[first]);
    std::copy_n(points.begin(), count, &points_[first]);
    std::copy_n(normals.begin(), count, &normals_[first]);
    std::copy_n(triangles.begin(), count, &triangles_[first]);
  }
  for (std::uint32_t lane = 0; lane < count;) {
    const std::uint32_t row = packet.row[lane];
    const auto run = std::min<std::uint32_t>(std::countr_one(lanesEqualTo(packet.row, row) >> lane),
                                             count - lane);
    std::fill_n(&ids_[first + lane], run, row != none ? idOf(row) : 0);
    if (row != none) rows.add(row);
    lane += run;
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
