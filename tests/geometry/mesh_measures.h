#pragma once

#include <algorithm>
#include <array>
#include <map>

#include "coppice/geometry/mesh_data.h"

namespace coppice::test {

inline std::array<Vec3, 3> cornersOf(const MeshData& mesh, const Triangle& triangle) {
  return {mesh.positions[triangle[0]], mesh.positions[triangle[1]], mesh.positions[triangle[2]]};
}

/// Along the triangle's normal, and as long as its area.
inline Vec3 areaOf(const MeshData& mesh, const Triangle& triangle) {
  const auto [a, b, c] = cornersOf(mesh, triangle);
  return glm::cross(b - a, c - a) / 2.0;
}

inline double surfaceArea(const MeshData& mesh) {
  double area = 0;
  for (const Triangle& triangle : mesh.triangles) area += glm::length(areaOf(mesh, triangle));
  return area;
}

/// Positive if the faces point outwards.
inline double enclosedVolume(const MeshData& mesh) {
  double volume = 0;
  for (const Triangle& triangle : mesh.triangles) {
    volume += glm::dot(cornersOf(mesh, triangle)[0], areaOf(mesh, triangle)) / 3;
  }
  return volume;
}

/// Whether each edge, known by its exact ends, is walked as often one way as the other.
inline bool isClosed(const MeshData& mesh) {
  std::map<std::array<double, 6>, int> balance;
  for (const Triangle& triangle : mesh.triangles) {
    const auto corners = cornersOf(mesh, triangle);
    for (int side = 0; side < 3; ++side) {
      const Vec3& a = corners[side];
      const Vec3& b = corners[(side + 1) % 3];
      ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
      --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
  }
  return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

}  // namespace coppice::test
