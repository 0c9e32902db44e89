#include "geometry/assembly/item_catalog.h"

#include <algorithm>

#include "geometry/numbering.h"

namespace coppice::detail {

std::uint32_t ItemCatalog::add(const Geometry& item) {
  const Array<Vec3f>& positions = item.surface.positions;
  const auto [x, y, z] = keyOf(positions.empty() ? Vec3f(0) : positions[positions.size() / 2]);
  const auto count = [](const auto& array) { return static_cast<std::uint32_t>(array.size()); };
  std::vector<std::uint32_t>& candidates = alike_[{
      item.name,
      {x, y, z, count(positions), count(item.curves.positions), count(item.instances.picks)}}];
  for (const std::uint32_t candidate : candidates) {
    if (sameItem(items_[candidate], item)) return candidate;
  }
  // Or thousands of items that differ in little would each be compared with all the others.
  constexpr std::size_t maxCandidates = 16;
  if (candidates.size() < maxCandidates) candidates.push_back(count(items_));
  items_.push_back(item);
  return count(items_) - 1;
}

bool ItemCatalog::sameItem(const Geometry& first, const Geometry& second) {
  const InstanceSet& a = first.instances;
  const InstanceSet& b = second.instances;
  return first.name == second.name && first.origin == second.origin &&
         a.transforms == b.transforms && a.picks == b.picks && a.attributes == b.attributes &&
         a.levelSizes == b.levelSizes && first.surface == second.surface &&
         first.curves == second.curves && first.points == second.points &&
         first.lights == second.lights && first.settings == second.settings &&
         sameKit(a.kit, b.kit);
}

// `==` would follow every path to a kit that is shared.
bool ItemCatalog::sameKit(const Array<Geometry>& first, const Array<Geometry>& second) {
  if (first.data() == second.data() || equalKits_.contains({first.data(), second.data()})) {
    return true;
  }
  const bool same = std::ranges::equal(
      first, second, [this](const Geometry& a, const Geometry& b) { return sameItem(a, b); });
  if (same) equalKits_.emplace(first.data(), second.data());
  return same;
}

}  // namespace coppice::detail
