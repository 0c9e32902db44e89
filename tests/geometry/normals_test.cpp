#include "coppice/geometry/normals.h"

#include "coppice/geometry/primitives.h"

#include "geometry/mesh_measures.h"
#include "support/expect.h"

namespace coppice::test {
namespace {

/// Two squares side by side, facing +Z, with the right one's picture mirrored.
MeshData mirroredSquares() {
  return {.positions = {{0, 1, 0}, {0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {2, 1, 0}, {2, 0, 0}},
          .triangles = {{0, 1, 3}, {0, 3, 2}, {2, 3, 5}, {2, 5, 4}},
          .uv0 = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 0}, {0, 1}}};
}

/// Checks one attribute at each corner against `expected(triangle, vertex)`.
template <class T, class Expected>
void expectAtCorners(const MeshData& mesh, const Array<T>& values, const Expected& expected,
                     double tolerance = 1e-6) {
  validate(mesh);
  ASSERT_FALSE(values.empty());
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) {
      ASSERT_TRUE(isNear(values[vertex], expected(triangle, vertex), tolerance)) << vertex;
    }
  }
}

}  // namespace

TEST(Normals, AreSharpOrSmoothByTheCreaseAngle) {
  const MeshData smooth = withNormals(boxMesh({1, 2, 5}), radians(91));
  expectAtCorners(smooth, smooth.normals, [&](const Triangle&, std::uint32_t vertex) {
    return glm::normalize(glm::sign(smooth.positions[vertex]));
  });
  for (const double angle : {0.0, radians(90)}) {
    EXPECT_EQ(withNormals(smooth, angle), boxMesh({1, 2, 5}));
  }
  EXPECT_THAT([] { withNormals(boxMesh(), NAN); }, throwsWith("crease angle"));
}

TEST(Normals, RunOnAcrossSeamsAndStopAtRims) {
  for (const MeshData& shape : {sphereMesh(), cylinderMesh(), torusMesh()}) {
    const MeshData mesh = withNormals(shape);
    ASSERT_EQ(mesh.triangles, shape.triangles);
    expectAtCorners(
        mesh, mesh.normals,
        [&](const Triangle&, std::uint32_t vertex) { return shape.normals[vertex]; }, 0.01);
  }
}

TEST(NormalsThreads, OfAFineSpherePointOutwards) {
  const MeshData mesh = withNormals(sphereMesh({.segments = 200, .rings = 100}));
  expectAtCorners(
      mesh, mesh.normals,
      [&](const Triangle&, std::uint32_t vertex) { return mesh.positions[vertex]; }, 1e-3);
}

TEST(Normals, SplitVerticesWithTheirAttributes) {
  MeshData folded = mirroredSquares();
  folded.positions.edit()[4] = {1, 1, -1};
  folded.positions.edit()[5] = {1, 0, -1};
  const MeshData mesh = withNormals(folded);
  EXPECT_EQ(mesh.positions.size(), 8);
  expectAtCorners(mesh, mesh.normals, [&](const Triangle& triangle, std::uint32_t) {
    return glm::normalize(areaOf(mesh, triangle));
  });
  expectAtCorners(mesh, mesh.uv0, [&](const Triangle&, std::uint32_t vertex) {
    const Vec3f& position = mesh.positions[vertex];
    return Vec2f(position.x + position.z, 1 - position.y);
  });
}

TEST(Normals, KeepTheSidesOfASheetApartAndIgnoreDegenerateFaces) {
  const MeshData front = mirroredSquares();
  MeshData sheet = front;
  for (const auto& [a, b, c] : front.triangles) {
    sheet.triangles.edit().push_back({c, b, a});
  }
  const MeshData mesh = withNormals(sheet, pi);
  EXPECT_EQ(mesh.positions.size(), 12);
  expectAtCorners(mesh, mesh.normals, [&](const Triangle& triangle, std::uint32_t) {
    return glm::normalize(areaOf(mesh, triangle));
  });

  MeshData untidy = mirroredSquares();
  untidy.triangles.edit().insert(untidy.triangles.edit().begin(), {{0, 2, 4}, {3, 3, 1}});
  EXPECT_THAT(withNormals(untidy).normals,
              testing::AllOf(testing::SizeIs(6), testing::Each(Vec3f(0, 0, 1))));
}

TEST(Tangents, FollowGltfAndSplitWhereThePictureIsMirrored) {
  const MeshData mesh = withTangents(mirroredSquares());
  EXPECT_EQ(mesh.positions.size(), 8);
  expectAtCorners(mesh, mesh.tangents, [&](const Triangle& triangle, std::uint32_t) {
    return mesh.positions[triangle[0]].x < 1 ? Vec4f(1, 0, 0, 1) : Vec4f(-1, 0, 0, -1);
  });
}

TEST(Tangents, RunEastOnACylinderByEitherUvSet) {
  MeshData tube = cylinderMesh({.capped = false});
  std::swap(tube.uv0, tube.uv1);
  const MeshData mesh = withTangents(tube, 1);
  expectAtCorners(mesh, mesh.tangents, [&](const Triangle&, std::uint32_t vertex) {
    return Vec4f(glm::cross(Vec3f(0, 1, 0), mesh.normals[vertex]), 1);
  });
  EXPECT_THAT([&] { withTangents(tube); }, throwsWith("uv0"));
  EXPECT_THAT([&] { withTangents(tube, 2); }, throwsWith("not 2"));
}

TEST(Tangents, AreWeightedByAnglesAsSeenAlongTheNormal) {
  // The faces span 90 and 45 degrees at vertex 0 when seen from +Z, whatever their slopes. The
  // first one's u grows along X, and the second one's along (1, 1).
  const MeshData mesh = withTangents({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 1, 3}},
                                      .triangles = {{0, 1, 2}, {0, 2, 3}},
                                      .normals = std::vector(4, Vec3f(0, 0, 1)),
                                      .uv0 = {{0, 0}, {1, 0}, {0, -1}, {-1, -2}}});
  const Vec3 sum = 90.0 * Vec3(1, 0, 0) + 45.0 * glm::normalize(Vec3(1, 1, 0));
  EXPECT_TRUE(isNear(mesh.tangents[0], Vec4f(glm::normalize(sum), 1), 1e-6));
}

TEST(Tangents, AreNotSharedByFacesThatOnlyTouchAtAVertex) {
  const MeshData mesh =
      withTangents({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}},
                    .triangles = {{0, 1, 2}, {0, 3, 4}},
                    .normals = std::vector(5, Vec3f(0, 0, 1)),
                    .uv0 = {{0, 0}, {1, 0}, {0, -1}, {0, -1}, {-1, 0}}});
  expectAtCorners(mesh, mesh.tangents, [&](const Triangle& triangle, std::uint32_t) {
    return triangle[1] == 1 ? Vec4f(1, 0, 0, 1) : Vec4f(0, 1, 0, 1);
  });
}

TEST(Tangents, AreUnitAndAcrossTheNormalWhateverTheUvs) {
  for (const float value : {0.0F, NAN}) {
    MeshData box = boxMesh();
    box.uv0 = std::vector(box.positions.size(), Vec2f(value));
    const MeshData mesh = withTangents(box);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      EXPECT_NEAR(glm::length(Vec3f(mesh.tangents[vertex])), 1, 1e-6);
      EXPECT_NEAR(glm::dot(Vec3f(mesh.tangents[vertex]), mesh.normals[vertex]), 0, 1e-6);
    }
  }
}

}  // namespace coppice::test
