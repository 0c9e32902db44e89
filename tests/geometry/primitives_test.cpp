#include "coppice/geometry/primitives.h"

#include <cmath>
#include <limits>

#include "coppice/geometry/line_data.h"

#include "geometry/mesh_measures.h"
#include "support/expect.h"

namespace coppice::test {
namespace {

void expectSoundTriangle(const MeshData& mesh, const Triangle& triangle) {
  const Vec3 area = areaOf(mesh, triangle);
  ASSERT_GT(glm::length(area), 1e-9);
  for (const std::uint32_t vertex : triangle) {
    ASSERT_NEAR(glm::length(mesh.normals[vertex]), 1, 1e-6);
    ASSERT_GT(glm::dot(Vec3(mesh.normals[vertex]), glm::normalize(area)), 0.98);
    ASSERT_TRUE(isNear(mesh.uv0[vertex], Vec2f(0.5F), 0.500001));
  }
  // With v running down, a picture that is not mirrored has its corners the other way round.
  const Vec2f u = mesh.uv0[triangle[1]] - mesh.uv0[triangle[0]];
  const Vec2f v = mesh.uv0[triangle[2]] - mesh.uv0[triangle[0]];
  ASSERT_LT(u.x * v.y - u.y * v.x, 0);
}

void expectSoundSurface(const MeshData& mesh) {
  validate(mesh);
  for (const Triangle& triangle : mesh.triangles) {
    ASSERT_NO_FATAL_FAILURE(expectSoundTriangle(mesh, triangle));
  }
}

/// The tolerance allows for flat faces standing in for curved ones.
void expectSolid(const MeshData& mesh, double volume, double area, const Box& box) {
  expectSoundSurface(mesh);
  EXPECT_TRUE(mesh.solid);
  EXPECT_TRUE(isClosed(mesh));
  EXPECT_NEAR(enclosedVolume(mesh) / volume, 1, 0.015);
  EXPECT_NEAR(surfaceArea(mesh) / area, 1, 0.012);
  EXPECT_TRUE(isNear(bounds(mesh), box, 1e-6));
}

Box centeredBox(const Vec3& half) { return {-half, half}; }

double totalLength(const LineData& lines) {
  double length = 0;
  for (const auto& [from, to] : lines.segments) {
    length += glm::distance(lines.positions[from], lines.positions[to]);
  }
  return length;
}

}  // namespace

TEST(Primitives, Box) {
  expectSolid(boxMesh({1, 2, 3}), 6, 22, centeredBox({0.5, 1, 1.5}));
  EXPECT_EQ(boxMesh().triangles.size(), 12);
  EXPECT_EQ(boxMesh().positions.size(), 24);
}

TEST(Primitives, Sphere) {
  const MeshData sphere = sphereMesh({.radius = 2});
  expectSolid(sphere, 4 * pi * 8 / 3, 4 * pi * 4, centeredBox(Vec3(2)));
  for (std::size_t vertex = 0; vertex < sphere.positions.size(); ++vertex) {
    ASSERT_TRUE(isNear(sphere.normals[vertex] * 2.0F, sphere.positions[vertex], 1e-6));
    ASSERT_NEAR(std::cos(pi * sphere.uv0[vertex].y), sphere.normals[vertex].y, 1e-6);
  }
  EXPECT_NEAR(enclosedVolume(sphereMesh({.segments = 4, .rings = 2})), 4.0 / 3, 1e-6);
}

TEST(Primitives, CylinderAndCone) {
  expectSolid(cylinderMesh({.radius = 3, .height = 4}), pi * 9 * 4, 2 * pi * 3 * (3 + 4),
              centeredBox({3, 2, 3}));
  expectSolid(coneMesh({.radius = 3, .height = 4}), pi * 9 * 4 / 3, pi * 3 * (3 + 5),
              centeredBox({3, 2, 3}));
  for (const MeshData& open : {cylinderMesh({.capped = false}), coneMesh({.capped = false})}) {
    expectSoundSurface(open);
    EXPECT_FALSE(open.solid);
    EXPECT_FALSE(isClosed(open));
  }
}

TEST(Primitives, Capsule) {
  for (const double height : {0.0, 3.0}) {
    expectSolid(capsuleMesh({.radius = 2, .height = height}), pi * 4 * (height + 8.0 / 3),
                4 * pi * (height + 4), centeredBox({2, 2 + height / 2, 2}));
  }
}

TEST(Primitives, Torus) {
  expectSolid(torusMesh({.radius = 3, .tubeRadius = 1}), 2 * pi * pi * 3, 4 * pi * pi * 3,
              centeredBox({4, 1, 4}));
}

TEST(Primitives, Arrow) {
  // A shaft of radius 1 and length 6, under a head of radius 3 and length 4.
  expectSolid(arrowMesh({.length = 10, .shaftRadius = 0.1, .headRadius = 0.3, .headLength = 0.4}),
              pi * (6 + 12), pi * (9 + 12 + 15), {{-3, 0, -3}, {3, 10, 3}});
}

TEST(Primitives, AxesAreColoredLikeTheirDirections) {
  const MeshData axes = axesMesh({.length = 2});
  expectSolid(axes, 3 * enclosedVolume(arrowMesh({.length = 2})),
              3 * surfaceArea(arrowMesh({.length = 2})), {Vec3(-0.12), Vec3(2)});
  for (std::size_t vertex = 0; vertex < axes.positions.size(); ++vertex) {
    if (glm::length(axes.positions[vertex]) < 1) continue;
    ASSERT_TRUE(isNear(Rgba(axes.positions[vertex] / 2.0F, 1), axes.colors[vertex], 0.21));
  }
}

TEST(Primitives, PlaneFacesItsAxis) {
  const std::array halves{Vec3(0, 2, 1), Vec3(1, 0, 2), Vec3(1, 2, 0)};
  for (const Axis axis : {Axis::X, Axis::Y, Axis::Z}) {
    const MeshData plane = planeMesh({.size = {2, 4}, .facing = axis, .columns = 3, .rows = 2});
    expectSoundSurface(plane);
    EXPECT_FALSE(plane.solid);
    EXPECT_EQ(plane.triangles.size(), 12);
    EXPECT_NEAR(surfaceArea(plane), 8, 1e-6);
    EXPECT_TRUE(isNear(Vec3(plane.normals[0]), unitVector(axis)));
    EXPECT_TRUE(isNear(bounds(plane), centeredBox(halves[static_cast<int>(axis)])));
  }
  const MeshData upright = planeMesh({.facing = Axis::Z});
  EXPECT_EQ(upright.positions[0], Vec3f(-0.5, 0.5, 0));
  EXPECT_EQ(upright.uv0[0], Vec2f(0));
}

TEST(Primitives, BadSizesThrow) {
  for (const double bad : {0.0, -1.0, 1e-60, 1e60, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_THAT([=] { boxMesh({1, 1, bad}); }, throwsWith("box", "size"));
    EXPECT_THAT([=] { sphereMesh({.radius = bad}); }, throwsWith("sphere", "radius"));
    EXPECT_THAT([=] { cylinderMesh({.height = bad}); }, throwsWith("cylinder", "height"));
    EXPECT_THAT([=] { coneMesh({.radius = bad}); }, throwsWith("cone", "radius"));
    EXPECT_THAT([=] { capsuleMesh({.radius = bad}); }, throwsWith("capsule", "radius"));
    EXPECT_THAT([=] { torusMesh({.tubeRadius = bad}); }, throwsWith("tube radius"));
    EXPECT_THAT([=] { planeMesh({.size = {1, bad}}); }, throwsWith("plane", "size"));
    EXPECT_THAT([=] { axesMesh({.length = bad}); }, throwsWith("arrow", "length"));
    EXPECT_THAT([=] { floorGridLines({.size = bad}); }, throwsWith("grid", "size"));
  }
  EXPECT_THAT([] { sphereMesh({.segments = 2}); }, throwsWith("from 3 to 4096, not 2"));
  EXPECT_THAT([] { planeMesh({.rows = 5000}); }, throwsWith("rows", "5000"));
  EXPECT_THAT([] { torusMesh({.tubeRadius = 1}); }, throwsWith("less its tube radius"));
  EXPECT_THAT([] { arrowMesh({.headLength = 1}); }, throwsWith("less its head"));
  EXPECT_THAT([] { arrowMesh({.shaftRadius = 0.5}); }, throwsWith("less its shaft radius"));
}

TEST(FloorGrid, LiesAcrossItsUpAxis) {
  for (const Axis up : {Axis::Y, Axis::Z}) {
    const LineData grid = floorGridLines({.size = 6, .cells = 4, .up = up});
    Box box;
    for (const Vec3f& position : grid.positions) box.extend(Vec3(position));
    EXPECT_TRUE(isNear(box, centeredBox(3.0 * (1.0 - unitVector(up)))));
    EXPECT_EQ(grid.segments.size(), 10);
    EXPECT_NEAR(totalLength(grid), 60, 1e-5);
    EXPECT_EQ(std::ranges::count(grid.colors, FloorGridOptions().centerColor), 4);
  }
}

TEST(EdgeLines, GivesEachCreaseAndBorderOnce) {
  const LineData box = edgeLines(boxMesh({1, 2, 3}));
  EXPECT_EQ(box.positions.size(), 8);
  EXPECT_EQ(box.segments.size(), 12);
  EXPECT_NEAR(totalLength(box), 24, 1e-6);
  EXPECT_EQ(edgeLines(boxMesh(), 0).segments.size(), 18);
  EXPECT_EQ(edgeLines(boxMesh(), radians(90)).segments.size(), 12);
  EXPECT_EQ(edgeLines(boxMesh(), radians(91)).segments.size(), 0);
  EXPECT_EQ(edgeLines(sphereMesh()).segments.size(), 0);
  EXPECT_EQ(edgeLines(cylinderMesh({.segments = 20})).segments.size(), 40);
  EXPECT_NEAR(totalLength(edgeLines(planeMesh({.columns = 5, .rows = 3}))), 4, 1e-6);
  EXPECT_THAT([] { edgeLines(boxMesh(), -1); }, throwsWith("crease angle"));
  EXPECT_THAT([] { edgeLines({.triangles = {{0, 1, 2}}}); }, throwsWith("vertex 0"));
}

}  // namespace coppice::test
