#include "manual/manual.h"

namespace coppice::test {
namespace {

TEST_F(Manual, FormatsLoadsAndSavingSaves) {
  {
#include "formats_1.inc"
  }
#include "saving_1.inc"
  EXPECT_GT(countContents(scene.root()).triangles, 0U);
  EXPECT_EQ(countContents(load("world.glb").root).triangles, countContents(scene.root()).triangles);
}

TEST_F(Manual, FormatsSwitchesVariants) {
  const auto upper = make<Shape>(boxMesh());
  setVariants(*upper, {{"beach", make<UnlitMaterial>()}, {"street", make<UnlitMaterial>()}});
  save(upper, "shoe.glb");
  capturePrinting();
#include "formats_2.inc"
  EXPECT_EQ(printed(), "beach\nstreet\n");
  EXPECT_EQ(sole->material(), gold);
}

Array<Vec3f> parsePoints(std::span<const std::uint8_t> bytes) {
  return std::vector<Vec3f>(std::ranges::count(bytes, '\n'));
}

TEST_F(Manual, FormatsRegistersOne) {
#include "formats_3.inc"
  writeFile("scan.xyz", "0 0 0\n0 0 0\n");
  EXPECT_EQ(countContents(load("scan.xyz").root).points, 2U);
}

TEST_F(Manual, CocoAndBopWritesADataSet) {
  scene.root().add<Shape>(boxMesh())->setClassId(1);
#include "coco_and_bop_1.inc"
  EXPECT_EQ(countContents(load("bolts/models/obj_000001.ply").root).triangles, 12U);
  EXPECT_EQ(readImage("bolts/test/000000/depth/000000.png").bits(), 16);
}

TEST_F(Manual, PointCloudsAddsAProperty) {
#include "point_clouds_1.inc"
  const auto saved = find<PointSet>(load("labelled.pcd").root);
  EXPECT_EQ(saved->findProperty("shiny")->values, NumberArray(Array<std::uint8_t>{0, 1, 0}));
  EXPECT_GT(saved->colors()[1].g, saved->colors()[0].g);
}

TEST_F(Manual, SavingKeepsAType) {
#include "saving_2.inc"
  scene.root().add<Beacon>()->channel = 11;
  save(scene.root(), "a.glb");
  EXPECT_EQ(find<Beacon>(load("a.glb").root)->channel, 11);
}

TEST_F(Manual, RobotsPosesAnArm) {
  const auto tool = make<Group>();
#include "robots_1.inc"
  // The elbow is 0.7 m up, and the forearm 0.4 m long.
  EXPECT_NEAR(hand[3].y, 0.7 - 0.4 * std::sin(0.3), 1e-9);
  EXPECT_TRUE(isNear(worldTransform(tool), hand));
}

TEST_F(Manual, LargeWorldsMakesLevelsAndPages) {
#include "large_worlds_1.inc"
  EXPECT_LT(countContents(statue->child(1)).triangles, countContents(statue->child(0)).triangles);

  const auto outline = make<Group>();
#include "large_worlds_2.inc"
  EXPECT_TRUE(loadPages(scene.root()).empty());
  EXPECT_EQ(countContents(scene.root()).triangles, 12U);
  EXPECT_EQ(pageStats(scene).budget, std::size_t{1} << 30);
}

TEST_F(Manual, LargeWorldsTilesASquare) {
#include "large_worlds_3.inc"
  EXPECT_EQ(find<PagedGroup>(scene.root())->bounds().size().x, 131'072);
}

}  // namespace
}  // namespace coppice::test
