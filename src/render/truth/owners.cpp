#include "render/truth/owners.h"

#include <algorithm>

#include "coppice/core/parallel.h"
#include "coppice/scene/make_lod.h"

#include "scene/graph/edges.h"

namespace coppice::detail::render {

bool Owners::startsOwner(std::uint32_t row) const {
  return table_.store().links[row].isEntry == 0 && isOwner_(*table_.store().rows[row].node);
}

bool Owners::foldsOwner(std::uint32_t row) const {
  const Edge* edge = foldedEdgeOf(*table_.store().rows[row].node);
  return edge != nullptr && isOwner_(*edge->child);
}

std::uint32_t Owners::add(Found found) {
  found_.push_back(found);
  return static_cast<std::uint32_t>(found_.size() - 1);
}

std::uint32_t Owners::of(std::uint32_t row) {
  if (foldsOwner(row)) {
    const auto [place, isNew] = ofFoldedLeaves_.try_emplace(row);
    if (isNew) place->second = add({row, true});
    return place->second;
  }
  const auto& rows = table_.store().rows;
  std::uint32_t owner = none;
  climbed_.clear();
  for (; row != none && owner == none; row = rows[row].parent) {
    const bool starts = startsOwner(row);
    if (!starts && rows[row].firstChild == none) continue;  // No other row passes through it.
    if (const auto known = ofNodes_.find(row); known != ofNodes_.end()) {
      owner = known->second;
      break;
    }
    climbed_.push_back(row);
    if (starts) owner = add({row, false});
  }
  for (const std::uint32_t each : climbed_) ofNodes_.emplace(each, owner);
  return owner;
}

const Node& Owners::nodeOf(std::uint32_t owner) const {
  const Node& node = *table_.store().rows[found_[owner].row].node;
  return found_[owner].isFoldedLeaf ? *foldedEdgeOf(node)->child : node;
}

Path Owners::pathOf(std::uint32_t owner) const {
  Path path = table_.pathOf(found_[owner].row);
  if (path.node().get() != &nodeOf(owner)) stepsOf(path).pop_back();
  return table_.lods().any() ? pathInModel(path) : path;
}

std::vector<PlacedOwner> inGraphOrder(const Owners& owners, std::span<const std::uint32_t> chosen) {
  struct Sorted {
    std::vector<std::uint64_t> turns;  // The entry and the child at each step.
    PlacedOwner placed;
  };
  std::vector<Sorted> sorted(chosen.size());
  parallelFor(chosen.size(), 128, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      auto& [turns, placed] = sorted[index];
      placed = {chosen[index], owners.pathOf(chosen[index])};
      turns.reserve(placed.path.size());
      for (const auto& step : std::span(stepsOf(placed.path)).subspan(1)) {
        turns.push_back(std::uint64_t{step.entry} << 32 | indexOfEdge(*step.node, step.slot));
      }
    }
  });
  std::ranges::sort(sorted, {}, &Sorted::turns);
  std::vector<PlacedOwner> ordered;
  ordered.reserve(sorted.size());
  for (Sorted& each : sorted) ordered.push_back(std::move(each.placed));
  return ordered;
}

}  // namespace coppice::detail::render
