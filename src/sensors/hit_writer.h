#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "sensors/ray_cast.h"

namespace coppice::detail {

/// The rows that one thread's rays have hit, with few repeats.
class HitRows {
 public:
  HitRows() { recent_.fill(none); }

  void add(std::uint32_t row) {
    if (std::exchange(recent_[row % recent_.size()], row) != row) rows_.push_back(row);
  }
  const std::vector<std::uint32_t>& rows() const { return rows_; }

 private:
  std::array<std::uint32_t, 128> recent_;
  std::vector<std::uint32_t> rows_;
};

/// Fills the arrays of a `RayHits`.
class HitWriter {
 public:
  HitWriter(const PlacementTable& table, RayCache& cache, std::size_t count, RayHits& hits);

  std::size_t size() const { return ids_.size(); }
  /// Many threads may write different rays at once.
  void write(const RayPacket& packet, std::size_t first, std::uint32_t count, HitRows& rows) const;

  std::map<std::uint32_t, Path> pathsOf(std::vector<std::uint32_t> rows) const;

 private:
  std::uint32_t idOf(std::uint32_t row) const;

  const PlacementTable& table_;
  std::span<double> distance_;
  std::span<Vec3> points_;
  std::span<Vec3f> normals_;
  std::span<std::uint32_t> ids_;
  std::span<std::int32_t> triangles_;
};

}  // namespace coppice::detail
