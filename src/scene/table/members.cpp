#include "scene/table/members.h"

#include <algorithm>

#include "scene/nodes/placements.h"

namespace coppice::detail {
namespace {

// Without entries, the children are still members.
std::int64_t countedEntries(std::size_t entries) {
  return static_cast<std::int64_t>(std::max<std::size_t>(entries, 1));
}

std::int64_t pathsThrough(const Group* parent) {
  return parent != nullptr ? pathCountOf(*parent) * countedEntries(copiesOf(*parent)) : 1;
}

bool isLightOrSetting(const Node& node) { return kindOf(node) >= Kind::Light; }

}  // namespace

void Members::checkRoomFor(const Group& parent, const Node& child) const {
  checkPlacementLimit(placements_ +
                      cappedProduct(pathsThrough(&parent), countPlacements(child, &table_)));
}

void Members::add(const Group* parent, const Node& child) { spread(child, pathsThrough(parent)); }

void Members::remove(const Group* parent, const Node& child) {
  spread(child, -pathsThrough(parent));
}

void Members::resize(const Group& instances, std::size_t entries) {
  const std::int64_t paths =
      pathCountOf(instances) * (countedEntries(entries) - countedEntries(copiesOf(instances)));
  if (paths > 0) {
    std::uint64_t below = 0;
    for (const Edge& edge : edgesOf(instances)) below += countPlacements(*edge.child);
    checkPlacementLimit(placements_ + cappedProduct(paths, below));
  }
  for (const Edge& edge : edgesOf(instances)) spread(*edge.child, paths);
}

void Members::spread(const Node& top, std::int64_t paths) {
  ++revision_;
  for (Share share{&top, paths};; open_.pop_back()) {
    count(*share.node, share.paths);
    const std::int64_t handedDown = share.paths * countedEntries(copiesOf(*share.node));
    for (const Edge& edge : edgesOf(*share.node)) {
      const Node& child = *edge.child;
      if (edge.folded) {
        count(child, handedDown);
      } else if (holdsOnlyALeaf(child) && kindOf(child) != Kind::Instances) {
        count(child, handedDown);
        count(*edgesOf(child).front().child, handedDown);
      } else {
        open_.push_back({&child, handedDown});
      }
    }
    if (open_.empty()) return;
    share.node = open_.back().node;
    share.paths = open_.back().paths;
  }
}

inline void Members::count(const Node& node, std::int64_t paths) {
  std::uint32_t& counter = pathCountOf(node);
  if (counter == 0) join(node);
  counter += static_cast<std::uint32_t>(paths);
  placements_ += paths;
  if (counter == 0) leave(node);
  if (scheduleFlagsOf(node) != 0) listener_.pathsChanged(node, paths);
}

inline void Members::join(const Node& node) {
  Access::observer(node) = &table_;
  if (isLightOrSetting(node)) lightsAndSettings_.insert(&node);
  if (hasFlag(node, Flag::Paged)) listener_.pageJoined(node);
}

inline void Members::leave(const Node& node) {
  Access::observer(node) = nullptr;
  if (isLightOrSetting(node)) lightsAndSettings_.erase(&node);
  if (hasFlag(node, Flag::Paged)) listener_.pageLeft(node);
  if (!hasFlag(node, Flag::HasPendingChild)) return;
  setFlag(node, Flag::HasPendingChild, false);
  for (const Edge& edge : edgesOf(node)) pending_.cancel(linkOf(*edge.child, edge.slot));
}

}  // namespace coppice::detail
