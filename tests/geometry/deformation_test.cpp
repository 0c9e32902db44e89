#include "coppice/geometry/normals.h"
#include "coppice/geometry/primitives.h"

#include "support/expect.h"

namespace coppice::test {
namespace {

TEST(WeightsAndTargets, AreValidated) {
  const auto validating = [](Array<Influence> influences, MorphTarget target = {}) {
    const MeshData mesh{.positions = {Vec3f(0), Vec3f(1)},
                        .influences = std::move(influences),
                        .targets = {std::move(target)}};
    return [mesh] { validate(mesh); };
  };
  EXPECT_NO_THROW(validating({{0, 1}, {1 << 20, 0}})());
  EXPECT_THAT(validating({{}, {}, {}}), throwsWith("3 influences", "2 positions"));
  EXPECT_THAT(validating({{}, {0, -1}}), throwsWith("vertex 1", "-1"));
  EXPECT_THAT(validating({{0, NAN}, {}}), throwsWith("vertex 0", "nan"));
  EXPECT_THAT(validating({{65536, 1}, {}}), throwsWith("joint 65536"));
  EXPECT_THAT(validating({}, {.normals = {Vec3f(0)}}), throwsWith("target 0", "1 normals"));
  EXPECT_THAT(validating({}, {.positions = {Vec3f(0), Vec3f(NAN)}}), throwsWith("not finite"));
}

TEST(WeightsAndTargets, GoWithVerticesThatAreSplit) {
  MeshData mesh = sphereMesh();
  mesh.targets = {{"", mesh.positions, mesh.positions, mesh.positions}};
  for (const Vec3f& position : mesh.positions) {
    for (int axis = 0; axis < 3; ++axis) mesh.influences.edit().push_back({0, position[axis] + 2});
  }
  const MeshData split = withTangents(withNormals(mesh, 0));
  ASSERT_GT(split.positions.size(), mesh.positions.size());
  EXPECT_EQ(split.targets.at(0),
            (MorphTarget{"", split.positions, split.positions, split.positions}));
  ASSERT_EQ(split.influences.size(), 3 * split.positions.size());
  for (std::size_t index = 0; index < split.influences.size(); ++index) {
    ASSERT_EQ(split.influences[index].weight,
              split.positions[index / 3][static_cast<int>(index % 3)] + 2);
  }
}

}  // namespace
}  // namespace coppice::test
