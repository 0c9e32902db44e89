#include "geometry/mesh/creases.h"

#include <algorithm>

#include <fmt/core.h>

#include "coppice/core/error.h"
#include "coppice/core/parallel.h"

#include "core/memory/mapped.h"
#include "geometry/mesh/sides_by_point.h"
#include "geometry/mesh/triangle_math.h"
#include "geometry/numbering.h"

namespace coppice::detail {
namespace {

std::vector<std::uint32_t> weldByPosition(const Array<Vec3f>& positions) {
  Numbering<3> points(positions.size());
  return mapped(positions, [&](const Vec3f& position) { return points.numberOf(keyOf(position)); });
}

/// Pairs up the sides that have one lesser point.
void findSmoothTwins(Creases& creases, const MeshData& mesh, std::span<MeshSide> sides,
                     double minCosine) {
  // Keeps the time linear when thousands of triangles share one edge.
  constexpr std::size_t maxCandidates = 16;
  const auto runsOn = [&](std::uint32_t side, std::uint32_t other) {
    const Vec3& normal = creases.faceNormals[side / 3];
    const Vec3& otherNormal = creases.faceNormals[other / 3];
    const auto& points = creases.pointOfVertex;
    return points[vertexAt(mesh, side)] != points[vertexAt(mesh, other)] && normal != Vec3(0) &&
           otherNormal != Vec3(0) && std::min(glm::dot(normal, otherNormal), 1.0) > minCosine;
  };
  std::ranges::sort(sides);
  for (std::size_t at = 0; at < sides.size(); ++at) {
    const std::size_t candidates = std::min(maxCandidates, sides.size() - at - 1);
    for (const MeshSide& other : sides.subspan(at + 1, candidates)) {
      if (other.greaterPoint != sides[at].greaterPoint) break;
      if (!runsOn(sides[at].corner, other.corner)) continue;
      creases.smoothTwin[sides[at].corner] = other.corner;
      creases.smoothTwin[other.corner] = sides[at].corner;
    }
  }
}

}  // namespace

Creases::Creases(const MeshData& mesh, double creaseAngle) {
  if (std::isnan(creaseAngle) || creaseAngle < 0) {
    throw UsageError(fmt::format("a crease angle must be 0 or more, not {}", creaseAngle));
  }
  validate(mesh);
  pointOfVertex = weldByPosition(mesh.positions);
  faceNormals.reserve(mesh.triangles.size());
  for (const Triangle& triangle : mesh.triangles) {
    faceNormals.push_back(normalizedOr(areaVector(mesh.positions, triangle), Vec3(0)));
  }
  smoothTwin.assign(3 * mesh.triangles.size(), noIndex);
  // The margin settles two cases that rounding would decide: an edge at just the crease angle is a
  // crease, and the two sides of a sheet are never joined.
  const double minCosine = std::cos(std::clamp(creaseAngle - 1e-5, 0.0, pi - 1e-5));
  SidesByPoint sides(mesh, pointOfVertex);
  parallelFor(pointOfVertex.size(), 16'384, [&](std::size_t begin, std::size_t end) {
    for (std::size_t point = begin; point < end; ++point) {
      findSmoothTwins(*this, mesh, sides.at(point), minCosine);
    }
  });
}

}  // namespace coppice::detail
