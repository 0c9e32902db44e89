#include "io/points/cloud.h"

#include <atomic>

#include "io/common/number_arrays.h"
#include "io/mesh/attributes.h"

namespace coppice::detail {
namespace {

bool areAllFinite(std::span<const Vec3f> positions) {
  std::atomic<bool> all = true;
  parallelFor(positions.size(), 4 * elementGrain, [&](std::size_t begin, std::size_t end) {
    bool finite = true;
    for (const Vec3f& point : positions.subspan(begin, end - begin)) finite &= isFinite(point);
    if (!finite) all = false;
  });
  return all;
}

/// Organised scans keep a place for each pixel, also where they saw nothing.
void keepFinitePoints(Cloud& cloud) {
  const std::vector<std::uint32_t> kept =
      indicesWhere(tabulate(cloud.positions.size(), [&](std::size_t point) {
        return static_cast<std::uint8_t>(isFinite(cloud.positions[point]));
      }));
  cloud.positions = gather(cloud.positions, kept);
  if (!cloud.colors.empty()) cloud.colors = gather(cloud.colors, kept);
  for (PointProperty& property : cloud.properties) property = propertyAt(property, kept);
}

}  // namespace

std::shared_ptr<PointSet> makePointSet(Cloud cloud) {
  if (!areAllFinite(cloud.positions)) keepFinitePoints(cloud);
  DistinctNames names;
  for (PointProperty& property : cloud.properties) property.name = names.take(property.name);
  auto points = make<PointSet>(std::move(cloud.positions), std::move(cloud.colors));
  points->setProperties(std::move(cloud.properties));
  return points;
}

std::string DistinctNames::take(const std::string& name) {
  const auto [entry, isNew] = taken_.try_emplace(name, 1);
  if (isNew) return name;
  for (;;) {
    std::string numbered = name + '_' + std::to_string(++entry->second);
    if (taken_.try_emplace(numbered, 1).second) return numbered;
  }
}

}  // namespace coppice::detail
