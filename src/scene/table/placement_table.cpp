#include "scene/table/placement_table.h"

#include <algorithm>
#include <atomic>
#include <ranges>

#include "scene/query/paths.h"

namespace coppice::detail {
namespace {

std::uint64_t newTableIdentity() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

const Group& parentAt(const Node& child, std::uint32_t slot) {
  return *static_cast<const Group*>(linkOf(child, slot).owner);
}

void sortAndDropRepeats(std::vector<std::uint32_t>& rows) {
  std::ranges::sort(rows);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
}

}  // namespace

PlacementTable::PlacementTable(Scene& scene, const Group& root, MemberListener& listener)
    : GraphObserver(scene), listener_(listener), root_(root), identity_(newTableIdentity()) {
  markMovesIn(store_.dirty);
  setFlag(root, Flag::SceneRoot);
  members_.add(nullptr, root);
}

PlacementTable::~PlacementTable() {
  dropAllRows();
  members_.remove(nullptr, root_);
  setFlag(root_, Flag::SceneRoot, false);
}

// Spares the queue every edge of a scene that is still being built.
bool PlacementTable::mayHaveRows(const Group& group) const {
  if (store_.rows.empty()) return false;
  const std::span<const Link> links = linksOf(group).all();
  return &group == &root_ || links.size() > 1 || hasRows(links.front());
}

void PlacementTable::movedEverywhere(const Node& node) {
  forEachRow(node, [&](std::uint32_t row) { store_.dirty.mark(row); });
}

void PlacementTable::instanceMoved(const Group& instances, std::size_t entry) {
  touch();
  forEachRow(instances,
             [&](std::uint32_t row) { store_.dirty.mark(builder_.entryRows(row)[entry]); });
}

void PlacementTable::poseChanged(const Node& shape) {
  touch();
  if (store_.rows.empty()) return;
  const auto note = [&](std::uint32_t row) { staleBoxes_.push_back(row); };
  forEachRow(shape, note);
  for (const Link& link : linksOf(shape).all()) {
    const auto* parent = static_cast<const Group*>(link.owner);
    if (link.folded != 0 && observerOf(*parent) == this) forEachRowAboveChildren(*parent, note);
  }
  if (staleBoxes_.size() > 2 * store_.rows.size())
    sortAndDropRepeats(staleBoxes_);  // No update has come.
}

// Some may have been dropped since.
void PlacementTable::refitReposedRows() {
  std::erase_if(staleBoxes_, [&](std::uint32_t row) { return !store_.rows[row].draws(); });
  sortAndDropRepeats(staleBoxes_);
  for (const std::uint32_t row : staleBoxes_) batches_.refit(batchOf(store_.rows[row].key));
}

void PlacementTable::refresh(const Node& node) {
  touch();
  if (scheduleFlagsOf(node) != 0) listener_.activityChanged(node);
  if (&node == &root_) dropAllRows();
  if (store_.rows.empty()) return;
  for (std::uint32_t slot = 0; slot < linksOf(node).all().size(); ++slot) {
    if (linkOf(node, slot).owner == nullptr || observerOf(parentAt(node, slot)) != this) continue;
    dropRows(node, slot);
    if (linkOf(node, slot).folded == 0) queueRows(node, slot);
  }
}

void PlacementTable::checkEdge(const Group& parent, const Node& child) const {
  members_.checkRoomFor(parent, child);
}

void PlacementTable::edgeAdded(const Group& parent, const Node& child, std::uint32_t slot) {
  touch();
  members_.add(&parent, child);
  if (kindOf(parent) == Kind::Lod) {
    refresh(parent);  // Its other children may be on other levels now.
  } else {
    queueRows(child, slot);
  }
}

void PlacementTable::prefetchRowsOf(const Node& node) const {
  const std::span<const Link> links = linksOf(node).all();
  if (links.size() != 1 || observerOf(node) != this) return;
  if (hasRows(links[0])) store_.prefetchSubtree(links[0].row);
}

void PlacementTable::edgeRemoved(const Group& parent, const Node& child, std::uint32_t slot) {
  touch();
  const Link& link = linkOf(child, slot);
  if (hasRows(link)) store_.prefetchSiblings(link.row);
  members_.remove(&parent, child);
  dropRows(child, slot);
  if (kindOf(parent) == Kind::Lod) refresh(parent);
}

void PlacementTable::instanceCountChanging(const Group& instances, std::size_t entries) {
  members_.resize(instances, entries);
  refresh(instances);
}

void PlacementTable::dropRows(const Node& child, std::uint32_t slot) {
  Link& link = linkOf(child, slot);
  if (link.folded != 0) {
    forEachRowAboveChildren(parentAt(child, slot),
                            [&](std::uint32_t row) { builder_.markForRebinding(row); });
    return;
  }
  pending_.cancel(link);
  while (link.row != none) builder_.drop(link.row);
}

void PlacementTable::queueRows(const Node& child, std::uint32_t slot) {
  const Group& parent = parentAt(child, slot);
  if (!mayHaveRows(parent)) return;
  if (linkOf(child, slot).folded != 0) {
    forEachRowAboveChildren(parent, [&](std::uint32_t row) { builder_.markForRebinding(row); });
  } else {
    pending_.add(child, slot);
  }
}

// Rows made again are in depth-first order. That is worth its cost once a single update shows
// that edits have scattered a good part of them, or many updates have lost as much as it costs.
bool PlacementTable::rowsAreScattered() const {
  return lastJumps_ > store_.rows.size() / 8 + 1000 || allJumps_ > 8 * store_.rows.size() + 100'000;
}

void PlacementTable::update() {
  if (updatedRevision_ == revision()) return;
  startFrame(2 * store_.rows.size());
  if (rowsAreScattered()) dropAllRows();
  try {
    refitReposedRows();
    makeQueuedRows();
    const std::span<const std::uint32_t> rebound = builder_.rebind();
    staleBoxes_.insert(staleBoxes_.end(), rebound.begin(), rebound.end());
    placeMovedRows();
  } catch (...) {
    dropAllRows();  // From a custom node, or for want of memory. The next update starts over.
    throw;
  }
  updatedRevision_ = revision();
}

void PlacementTable::makeQueuedRows() {
  if (store_.rows.empty()) {
    store_.reserve(members_.placements());
    builder_.expand(none, root_, 0);
  }
  pending_.drain([&](const Node& child, std::uint32_t slot) {
    forEachRowAboveChildren(parentAt(child, slot),
                            [&](std::uint32_t row) { builder_.expand(row, child, slot); });
  });
}

void PlacementTable::placeMovedRows() {
  if (lods_.any()) {
    lods_.noteMoves();
    for (const std::uint32_t row : staleBoxes_) lods_.invalidateBounds(lods_.requiredLevel(row));
  }
  const std::uint64_t logged = changes_.position();
  lastJumps_ = worldUpdate_.run(staleBoxes_);
  allJumps_ += lastJumps_;
  staleBoxes_.clear();
  if (lods_.any()) lods_.update(changes_.from(logged));
}

void PlacementTable::dropAllRows() {
  pending_.clear();
  staleBoxes_.clear();
  store_.clear();
  builder_.clear();
  lods_.clear();
  index_.clear();
  index_.setOrigin(Vec3(0));  // So that the new table owes nothing to past edits.
  batches_ = {};
  worldUpdate_.clear();
  changes_.restart();
  lastJumps_ = allJumps_ = 0;
}

Path PlacementTable::pathOf(std::uint32_t row) const {
  thread_local std::vector<std::uint32_t> upwards;  // A picture asks for thousands of paths.
  upwards.clear();
  for (std::uint32_t above = row; above != none; above = store_.rows[above].parent) {
    upwards.push_back(above);
  }
  Path path;
  stepsOf(path).reserve(upwards.size() + 1);
  std::uint32_t entry = 0;
  for (const std::uint32_t step : upwards | std::views::reverse) {
    const RowLinks& links = store_.links[step];
    if (links.isEntry == 0) extendPath(path, *store_.rows[step].node, links.source, entry);
    entry = links.isEntry != 0 ? links.source : 0;
  }
  if (store_.rows[row].draws()) {
    if (const Edge* edge = foldedEdgeOf(*store_.rows[row].node)) {
      extendPath(path, *edge->child, edge->slot, entry);
    }
  }
  return path;
}

}  // namespace coppice::detail
