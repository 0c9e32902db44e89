#include "io/robot/primitives.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "coppice/geometry/normals.h"
#include "coppice/geometry/primitives.h"

namespace coppice::detail {
namespace {

constexpr std::size_t bytesPerGridVertex = 56;  // With its two triangles.
constexpr double largestPrimitive = 1e30;

/// With its axis along Y.
MeshData unitPrimitive(RobotPrimitive kind) {
  if (kind == RobotPrimitive::Box) return boxMesh();
  if (kind == RobotPrimitive::Plane) return planeMesh();
  if (kind == RobotPrimitive::Cylinder) return cylinderMesh({.height = 1});
  return kind == RobotPrimitive::Cone ? coneMesh({.height = 1}) : sphereMesh();
}

/// Capsules of nearly one shape share a mesh. Its length is exact, and its ends are stretched by
/// 0.4% at most.
ScaledPrimitive scaledCapsule(double radius, double length, RobotElement element) {
  constexpr double stepsPerFold = 128;
  const double reach = length / radius + 2;
  if (!(reach <= largestPrimitive)) element.fail("the capsule is absurdly thin");
  const double shared = 2 * std::exp(std::round(std::log(reach / 2) * stepsPerFold) / stepsPerFold);
  return {RobotPrimitive::Capsule, {1, 1, shared - 2}, radius * Vec3(1, 1, reach / shared)};
}

/// `rim` runs counter-clockwise round the top, from its corner at −X and −Y.
void addWallsAndBottom(MeshData& mesh, const std::vector<std::uint32_t>& rim, float bottom) {
  std::vector<Vec3f>& positions = mesh.positions.edit();
  const auto addQuad = [&](const std::array<Vec3f, 4>& corners, const Vec2f& uv) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    const Vec3f across = glm::cross(corners[2] - corners[0], corners[3] - corners[1]);
    if (!(glm::length(across) > 0)) return;
    for (const Vec3f& corner : corners) {
      positions.push_back(corner);
      mesh.normals.edit().push_back(glm::normalize(across));
      mesh.uv0.edit().push_back(uv);
    }
    mesh.triangles.edit().push_back({first, first + 1, first + 2});
    mesh.triangles.edit().push_back({first, first + 2, first + 3});
  };
  for (std::size_t at = 0; at < rim.size(); ++at) {
    const Vec3f from = positions[rim[at]];
    const Vec3f to = positions[rim[(at + 1) % rim.size()]];
    addQuad({Vec3f(from.x, from.y, bottom), Vec3f(to.x, to.y, bottom), to, from},
            Vec2f(mesh.uv0[rim[at]]));
  }
  const Vec3f low = positions[rim.front()];
  addQuad({Vec3f(low.x, low.y, bottom), Vec3f(low.x, -low.y, bottom), Vec3f(-low.x, -low.y, bottom),
           Vec3f(-low.x, low.y, bottom)},
          Vec2f(0));
}

}  // namespace

MeshData ScaledPrimitive::mesh(RobotElement element) const {
  const bool isCapsule = kind == RobotPrimitive::Capsule;
  MeshData data =
      isCapsule ? capsuleMesh({.radius = meshSize.x, .height = meshSize.z}) : unitPrimitive(kind);
  element.reserve(data.positions.size(), bytesPerGridVertex);
  const Vec3 stretch = isCapsule ? Vec3(1) : meshSize;
  const auto upright = [](const Vec3f& vector) { return Vec3f(vector.x, -vector.z, vector.y); };
  for (Vec3f& position : data.positions.edit()) position = Vec3(upright(position)) * stretch;
  for (Vec3f& normal : data.normals.edit()) normal = upright(normal);
  return data;
}

std::optional<ScaledPrimitive> scaledPrimitive(RobotPrimitive kind, const Vec3& size,
                                               RobotElement element) {
  if (std::min({size.x, size.y, size.z}) < 0 || !(glm::length(size) <= largestPrimitive)) {
    element.fail(fmt::format("the {} has a negative or absurd size", element.tag()));
  }
  if (kind == RobotPrimitive::Box ? size == Vec3(0) : size.x == 0) return std::nullopt;
  if (kind == RobotPrimitive::Capsule) return scaledCapsule(size.x, size.z, element);
  // A scale of zero would draw nothing, so the mesh itself is made flat.
  ScaledPrimitive primitive{kind, Vec3(1), size};
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] == 0) std::swap(primitive.meshSize[axis], primitive.scale[axis]);
  }
  return primitive;
}

HeightGrid heightGridOf(const ImageData& image, RobotElement element) {
  HeightGrid grid{image.size()};
  element.reserve(
      static_cast<std::uint64_t>(grid.size.width) * static_cast<std::uint64_t>(grid.size.height),
      sizeof(float));
  for (int y = 0; y < grid.size.height; ++y) {
    for (int x = 0; x < grid.size.width; ++x) grid.heights.push_back(image.pixel(x, y).r);
  }
  return grid;
}

MeshData heightFieldMesh(const HeightGrid& grid, const Vec3& size, std::optional<double> depth,
                         RobotElement element) {
  if (grid.size.width < 2 || grid.size.height < 2) {
    element.fail("a height field needs at least two rows and two columns");
  }
  element.reserve(grid.heights.size(), 2 * bytesPerGridVertex);
  const auto columns = static_cast<std::uint32_t>(grid.size.width);
  const auto rows = static_cast<std::uint32_t>(grid.size.height);
  std::vector<Vec3f> positions;
  std::vector<Vec2f> uvs;
  std::vector<Triangle> triangles;
  for (std::uint32_t at = 0; at < columns * rows; ++at) {
    const std::uint32_t row = at / columns;
    const std::uint32_t column = at % columns;
    const Vec2 uv = Vec2(column, row) / Vec2(columns - 1, rows - 1);
    positions.emplace_back(Vec3(uv.x - 0.5, 0.5 - uv.y, grid.heights[at]) * size);
    uvs.emplace_back(uv);
    if (row + 1 == rows || column + 1 == columns) continue;
    triangles.push_back({at, at + columns, at + 1});
    triangles.push_back({at + 1, at + columns, at + columns + 1});
  }
  MeshData mesh = withNormals(
      {.positions = std::move(positions), .triangles = std::move(triangles), .uv0 = std::move(uvs)},
      pi);
  if (!depth) return mesh;

  std::vector<std::uint32_t> rim;
  for (std::uint32_t at = 0; at + 1 < columns; ++at) rim.push_back((rows - 1) * columns + at);
  for (std::uint32_t at = rows; at > 1; --at) rim.push_back(at * columns - 1);
  for (std::uint32_t at = columns - 1; at > 0; --at) rim.push_back(at);
  for (std::uint32_t at = 0; at + 1 < rows; ++at) rim.push_back(at * columns);
  addWallsAndBottom(mesh, rim, static_cast<float>(-*depth));
  mesh.solid = true;
  return mesh;
}

}  // namespace coppice::detail
