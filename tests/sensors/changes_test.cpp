#include <filesystem>

#include "coppice/core/parallel.h"
#include "coppice/scene/instances.h"

#include "sensors/casting.h"
#include "sensors/ray_cast.h"
#include "support/forked.h"
#include "support/rigged_sheet.h"

namespace coppice::test {
namespace {

const detail::MeshTrees& treesOf(const Scene& scene) { return detail::RayCache::of(scene).trees; }

TEST(RaysAfterEdits, FollowMovesWithoutBuildingAnything) {
  Scene scene;
  const auto mover = scene.root().add<Transform>();
  mover->add<Shape>(boxMesh());
  const auto copies =
      scene.root().add<Instances>(Array<InstanceTransform>{{{1, 1, 0}}, {{9, 9, 9}}});
  copies->add<Shape>(coneMesh({.radius = 0.5, .height = 1}));
  placeShape(scene.root(), boxMesh(), {{0, 0, 50}});  // Behind the eye.
  const RaySet rays = RaySet::fan({0, 0, 5}, Vec3(0), 2, 12);
  const int before = expectSameAsPicks(scene, rays);
  EXPECT_EQ(treesOf(scene).builds(), 2U);

  mover->setTrs({{-1, 0, 1}, Quat(Vec3(1, 0, 1))});
  copies->setTransform(1, {{1, -1, 0}});
  EXPECT_GT(expectSameAsPicks(scene, rays), before);
  mover->setVisible(false);
  expectSameAsPicks(scene, rays);
  EXPECT_EQ(treesOf(scene).builds(), 2U);
}

TEST(RaysAfterEdits, FollowEditedMeshesAndMaterialsAndFreeTheirTrees) {
  Scene scene;
  const auto shape = placeShape(scene.root(), boxMesh());
  const auto distance = [&](double z) {
    return castRays(scene, {0, 0, z}, {0, 0, -1}).distance[0];
  };
  EXPECT_EQ(distance(5), 4.5);
  shape->mesh()->setData(boxMesh(Vec3(2)));
  EXPECT_EQ(distance(5), 4);
  EXPECT_TRUE(std::isinf(distance(0)));
  shape->mesh()->setSolid(false);
  EXPECT_EQ(distance(0), 1);

  for (const double side : {3.0, 4.0, 5.0}) {
    shape->setMesh(nullptr);  // The next mesh may get this one's address.
    shape->setMesh(make<Mesh>(boxMesh(Vec3(side))));
    EXPECT_EQ(distance(5), 5 - side / 2);
    EXPECT_EQ(treesOf(scene).size(), 1U);
  }
  shape->setMaterial(make<PhongMaterial>(PhongFactors{.transparency = 1}));
  EXPECT_TRUE(std::isinf(distance(5)));
}

TEST(RaysAfterEdits, FollowSkinsAndMorphs) {
  Scene scene;
  RiggedSheet sheet({.joints = 4, .influences = 2, .targets = 2});
  scene.root().addChild(sheet.root);
  const RaySet rays = RaySet::scattered(Vec3(0), 0.8, 150);
  for (std::size_t step = 1; step <= 4; ++step) {
    sheet.shake();
    if (step == 4) {
      sheet.shape->mesh()->setSolid(true);
      sheet.holder->setScale({-1, 1, 1});
    }
    EXPECT_GT(expectSameAsPicks(scene, rays, {}, 1e-5), 15);
    castRays(scene, rays.origins, rays.directions);
    EXPECT_EQ(treesOf(scene).builds(), step);
  }
  sheet.shape->detach();
  sheet.shape.reset();
  castRays(scene, rays.origins, rays.directions);
  EXPECT_EQ(treesOf(scene).size(), 0U);
}

TEST(RaysAfterEdits, LeaveEarlierResultsAlone) {
  Scene scene;
  placeShape(scene.root(), boxMesh());
  std::vector<RayHits> all;
  for (const double z : {1.0, 2.0, 3.0, 4.0}) all.push_back(castRays(scene, {0, 0, z}, {0, 0, -1}));
  for (std::size_t index = 0; index < 4; ++index) EXPECT_EQ(all[index].distance[0], index + 0.5);
}

#ifdef __linux__
TEST(RaysInAFork, UseOldTreesAndBuildNewOnesOnOneThread) {
  Scene scene;
  placeShape(scene.root(), sphereMesh());
  const RaySet rays = RaySet::fan({0, 0, 5}, Vec3(0), 1, 70);
  const RayHits inParent = castRays(scene, rays.origins, rays.directions);
  EXPECT_TRUE(passesInChild([&] {
    setThreadCount(1);
    EXPECT_EQ(castRays(scene, rays.origins, rays.directions).distance, inParent.distance);
    placeShape(scene.root(), planeMesh({.facing = Axis::Z, .columns = 100, .rows = 100}),
               {{0, 0, 2}});
    EXPECT_EQ(castRays(scene, {0, 0, 5}, {0, 0, -1}).distance[0], 3);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}), 1);
  }));
}
#endif

}  // namespace
}  // namespace coppice::test
