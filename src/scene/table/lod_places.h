#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coppice/scene/lod.h"

#include "scene/table/row_store.h"

namespace coppice::detail {

/// The level that a placement of a `Lod` must choose for something below it to be shown.
struct Gate {
  std::uint32_t place = none;  ///< None if there is no `Lod` above.
  std::uint32_t level = 0;
};

/// One placement of a `Lod`.
struct LodPlace {
  Vec3 center{0};  ///< Of its box, in the world.
  double diameter = 0;
  const Lod* node = nullptr;  ///< Null in a free place.
  Gate outer;                 ///< Its own, from the next `Lod` above.
  std::uint32_t row = none;
  std::uint32_t serial = 0;  ///< Tells it from the earlier ones with its number.
  std::uint32_t depth = 0;   ///< How many are above it.
  bool inHud = false;
  bool stale = false;  ///< Its node is to be measured again. If so, those above it are too.
};

/// The first level whose least size is reached. There may be no such child.
inline std::uint32_t levelOfSize(const Lod& lod, double size) {
  std::uint32_t level = 0;
  for (const double least : lod.minSizes()) level += size < least ? 1 : 0;
  return level;
}

/// Where a table's `Lod`s are, and which rows are on which of their levels. All levels have rows,
/// so that any number of views can choose among them. Without a `Lod` this holds nothing.
class LodPlaces {
 public:
  explicit LodPlaces(const RowStore& store) : store_(store) {}

  bool any() const { return places_.size() > free_.size(); }
  /// Free places included.
  std::size_t size() const { return places_.size(); }
  const LodPlace& operator[](std::uint32_t place) const { return places_[place]; }

  /// Of what a row draws, which for a `Lod`'s own row is its folded level.
  Gate gateOf(std::uint32_t row) const { return row < gates_.size() ? gates_[row] : Gate(); }
  /// Of the row's node itself.
  Gate gateAbove(std::uint32_t row) const {
    return isPlace(row) ? places_[gates_[row].place].outer : gateOf(row);
  }

  void prefetchGate(std::uint32_t row) const {
    if (row < gates_.size()) prefetch(&gates_[row]);
  }

  /// For each new row, parents first, from the first `Lod` on.
  void enter(std::uint32_t row, bool inHud);
  void leave(std::uint32_t row);
  void clear();

  /// Something behind this gate has another box.
  void changedBehind(Gate gate);
  /// Calls that for each row that is marked as moved.
  void noteMoves();
  /// Once these rows have new transforms: measures what has changed, and moves the places.
  void update(std::span<const RowRun> written);

 private:
  bool isPlace(std::uint32_t row) const {
    const std::uint32_t place = gateOf(row).place;
    return place != none && places_[place].row == row;
  }
  std::uint32_t add(std::uint32_t row, Gate outer, bool inHud);
  void measureStale();
  void position(LodPlace& place) const;

  const RowStore& store_;
  LargeVector<Gate> gates_;  // By row, as far as the last that has one.
  LargeVector<LodPlace> places_;
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> stale_;
  std::uint32_t lastSerial_ = 0;
};

}  // namespace coppice::detail
