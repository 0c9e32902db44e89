#include "sensors/trees/mesh_trees.h"

#include <algorithm>
#include <unordered_set>

#include "scene/nodes/revisions.h"

namespace coppice::detail {
namespace {

std::vector<Vec3> positionsOfTree(const TreeSource& source) {
  const Array<Vec3f>& rest = source.item->mesh().data().positions;
  std::vector<Vec3> positions = source.item->pose != nullptr
                                    ? source.item->pose->positions()
                                    : std::vector<Vec3>(rest.begin(), rest.end());
  if (source.flatRow == none) return positions;
  for (Vec3& position : positions) position = source.axes * position;
  return positions;
}

}  // namespace

TreeSource TreeSource::of(const PlacementTable& table, std::uint32_t row) {
  constexpr double greatestStretch = 1e12;
  const DrawItem& item = table.batches()[batchOf(table.store().rows[row].key)].key.item;
  const Mat3 axes(table.store().packed[row].worldFromLocal());
  const Mat3 inverse = glm::inverse(axes);
  const Vec3 stretch = glm::abs(inverse[0]) + glm::abs(inverse[1]) + glm::abs(inverse[2]);
  const bool isFlat = !(stretch.x + stretch.y + stretch.z < greatestStretch);
  return {.item = &item,
          .owner = item.pose != nullptr ? &item.pose->shape() : item.geometry,
          .version = item.pose != nullptr ? item.pose->state().version : revisionOf(item.mesh()),
          .flatRow = isFlat ? row : none,
          .axes = isFlat ? axes : Mat3(1),
          .treeFromWorld = isFlat ? Mat3(1) : inverse};
}

const MeshTree* MeshTrees::find(const TreeSource& source) const {
  const auto owner = owners_.find(source.owner);
  if (owner == owners_.end()) return nullptr;
  const Entry* entry = &owner->second.shared;
  if (source.flatRow != none) {
    const auto flat = owner->second.flat.find(source.flatRow);
    if (flat == owner->second.flat.end() || flat->second.axes != source.axes) return nullptr;
    entry = &flat->second;
  }
  return entry->version == source.version ? &entry->tree : nullptr;
}

void MeshTrees::prepare(const PlacementTable& table, std::span<const std::uint32_t> rows) {
  std::vector<std::pair<Entry*, TreeSource>> due;
  std::unordered_set<const Entry*> listed;
  for (const std::uint32_t row : rows) {
    const TreeSource source = TreeSource::of(table, row);
    Trees& trees = owners_[source.owner];
    trees.owner = source.owner->weak_from_this();
    Entry& entry = source.flatRow == none ? trees.shared : trees.flat[row];
    if (listed.insert(&entry).second) due.emplace_back(&entry, source);
  }
  builds_ += due.size();
  runEmbreeBuilds(due.size(), [&](std::size_t index) {
    const auto& [entry, source] = due[index];
    entry->version.reset();
    entry->tree.assign(
        positionsOfTree(source), source.item->mesh().data().triangles,
        source.item->pose != nullptr ? MeshTree::Change::Deformation : MeshTree::Change::Any);
    entry->axes = source.axes;
    entry->version = source.version;
  });
}

}  // namespace coppice::detail
