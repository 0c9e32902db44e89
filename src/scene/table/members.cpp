#include "scene/table/members.h"

#include <algorithm>

#include "scene/graph.h"
#include "scene/loop/graph_changes.h"

namespace coppice::detail {
namespace {

// Without entries, the children are still members.
std::int64_t countedEntries(std::size_t entries) {
  return static_cast<std::int64_t>(std::max<std::size_t>(entries, 1));
}

std::int64_t pathsThrough(const Group* parent) {
  return parent != nullptr ? Access::counter(*parent) * countedEntries(copiesOf(*parent)) : 1;
}

bool isLightCameraOrFog(const Node& node) { return Access::kind(node) >= Kind::Light; }

}  // namespace

void Members::checkRoomFor(const Group& parent, const Node& child) const {
  checkPlacementLimit(placements_ +
                      cappedProduct(pathsThrough(&parent), countPlacements(child, &table_)));
}

void Members::add(const Group* parent, const Node& child) { spread(child, pathsThrough(parent)); }

void Members::remove(const Group* parent, const Node& child) {
  spread(child, -pathsThrough(parent));
}

void Members::resize(const Instances& instances, std::size_t entries) {
  const std::int64_t paths =
      Access::counter(instances) * (countedEntries(entries) - countedEntries(copiesOf(instances)));
  if (paths > 0) {
    std::uint64_t below = 0;
    for (const Edge& edge : edgesOf(instances)) below += countPlacements(*edge.child);
    checkPlacementLimit(placements_ + cappedProduct(paths, below));
  }
  for (const Edge& edge : edgesOf(instances)) spread(*edge.child, paths);
}

void Members::spread(const Node& top, std::int64_t paths) {
  open_.push_back({&top, paths});
  while (!open_.empty()) {
    const Share share = open_.back();
    open_.pop_back();
    std::uint32_t& count = Access::counter(*share.node);
    if (count == 0) join(*share.node);
    count += static_cast<std::uint32_t>(share.paths);
    placements_ += share.paths;
    if (count == 0) leave(*share.node);
    reportNewPaths(*share.node, share.paths);
    const std::int64_t handedDown = share.paths * countedEntries(copiesOf(*share.node));
    for (const Edge& edge : edgesOf(*share.node)) open_.push_back({edge.child.get(), handedDown});
  }
}

void Members::join(const Node& node) {
  Access::table(node) = &table_;
  if (isLightCameraOrFog(node)) lightsCamerasAndFog_.insert(&node);
}

void Members::leave(const Node& node) {
  Access::table(node) = nullptr;
  if (isLightCameraOrFog(node)) lightsCamerasAndFog_.erase(&node);
  if (!Access::has(node, Flag::HasPendingChild)) return;
  Access::set(node, Flag::HasPendingChild, false);
  for (const Edge& edge : edgesOf(node)) pending_.cancel(linkOf(*edge.child, edge.slot));
}

}  // namespace coppice::detail
