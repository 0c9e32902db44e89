#include "scene/table/lod_places.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "scene/graph.h"
#include "scene/query/bounds_in.h"
#include "scene/table/row_builder.h"

namespace coppice::detail {

void LodPlaces::enter(std::uint32_t row, bool inHud) {
  const Row& own = store_.rows[row];
  Gate gate = gateOf(own.parent);
  if (isPlace(own.parent)) {
    gate.level = static_cast<std::uint32_t>(indexOfEdge(*own.node, store_.links[row].source));
  }
  if (Access::kind(*own.node) == Kind::Lod) {
    const Edge* folded = foldedEdgeOf(*own.node);
    gate = {add(row, gate, inHud),
            folded != nullptr ? static_cast<std::uint32_t>(folded - edgesOf(*own.node).data()) : 0};
    changedBehind(gate);
  }
  if (gate.place == none) return;
  if (row >= gates_.size()) gates_.resize(row + 1);
  gates_[row] = gate;
}

std::uint32_t LodPlaces::add(std::uint32_t row, Gate outer, bool inHud) {
  if (free_.empty()) {
    places_.emplace_back();
    free_.push_back(static_cast<std::uint32_t>(places_.size() - 1));
  }
  const std::uint32_t place = free_.back();
  free_.pop_back();
  places_[place] = {.node = static_cast<const Lod*>(store_.rows[row].node),
                    .outer = outer,
                    .row = row,
                    .serial = ++lastSerial_,
                    .depth = outer.place != none ? places_[outer.place].depth + 1 : 0,
                    .inHud = inHud};
  return place;
}

void LodPlaces::leave(std::uint32_t row) {
  if (row >= gates_.size()) return;
  if (isPlace(row)) {
    free_.push_back(gates_[row].place);
    places_[gates_[row].place] = {};
  }
  gates_[row] = {};
}

void LodPlaces::clear() {
  gates_.clear();
  places_.clear();
  free_.clear();
  stale_.clear();
}

void LodPlaces::changedBehind(Gate gate) {
  for (; gate.place != none && !places_[gate.place].stale; gate = places_[gate.place].outer) {
    stale_.push_back(gate.place);
    places_[gate.place].stale = true;
    Access::isMeasured(*places_[gate.place].node) = false;
  }
}

void LodPlaces::noteMoves() {
  if (store_.movedCount == 0) return;
  for (std::uint32_t first = 0; first < gates_.size(); first += 64) {
    forEachLane(store_.movedBits[first / 64],
                [&](std::uint32_t bit) { changedBehind(gateAbove(first + bit)); });
  }
}

void LodPlaces::update(std::span<const RowRun> written) {
  measureStale();
  for (const RowRun& run : written) {
    for (std::uint32_t row = run.first; row < run.first + run.count; ++row) {
      if (isPlace(row)) position(places_[gates_[row].place]);
    }
  }
}

// The inner ones go first, since the outer ones take their boxes as they are.
void LodPlaces::measureStale() {
  const auto depthOf = [&](std::uint32_t place) { return places_[place].depth; };
  if (!std::ranges::is_sorted(stale_, std::greater(), depthOf)) {
    std::ranges::sort(stale_, std::greater(), depthOf);
  }
  for (const std::uint32_t number : stale_) {
    LodPlace& place = places_[number];
    if (!std::exchange(place.stale, false)) continue;  // Freed since.
    const Lod& lod = *place.node;
    if (!std::exchange(Access::isMeasured(lod), true)) {
      Access::measuredBox(lod) = lod.referenceBox().empty() ? boxOfLevels(lod) : lod.referenceBox();
    }
    position(place);
  }
  stale_.clear();
}

void LodPlaces::position(LodPlace& place) const {
  const Mat4& world = store_.worlds[store_.rows[place.row].branch];
  const Box& measured = Access::measuredBox(*place.node);
  const Box box = measured.empty() ? Box{Vec3(0), Vec3(0)} : measured;
  const auto squared = [&](int axis) { return glm::dot(world[axis], world[axis]); };
  const double scale = std::sqrt(std::max({squared(0), squared(1), squared(2)}));
  place.center = transformPoint(world, box.center());
  place.diameter =
      place.inHud ? std::numeric_limits<double>::infinity() : scale * glm::length(box.size());
}

}  // namespace coppice::detail
