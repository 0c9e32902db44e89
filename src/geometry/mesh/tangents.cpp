// MikkTSpace, the tangents that normal maps are baked with. Around a vertex, each fan of faces that
// share edges and a handedness takes the mean of their tangents, weighted by angle. Vertices that
// agree in position, normal and UV count as one, so the result does not depend on how the mesh is
// indexed. Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008.

#include <algorithm>

#include <fmt/core.h>

#include "coppice/core/error.h"
#include "coppice/geometry/normals.h"

#include "geometry/mesh/sides_by_point.h"
#include "geometry/mesh/triangle_math.h"
#include "geometry/mesh/vertex_groups.h"
#include "geometry/numbering.h"
#include "geometry/tabulate.h"

namespace coppice {
namespace {

struct FaceFrame {
  /// The way that u grows. Zero if the face has no such way, as when its UVs have no area.
  Vec3f tangent{0};
  /// The tangents' w. A face with no tangent has 0, until a fan takes it in.
  std::int8_t handedness = 0;
  /// Whether two of its corners are at one place. It then neither joins nor parts its neighbors.
  bool isDegenerate = false;
};

FaceFrame faceFrame(const MeshData& mesh, const Array<Vec2f>& uvs, const Triangle& triangle) {
  const auto [a, b, c] = triangle;
  const Vec3 first = Vec3(mesh.positions[b]) - Vec3(mesh.positions[a]);
  const Vec3 second = Vec3(mesh.positions[c]) - Vec3(mesh.positions[a]);
  if (first == Vec3(0) || second == Vec3(0) || first == second) return {.isDegenerate = true};
  const Vec2 firstUv = Vec2(uvs[b]) - Vec2(uvs[a]);
  const Vec2 secondUv = Vec2(uvs[c]) - Vec2(uvs[a]);
  const double area = firstUv.x * secondUv.y - firstUv.y * secondUv.x;
  const Vec3 alongU = first * secondUv.y - second * firstUv.y;
  const Vec3 alongV = second * firstUv.x - first * secondUv.x;
  if (area == 0 || !std::isfinite(area) || alongU == Vec3(0) || alongV == Vec3(0)) return {};
  // As v runs down the image, UVs that wind counterclockwise show it mirrored.
  return {detail::unitOr(area < 0 ? -alongU : alongU, Vec3f(0)),
          static_cast<std::int8_t>(area < 0 ? 1 : -1)};
}

/// Gives vertices one number if they agree in all that a tangent depends on.
std::vector<std::uint32_t> weldForTangents(const MeshData& mesh, const Array<Vec2f>& uvs) {
  detail::Numbering<8> distinct(uvs.size());
  std::vector<std::uint32_t> numbers;
  numbers.reserve(uvs.size());
  for (std::size_t vertex = 0; vertex < uvs.size(); ++vertex) {
    const auto [x, y, z] = detail::keyOf(mesh.positions[vertex]);
    const auto [i, j, k] = detail::keyOf(mesh.normals[vertex]);
    numbers.push_back(distinct.numberOf(
        {x, y, z, i, j, k, detail::keyWord(uvs[vertex].x), detail::keyWord(uvs[vertex].y)}));
  }
  return numbers;
}

Vec3 unitNormalAt(const MeshData& mesh, std::size_t vertex) {
  return detail::normalizedOr(mesh.normals[vertex], {0, 1, 0});
}

/// Zero if the direction is along the normal.
Vec3 acrossNormal(const Vec3& direction, const Vec3& normal) {
  return detail::normalizedOr(glm::cross(glm::cross(normal, direction), normal), Vec3(0));
}

/// For each side, the one that runs the other way between the same points, or `noIndex`. Where more
/// than two faces meet at an edge, they pair off in order.
std::vector<std::uint32_t> twinSides(const MeshData& mesh, std::span<const std::uint32_t> points,
                                     std::span<const FaceFrame> faces) {
  std::vector<std::uint32_t> twins(3 * faces.size(), noIndex);
  detail::SidesByPoint sidesByPoint(mesh, points);
  const auto pairOffAt = [&](std::size_t point) {
    const auto leaves = [&](const detail::MeshSide& side) {
      return points[detail::vertexAt(mesh, side.corner)] == point;
    };
    const auto isProper = [&](const detail::MeshSide& side) {
      return !faces[side.corner / 3].isDegenerate;
    };
    const std::span<detail::MeshSide> sides = sidesByPoint.at(point);
    const auto end = std::ranges::partition(sides, isProper).begin();
    const auto middle = std::partition(sides.begin(), end, leaves);
    std::sort(sides.begin(), middle);
    std::sort(middle, end);
    for (auto out = sides.begin(), in = middle; out != middle && in != end;) {
      if (out->greaterPoint != in->greaterPoint) {
        ++(out->greaterPoint < in->greaterPoint ? out : in);
        continue;
      }
      twins[out->corner] = in->corner;
      twins[in->corner] = out->corner;
      ++out;
      ++in;
    }
  };
  parallelFor(points.size(), detail::elementGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t point = begin; point < end; ++point) pairOffAt(point);
  });
  return twins;
}

/// A face's tangent at one of its corners, times the angle there. Both are as seen along the
/// normal.
Vec3f weightedTangent(const MeshData& mesh, std::size_t corner, const FaceFrame& face) {
  const std::uint32_t vertex = detail::vertexAt(mesh, corner);
  const Vec3 normal = unitNormalAt(mesh, vertex);
  const auto flattened = [&](const Vec3& vector) {
    return vector - normal * glm::dot(normal, vector);
  };
  const auto sideTo = [&](std::size_t other) {
    return flattened(Vec3(mesh.positions[detail::vertexAt(mesh, other)]) -
                     Vec3(mesh.positions[vertex]));
  };
  const Vec3 first = sideTo(detail::nextCorner(corner));
  const Vec3 second = sideTo(detail::nextCorner(detail::nextCorner(corner)));
  const double lengths = std::sqrt(glm::dot(first, first) * glm::dot(second, second));
  const double cosine = lengths > 0 ? std::clamp(glm::dot(first, second) / lengths, -1.0, 1.0) : 0;
  return detail::unitOr(flattened(face.tangent), Vec3f(0)) * static_cast<float>(std::acos(cosine));
}

struct TangentFans {
  /// `noIndex` for a corner that has no tangent, nor any neighbor with one.
  std::vector<std::uint32_t> ofCorner;
  /// The sum of each one's weighted tangents, and its handedness.
  std::vector<Vec4f> sums;
};

TangentFans tangentFans(const MeshData& mesh, const Array<Vec2f>& uvs) {
  std::vector<FaceFrame> faces = detail::tabulate(mesh.triangles.size(), [&](std::size_t face) {
    return faceFrame(mesh, uvs, mesh.triangles[face]);
  });
  const std::vector<std::uint32_t> twins = twinSides(mesh, weldForTangents(mesh, uvs), faces);
  const std::vector<Vec3f> weighted = detail::tabulate(twins.size(), [&](std::size_t corner) {
    return weightedTangent(mesh, corner, faces[corner / 3]);
  });

  TangentFans fans{.ofCorner = std::vector(twins.size(), noIndex), .sums = {}};
  std::vector<std::size_t> reached;
  for (std::size_t start = 0; start < twins.size(); ++start) {
    if (fans.ofCorner[start] != noIndex || faces[start / 3].tangent == Vec3f(0)) continue;
    const std::int8_t handedness = faces[start / 3].handedness;
    Vec3 sum(0);
    for (reached.push_back(start); !reached.empty();) {
      const std::size_t corner = reached.back();
      reached.pop_back();
      FaceFrame& face = faces[corner / 3];
      if (fans.ofCorner[corner] != noIndex || face.handedness == -handedness) continue;
      face.handedness = handedness;
      fans.ofCorner[corner] = static_cast<std::uint32_t>(fans.sums.size());
      sum += Vec3(weighted[corner]);
      const std::uint32_t arriving = twins[corner];
      const std::uint32_t leaving = twins[detail::nextCorner(detail::nextCorner(corner))];
      if (arriving != noIndex) reached.push_back(detail::nextCorner(arriving));
      if (leaving != noIndex) reached.push_back(leaving);
    }
    fans.sums.emplace_back(sum, handedness);
  }
  return fans;
}

}  // namespace

MeshData withTangents(MeshData mesh, int uvSet) {
  if (uvSet != 0 && uvSet != 1) {
    throw UsageError(fmt::format("a mesh has UV sets 0 and 1, not {}", uvSet));
  }
  mesh.tangents = {};
  validate(mesh);
  if (mesh.normals.empty()) mesh = withNormals(std::move(mesh), 0);
  const Array<Vec2f>& uvs = uvSet == 0 ? mesh.uv0 : mesh.uv1;
  if (uvs.size() != mesh.positions.size()) {
    throw UsageError(fmt::format("tangents need coordinates in uv{}, and there are none", uvSet));
  }

  const TangentFans fans = tangentFans(mesh, uvs);
  const std::vector<std::uint32_t> fanOfVertex = detail::splitVertices(mesh, fans.ofCorner);
  mesh.tangents = detail::tabulate(fanOfVertex.size(), [&](std::size_t vertex) {
    const Vec3 normal = unitNormalAt(mesh, vertex);
    const std::uint32_t fan = fanOfVertex[vertex];
    const Vec4f sum = fan == noIndex ? Vec4f(0, 0, 0, 1) : fans.sums[fan];
    Vec3 tangent = acrossNormal(Vec3(sum), normal);
    if (tangent == Vec3(0)) {
      tangent = acrossNormal(unitVector(std::abs(normal.x) < 0.9 ? Axis::X : Axis::Z), normal);
    }
    return Vec4f(tangent, sum.w);
  });
  return mesh;
}

}  // namespace coppice
