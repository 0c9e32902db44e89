#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "scene/table/placement_table.h"

namespace coppice::detail::render {

/// Finds the nearest placement of some kind, such as an object or a robot's link, at or above what
/// a row draws. It numbers those owners from 0, as it meets them.
class Owners {
 public:
  using Test = bool (*)(const Node& node);

  Owners(const PlacementTable& table, Test isOwner) : table_(table), isOwner_(isOwner) {}

  /// `none` if the row has no owner.
  std::uint32_t of(std::uint32_t row);
  std::size_t size() const { return found_.size(); }

  const Node& nodeOf(std::uint32_t owner) const;
  /// In the model, if the owner is a copy in a coarser level of detail.
  Path pathOf(std::uint32_t owner) const;

  /// Calls `visit` with each row that draws for an owner, in view or not.
  void forEachRow(std::uint32_t owner, const auto& visit) const {
    const auto [top, isFoldedLeaf] = found_[owner];
    if (isFoldedLeaf) return visit(top);
    for (std::uint32_t row = top; row != none;) {
      const bool own = row == top || !startsOwner(row);
      if (own && table_.store().rows[row].draws() && !foldsOwner(row)) visit(row);
      row = table_.store().nextInSubtree(row, top, own);
    }
  }

 private:
  struct Found {
    std::uint32_t row;
    bool isFoldedLeaf;
  };

  bool startsOwner(std::uint32_t row) const;
  bool foldsOwner(std::uint32_t row) const;
  std::uint32_t add(Found found);

  const PlacementTable& table_;
  Test isOwner_;
  std::vector<Found> found_;
  std::unordered_map<std::uint32_t, std::uint32_t> ofFoldedLeaves_;  // Both are by row.
  std::unordered_map<std::uint32_t, std::uint32_t> ofNodes_;
  std::vector<std::uint32_t> climbed_;
};

struct PlacedOwner {
  std::uint32_t owner;
  Path path;
};

/// In the order of a depth-first walk of the graph. Unlike the order of rows, it does not depend on
/// the edits that made the graph.
std::vector<PlacedOwner> inGraphOrder(const Owners& owners, std::span<const std::uint32_t> chosen);

}  // namespace coppice::detail::render
