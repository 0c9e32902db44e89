#include <map>

#include "coppice/core/file.h"
#include "coppice/io/load.h"
#include "coppice/io/page_file.h"
#include "coppice/io/save.h"
#include "coppice/procgeo/c_api.h"
#include "coppice/procscene/graph_format.h"
#include "coppice/procscene/procedural_pages.h"
#include "coppice/scene/background_work.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/culler.h"
#include "coppice/scene/geometry_nodes.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/pick.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"

#include "procscene/sample_data.h"
#include "support/expect.h"
#include "support/graph_xml.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;

Geometry levelsOfBall(proc::Inputs inputs = {}) {
  inputs["geometry"] = runNode<Geometry>("Mesh::Icosphere", {{"subdivisions", 2}});
  return runNode<Geometry>("Scene::Levels", inputs);
}

std::vector<std::uint64_t> trianglesOfLevels(const Lod& lod) {
  std::vector<std::uint64_t> counts;
  for (const auto& level : lod) counts.push_back(countContents(level).triangles);
  return counts;
}

TEST(LevelsNode, SurviveInstancingJoiningAndMaterialsAndRealizeAsTheFinest) {
  const auto copies = runNode<Geometry>(
      "Points::Instance", {{"geometry", runNode<Geometry>("Mesh::Box")},
                           {"instance", levelsOfBall({{"size", 80.0F}, {"minSize", 3.0F}})}});
  const auto joined = runNode<Geometry>(
      "Geometry::Join", {{"geometry1", copies}, {"geometry2", levelsOfBall({{"size", 10.0F}})}});
  const auto painted = runNode<Geometry>(
      "Scene::SetMaterial", {{"geometry", joined}, {"material", MaterialData{.name = "red"}}});

  const auto root = nodesFromGeometry(painted);
  const auto lods = findAll<Lod>(root);
  ASSERT_EQ(lods.size(), 2);
  EXPECT_EQ(find<Instances>(root)->child(0), lods[0]);
  EXPECT_THAT(trianglesOfLevels(*lods[0]), ElementsAre(320, 80, 20));
  EXPECT_THAT(lods[0]->minSizes(), ElementsAre(80, 40, 3));
  EXPECT_THAT(lods[1]->minSizes(), ElementsAre(10, 5, 0));
  for (const auto& shape : findAll<Shape>(root)) EXPECT_EQ(shape->material()->name(), "red");
  EXPECT_EQ(runNode<Geometry>("Points::Realize", {{"geometry", painted}}).surface.faceCount(),
            9 * 320);
}

TEST(LevelsNode, TakeALevelThatIsGivenAndSimplifyOnFromIt) {
  const auto given = runNode<Geometry>("Mesh::Icosphere", {{"subdivisions", 3}});
  const auto root = nodesFromGeometry(levelsOfBall({{"level2", given}}));
  EXPECT_THAT(trianglesOfLevels(*find<Lod>(root)), ElementsAre(320, 1280, 320));
}

TEST(LevelsNode, PassThroughTheCInterface) {
  CoppiceValue* thing = coppiceGeometryNew("thing", nullptr);
  CoppiceValue* level = coppiceGeometryNew("", nullptr);
  const CoppiceInstance place{.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
  const std::uint32_t pick = 0;
  for (int count = 0; count < 2; ++count) coppiceGeometryAddItem(thing, level);
  const int done = coppiceGeometrySetInstances(thing, &place, &pick, 1);
  const std::array<float, 3> sizes{50, 5, 9};
  EXPECT_NE(coppiceGeometrySetLevels(thing, sizes.data(), 3), done);
  EXPECT_NE(coppiceGeometrySetLevels(thing, &sizes[1], 2), done);
  EXPECT_EQ(coppiceValueGeometry(thing)->levelCount, 0);
  EXPECT_EQ(coppiceGeometrySetLevels(thing, sizes.data(), 2), done);
  const CoppiceGeometry* read = coppiceValueGeometry(thing);
  EXPECT_THAT(std::vector(read->levelSizes, read->levelSizes + read->levelCount),
              ElementsAre(50, 5));
  coppiceValueFree(level);
  coppiceValueFree(thing);
}

void settleUnder(Scene& scene, const Vec3& eye) {
  Culler culler;
  culler.cull(scene, {.worldFromCamera = lookAlong(eye, {1, 0, 0})}, {9, 9});
  finishBackgroundWork(scene);
  EXPECT_THAT(scene.warnings(), testing::IsEmpty());
}

/// Each tile is a flat square, with `cuts` faces along x.
class ProceduralPageThreads : public testing::Test {
 protected:
  ProceduralPageThreads() {
    writeFile(graph_,
              GraphXml()
                  .input("center", "Vector")
                  .input("size", "Float", R"(default="1")")
                  .input("cuts", "Integer", R"(default="1")")
                  .node("grid", "Mesh::Grid",
                        {{"size", "<inputs.size"}, {"columns", "<inputs.cuts"}, {"rows", "1"}})
                  .output("geometry", "Geometry::Geometry", "grid.geometry")
                  .text());
  }

  ScratchFolder folder_;
  std::filesystem::path graph_ = folder_ / "tile.xml";
  proc::Engine engine_;
  Scene scene_;
};

TEST_F(ProceduralPageThreads, TilesCoverTheSquareOnceAndStayOutOfTheCache) {
  const Vec3 center(1e7, 0, -1e7);
  scene_.root().addChild(proceduralTiles(engine_.load(graph_), {center, 64, 5, 0.25}));
  settleUnder(scene_, center - Vec3(32, 0, 32));
  // At a corner, one tile of each size is quartered, which adds three.
  EXPECT_EQ(countContents(scene_.root()).shapes, 4 + 4 * 3);
  double area = 0;
  traverse(scene_.root(), [&](const Path& path) {
    if (const auto* shape = dynamic_cast<const Shape*>(path.node().get())) {
      area += shape->bounds().size().x * shape->bounds().size().z;
    }
    return path.node()->enabled() ? Visit::Continue : Visit::Prune;
  });
  EXPECT_EQ(area, 64 * 64);
  EXPECT_EQ(localBounds(scene_.root(), Fit::Vertices),
            (Box{center - Vec3(32, 0, 32), center + Vec3(32, 0, 32)}));
  EXPECT_EQ(engine_.cacheBytes(), 0);
}

TEST_F(ProceduralPageThreads, AreSavedAsReferencesWithTheirInputs) {
  const proc::Procedure procedure = engine_.load(graph_);
  const auto root = make<Group>();
  root->addChild(
      proceduralTiles(procedure, {.size = 64, .levels = 2, .reach = 0.25}, {{{"cuts", 3}}}));
  root->add<PagedGroup>(pageFromProcedure(procedure, {{{"cuts", 50}}}), PageOptions{.range = 99});
  EXPECT_THAT(save(root, folder_ / "world.glb"), testing::IsEmpty());

  registerGraphFormat();
  scene_.root().addChild(load(folder_ / "world.glb").root);
  EXPECT_EQ(countContents(scene_.root()).triangles, 0);
  settleUnder(scene_, {32, 0, 32});
  EXPECT_EQ(countContents(scene_.root()).triangles, 2 * (7 * 3 + 50));
}

TEST_F(ProceduralPageThreads, RefuseWhatCannotWork) {
  const proc::Procedure procedure = engine_.load(graph_);
  EXPECT_THAT([&] { pageFromProcedure(procedure, {{{"cats", 1}}}); }, throwsWith("cats", "cuts"));
  EXPECT_THAT([&] { proceduralTiles(procedure, {.levels = 0}); }, throwsWith("levels"));
  EXPECT_THAT([&] { proceduralTiles(procedureOfNode("Mesh::Box"), {}); }, throwsWith("center"));
}

TEST_F(ProceduralPageThreads, AnImportedModelsPagesStayUnderTheGraphsFolder) {
  std::filesystem::create_directory(folder_ / "inside");
  writeFile(folder_ / "inside/import.xml",
            GraphXml()
                .node("import", "Files::ImportModel", {{"file", "index.glb"}})
                .output("geometry", "Geometry::Geometry", "import.geometry")
                .text());
  const auto importWithPage = [&](const std::filesystem::path& file) {
    save(nodesFromGeometry(runNode<Geometry>("Mesh::Box")), file);
    save(make<PagedGroup>(pageFromFile(file)), folder_ / "inside/index.glb");
    return engine_.load(folder_ / "inside/import.xml").run().get<Geometry>("geometry");
  };
  EXPECT_EQ(importWithPage(folder_ / "inside/page.glb").surface.faceCount(), 12);
  EXPECT_EQ(importWithPage(folder_ / "outside.glb").surface.faceCount(), 0);
}

#ifndef COPPICE_SANITIZED  // There, its tiles would take a minute.

/// Where two tiles meet at different heights, a level ray from over the lower one must meet a wall.
/// Returns the step's height.
double checkSeam(const Scene& scene, const Vec3& place, const Vec3& across) {
  constexpr double aside = 0.002;
  const auto heightAt = [&](double side) {
    const auto hit = pick(scene, Ray{place + across * side + Vec3(0, 5000, 0), {0, -1, 0}});
    EXPECT_TRUE(hit) << "there is a hole at " << describe(place);
    return hit ? hit->point.y : 0;
  };
  const double before = heightAt(-aside);
  const double after = heightAt(aside);
  if (std::abs(after - before) < 0.05) return 0;
  const Vec3 uphill = after > before ? across : -across;
  for (const double share : {0.25, 0.75}) {
    const Vec3 start = place - uphill * aside + Vec3(0, glm::mix(before, after, share), 0);
    const auto wall = pick(scene, Ray{start, uphill});
    EXPECT_TRUE(wall && wall->distance < 2 * aside) << "there is a crack at " << describe(start);
  }
  return std::abs(after - before);
}

// The short reach puts tiles several levels apart side by side, as while they are still loading.
TEST(EndlessWorld, HasNoCracksBetweenTilesOrLevels) {
  const auto tile = proc::Engine().load(COPPICE_SOURCE "/examples/graphs/world_tile.xml");
  const Vec3 center(49'152, 0, -57'344);
  for (const double reach : {0.2, 1.0}) {
    Scene scene;
    scene.root().addChild(proceduralTiles(tile, {center, 8192, 5, reach}, {{{"forest", 0.0F}}}));
    settleUnder(scene, center + Vec3(300, 100, 1500));
    for (const auto& trees : findAll<Instances>(scene.root())) trees->setVisible(false);
    int steps = 0;
    for (int line = -15; line <= 15; ++line) {
      for (double along = -4090; along < 4096; along += 37) {
        steps += checkSeam(scene, center + Vec3(256 * line, 0, along), {1, 0, 0}) > 0 ? 1 : 0;
        steps += checkSeam(scene, center + Vec3(along, 0, 256 * line), {0, 0, 1}) > 0 ? 1 : 0;
      }
    }
    EXPECT_GT(steps, 50);
  }
}

TEST(EndlessWorld, TilesOfOneSizeShareTheirBordersToTheBit) {
  const auto tile = proc::Engine().load(COPPICE_SOURCE "/examples/graphs/world_tile.xml");
  const auto border = [&](float center, float x) {
    const Surface surface =
        tile.run({{"center", Vec3f(center, 0, -60'160)}}).get<Geometry>("geometry").surface;
    std::map<float, float> heights;
    for (const Vec3f& point : surface.positions) {
      if (point.x != x) continue;
      float& height = heights.try_emplace(point.z, point.y).first->second;
      height = std::max(height, point.y);
    }
    return heights;
  };
  EXPECT_EQ(border(60'160, 256).size(), 65);
  EXPECT_EQ(border(60'160, 256), border(60'672, -256));
}

#endif

}  // namespace
}  // namespace coppice::test
