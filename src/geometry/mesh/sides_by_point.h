#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "geometry/mesh/triangle_math.h"

namespace coppice::detail {

/// A triangle's side, which runs from `corner` to the next.
struct MeshSide {
  std::uint32_t greaterPoint;
  std::uint32_t corner;

  auto operator<=>(const MeshSide&) const = default;
};

/// The sides of all triangles, counting-sorted by their lesser point. In a large mesh that misses
/// the cache far less than hashing the edges does.
struct SidesByPoint {
  SidesByPoint(const MeshData& mesh, std::span<const std::uint32_t> pointOfVertex)
      : sides(3 * mesh.triangles.size()), starts(pointOfVertex.size() + 1) {
    const auto endsOf = [&](std::size_t corner) -> std::pair<std::uint32_t, std::uint32_t> {
      return std::minmax(pointOfVertex[vertexAt(mesh, corner)],
                         pointOfVertex[vertexAt(mesh, nextCorner(corner))]);
    };
    for (std::size_t corner = 0; corner < sides.size(); ++corner) ++starts[endsOf(corner).first];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t corner = 0; corner < sides.size(); ++corner) {
      const auto [lesser, greater] = endsOf(corner);
      sides[--starts[lesser]] = {greater, corner};
    }
  }

  std::span<MeshSide> at(std::size_t point) {
    return std::span(sides).subspan(starts[point], starts[point + 1] - starts[point]);
  }

  std::vector<MeshSide> sides;
  std::vector<std::uint32_t> starts;
};

}  // namespace coppice::detail
