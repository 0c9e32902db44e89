#include "coppice/scene/mesh.h"

#include <thread>

#include "coppice/geometry/normals.h"
#include "coppice/scene/pick.h"

#include "scene/fixtures.h"

namespace coppice::test {
namespace {

template <class Move>
MeshData withMovedVertices(MeshData data, const Move& move) {
  for (Vec3f& position : data.positions.edit()) position = move(Vec3(position));
  return data;
}

void expectMeshNormals(const Mesh& mesh, const std::function<Vec3(std::uint32_t)>& expected,
                       double tolerance) {
  ASSERT_EQ(mesh.data().normals.size(), mesh.data().positions.size());
  for (const Triangle& triangle : mesh.data().triangles) {
    for (const std::uint32_t vertex : triangle) {
      ASSERT_TRUE(isNear(Vec3(mesh.data().normals[vertex]), expected(vertex), tolerance)) << vertex;
    }
  }
}

/// Two squares with vertices of their own, which meet along the Z axis. The right one is raised.
std::vector<Vec3f> hingeAt(float angle) {
  const float x = std::cos(angle);
  const float y = std::sin(angle);
  return {{-1, 0, 0}, {-1, 0, 1}, {0, 0, 1}, {0, 0, 0}, {0, 0, 0}, {0, 0, 1}, {x, y, 1}, {x, y, 0}};
}

MeshData hingeMesh(float angle) {
  return withNormals(
      {.positions = hingeAt(angle), .triangles = {{0, 1, 2}, {0, 2, 3}, {4, 5, 6}, {4, 6, 7}}});
}

void movePositions(Mesh& mesh, Array<Vec3f> positions) {
  MeshData data = mesh.data();
  data.positions = std::move(positions);
  mesh.update(std::move(data));
}

TEST(MeshUpdate, ComputedNormalsAreAsIfComputedAnew) {
  Mesh mesh(withNormals(planeMesh({.size = {4, 4}, .columns = 100, .rows = 100}), pi));
  const MeshData flat = mesh.data();
  for (const double phase : {0.0, 1.0, 2.0}) {
    const MeshData wave = withMovedVertices(flat, [&](const Vec3& point) {
      return point + Vec3(0, 0.5 * std::sin(3 * point.x + phase) * std::cos(point.z), 0);
    });
    movePositions(mesh, wave.positions);
    const MeshData expected = withNormals(wave, pi);
    expectMeshNormals(mesh, [&](std::uint32_t vertex) { return expected.normals[vertex]; }, 1e-5);
  }
}

TEST(MeshUpdate, AStretchedSphereHasAnEllipsoidsNormalsAndNoSeam) {
  Mesh mesh(sphereMesh());
  const Vec3 radii(1, 1.5, 2);
  mesh.update(withMovedVertices(mesh.data(), [&](const Vec3& point) { return point * radii; }));
  const auto gradient = [&](std::uint32_t vertex) {
    return glm::normalize(Vec3(mesh.data().positions[vertex]) / (radii * radii));
  };
  expectMeshNormals(mesh, gradient, 0.02);
}

TEST(MeshUpdate, AuthoredNormalsTurnWithTheMeshAndDoNotDrift) {
  MeshData rest = boxMesh();
  for (Vec3f& normal : rest.normals.edit()) normal = glm::normalize(normal + Vec3f(0.5, 0.2, 0.1));
  Mesh mesh(rest);
  Quat turn(1, 0, 0, 0);
  for (int step = 0; step < 999; ++step) {
    turn = glm::angleAxis(0.1 * step, glm::normalize(Vec3(1, 2, 3)));
    const double size = (step + 2) % 7;  // It vanishes now and then.
    movePositions(mesh, withMovedVertices(rest, [&](const Vec3& point) {
                          return turn * point * size;
                        }).positions);
  }
  expectMeshNormals(mesh, [&](std::uint32_t at) { return turn * Vec3(rest.normals[at]); }, 1e-5);
}

TEST(MeshUpdate, AShiftKeepsTheNormalsExactly) {
  const MeshData rest = coneMesh();
  Mesh mesh(rest);
  mesh.update(withMovedVertices(rest, [](const Vec3& point) { return point + 1000.1; }));
  EXPECT_EQ(mesh.data().normals, rest.normals);
}

TEST(MeshUpdate, ACreaseStaysSharpAfterLyingFlat) {
  Mesh mesh(hingeMesh(1));
  movePositions(mesh, hingeAt(0));
  movePositions(mesh, hingeAt(0.25));
  const Vec3 raised(-std::sin(0.25), std::cos(0.25), 0);
  expectMeshNormals(mesh, [&](std::uint32_t at) { return at < 4 ? Vec3(0, 1, 0) : raised; }, 1e-6);
}

TEST(MeshUpdate, ASeamOpensWhenItsVerticesPart) {
  Mesh mesh(hingeMesh(0));
  movePositions(mesh,
                withMovedVertices(mesh.data(), [](const Vec3& at) { return 2.0 * at; }).positions);
  std::vector<Vec3f> apart = hingeAt(1);
  for (Vec3f& position : std::span(apart).subspan(4)) position.x += 1;
  movePositions(mesh, apart);
  const Vec3 raised(-std::sin(1.0), std::cos(1.0), 0);
  expectMeshNormals(mesh, [&](std::uint32_t at) { return at < 4 ? Vec3(0, 1, 0) : raised; }, 1e-6);
}

TEST(MeshUpdate, NewTrianglesChangeOnlyTheNormalsThatTheyTouch) {
  MeshData data = hingeMesh(1);
  const Vec3f authored = glm::normalize(Vec3f(1, 2, 0));
  std::fill_n(data.normals.edit().begin() + 4, 4, authored);
  Mesh mesh(data);
  data.triangles = {{2, 1, 0}, {3, 2, 0}, {4, 5, 6}, {4, 6, 7}};
  mesh.update(data);
  expectMeshNormals(
      mesh, [&](std::uint32_t at) { return at < 4 ? Vec3f(0, -1, 0) : authored; }, 1e-6);
}

TEST(MeshUpdate, TangentsGoOnlyWithWhatTheyWereMadeFrom) {
  const MeshData rest = withTangents(planeMesh());
  const auto tangentsAfter = [&](const auto& edit) {
    Mesh mesh(rest);
    MeshData data = rest;
    edit(data);
    mesh.update(data);
    return mesh.data().tangents.size();
  };
  EXPECT_EQ(tangentsAfter([](MeshData& data) { data.colors.edit().resize(4, Rgba(1)); }), 4);
  EXPECT_EQ(tangentsAfter([](MeshData& data) { data.positions.edit()[0].y = 1; }), 0);
  EXPECT_EQ(tangentsAfter([](MeshData& data) { data.triangles.edit().pop_back(); }), 0);
  EXPECT_EQ(tangentsAfter([](MeshData& data) { data.uv1 = data.uv0; }), 0);
}

TEST(MeshUpdate, BadDataChangesNothing) {
  const MeshData rest = boxMesh();
  Mesh mesh(rest);
  MeshData data = rest;
  data.triangles.edit()[0][0] = 99;
  EXPECT_THROW(mesh.update(data), UsageError);
  EXPECT_EQ(mesh.data(), rest);
}

TEST(MeshThreads, ScenesOnSeveralThreadsMayPickOneMesh) {
  for (int round = 0; round < 10; ++round) {
    const auto mesh = make<Mesh>(sphereMesh());
    const auto pickIt = [&] {
      Scene scene;
      scene.root().add<Shape>(mesh);
      EXPECT_NEAR(pick(scene, {{0.01, 9, 0.02}, {0, -1, 0}}).value().distance, 8, 0.01);
    };
    const std::array threads{std::jthread(pickIt), std::jthread(pickIt), std::jthread(pickIt)};
  }
}

}  // namespace
}  // namespace coppice::test
