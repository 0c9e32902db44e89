#pragma once

#include <array>
#include <span>
#include <vector>

#include "coppice/geometry/mesh_data.h"

#include "core/memory/large_vector.h"
#include "sensors/trees/embree_builder.h"

namespace coppice::detail {

/// A tree over one mesh's triangles, laid out for vector code. Its vertices are relative to an
/// origin of its own, so that rays near them fit floats.
class MeshTree {
 public:
  template <std::size_t Width>
  using Points = std::array<std::array<float, Width>, 3>;  // By axis, and then by lane.

  struct alignas(32) Node {
    /// The least and the greatest corner of each child, with room for rounding. A lane without a
    /// child has an empty box.
    std::array<Points<Hierarchy::nodeWidth>, 2> corners;
    std::array<std::uint32_t, Hierarchy::nodeWidth> children;  ///< As in a `Hierarchy`.
    /// For rays in each octant: the lanes in three bits each, from the farthest child up. A set bit
    /// of an octant means that they run down that axis.
    std::array<std::uint32_t, 8> orders;
    std::uint32_t used;  ///< A bit for each lane that has a child.
  };
  struct alignas(16) Leaf {
    std::array<Points<Hierarchy::leafWidth>, 3> corners;
    std::array<std::uint32_t, Hierarchy::leafWidth> triangles;  ///< The last may be repeated.
  };

  enum class Change {
    Any,          ///< The tree is built again, more quickly than the first time.
    Deformation,  ///< Neighbours stay together, so it is refitted.
  };

  /// Only within `runEmbreeBuilds`.
  void assign(std::span<const Vec3> positions, const Array<Triangle>& triangles, Change change);

  const Vec3& origin() const { return origin_; }
  /// Of the triangles, relative to `origin`.
  const Box& bounds() const { return bounds_; }
  /// The root is the first.
  std::span<const Node> nodes() const { return nodes_; }
  std::span<const Leaf> leaves() const { return leaves_; }

  /// A triangle's *slot* is `leafWidth · leaf + lane`.
  std::uint32_t triangleAt(std::uint32_t slot) const {
    return leaves_[slot / Hierarchy::leafWidth].triangles[slot % Hierarchy::leafWidth];
  }
  Vec3 cornerAt(std::uint32_t slot, int corner) const {
    const auto& [x, y, z] = leaves_[slot / Hierarchy::leafWidth].corners[corner];
    const std::uint32_t lane = slot % Hierarchy::leafWidth;
    return {x[lane], y[lane], z[lane]};
  }

 private:
  std::vector<Vec3f> centered(std::span<const Vec3> positions);
  void arrange(std::span<const Vec3f> vertices, BuildEffort effort);
  void fit(std::span<const Vec3f> vertices);

  LargeVector<Node> nodes_;
  LargeVector<Leaf> leaves_;
  Array<Triangle> triangles_;
  Vec3 origin_{0};
  Box bounds_;
  int refits_ = 0;
};

}  // namespace coppice::detail
