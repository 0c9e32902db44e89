#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <vector>

#include "scene/nodes/draw_item.h"
#include "scene/rows/placement.h"

namespace coppice::detail {

/// The distinct pairs of an item and a style that rows draw. A change of geometry takes every row
/// off its batch, so a batch's box goes stale only with its pose.
class Batches {
 public:
  struct Key {
    DrawItem item;
    Style style;

    bool operator==(const Key&) const = default;
  };

  struct Batch {
    /// Of the item's box, with room for the rounding of a transform in single precision.
    Vec3f center{0};
    Vec3f extent{0};
    std::uint32_t users = 0;
    float pixelRadius = 0;
    std::uint64_t triangles = 0;
    Key key;
    /// For a posed item, the batch of the same without a pose, of which it is a user. Otherwise
    /// the batch itself. One draw can take a whole family.
    std::uint32_t family = none;
    Box box;  ///< The item's, exactly.
  };

  /// Counts one more user of a batch, or returns `none` if the item is empty. `hint` may be the
  /// batch, and is set to it.
  std::uint32_t acquire(const DrawItem& item, const Style& style, std::uint32_t& hint) {
    if (hint >= batches_.size() || batches_[hint].users == 0 || batches_[hint].key.item != item ||
        batches_[hint].key.style != style) {
      hint = findOrAdd({item, style});
      if (hint == none) return none;
    }
    ++batches_[hint].users;
    ++users_;
    ++revision_;
    return hint;
  }

  void release(std::uint32_t batch) {
    --users_;
    ++revision_;
    if (--batches_[batch].users == 0) remove(batch);
  }

  /// Takes the box of a batch from its item again.
  void refit(std::uint32_t batch);

  const Batch& operator[](std::uint32_t batch) const { return batches_[batch]; }
  std::size_t size() const { return batches_.size(); }

  /// How many placements draw something.
  std::size_t users() const { return users_; }

  /// Changes whenever a row starts or stops drawing, and not when one only moves.
  std::uint64_t revision() const { return revision_; }

  /// The greatest `DrawItem::pixelRadius()`: above 0 if there are any lines or points.
  float pixelRadius() const { return pixelRadii_.empty() ? 0 : *pixelRadii_.rbegin(); }

  bool hasOverlays() const { return overlays_ > 0; }
  bool hasPoses() const { return posed_ > 0; }

 private:
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };

  std::uint32_t findOrAdd(const Key& key);
  void remove(std::uint32_t batch);

  std::vector<Batch> batches_;
  std::vector<std::uint32_t> free_;
  std::unordered_map<Key, std::uint32_t, Hash> numbers_;
  std::multiset<float> pixelRadii_;
  std::size_t users_ = 0;
  std::uint64_t revision_ = 0;
  std::size_t overlays_ = 0;
  std::size_t posed_ = 0;
};

}  // namespace coppice::detail
