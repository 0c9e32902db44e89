#include <algorithm>
#include <set>

#include "modules/geometry/samples.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;

double leastGap(std::span<const Vec3f> points, const Vec3f& from) {
  double least = INFINITY;
  for (const Vec3f& point : points) {
    if (&point != &from) least = std::min<double>(least, glm::distance(point, from));
  }
  return least;
}

Geometry namedKit() {
  Geometry tree = unitCube();
  tree.name = "tree";
  Geometry rock = sheet(1, 1);
  rock.name = "rock";
  return {.instances = {{tree, rock}, {{}, {}}, {0, 1}}};
}

TEST(ScatterNode, CoversAConcaveFaceEvenlyAndCarriesAttributes) {
  Geometry ell{
      .surface = {.positions = {{0, 0, 0}, {0, 0, 2}, {1, 0, 2}, {1, 0, 1}, {2, 0, 1}, {2, 0, 0}},
                  .corners = {2, 3, 4, 5, 0, 1},
                  .faceStarts = {0, 6}}};
  ell.surface.pointAttributes.set("home", ell.surface.positions);
  const PointCloud cloud =
      made("Points::Scatter", {{"geometry", ell}, {"density", 1000.0F}}).points;
  ASSERT_EQ(cloud.positions.size(), 3000U);
  const auto homes = storedIn<Vec3f>(cloud.attributes, "home");
  std::array<int, 4> quarters{};
  for (std::size_t at = 0; at < homes.size(); ++at) {
    ASSERT_TRUE(isNear(homes[at], cloud.positions[at], 1e-5));
    ++quarters[(homes[at].x > 1 ? 1 : 0) + (homes[at].z > 1 ? 2 : 0)];
  }
  const auto third = testing::AllOf(testing::Gt(900), testing::Lt(1100));  // Four deviations.
  EXPECT_THAT(quarters, ElementsAre(third, third, third, 0));
  EXPECT_EQ(storedIn<Vec3f>(cloud.attributes, "normal"), std::vector(3000, Vec3f(0, 1, 0)));
}

TEST(ScatterNode, KeepsPointsOnTheirOwnFacesWhateverTheirShapes) {
  // Side by side: a triangle, a dart that needs its second diagonal, a line, and a trapezium.
  Geometry row{.surface = {.positions = {{0, 0, 0},
                                         {0, 0, 2},
                                         {2, 0, 0},
                                         {10, 0, 2},
                                         {10.5, 0, 0.5},
                                         {12, 0, 0},
                                         {10, 0, 0},
                                         {20, 0, 0},
                                         {20, 0, 3},
                                         {21, 0, 1},
                                         {21, 0, 0}},
                           .corners = {0, 1, 2, 3, 4, 5, 6, 0, 2, 5, 7, 8, 9, 10},
                           .faceStarts = {0, 3, 7, 10, 14}}};
  row.surface.faceAttributes.set("left", Array<float>{0, 10, -1, 20});
  row.surface.pointAttributes.set("home", row.surface.positions);
  const PointCloud cloud =
      made("Points::Scatter", {{"geometry", row}, {"density", 1000.0F}}).points;
  ASSERT_EQ(cloud.positions.size(), 5000U);
  const auto lefts = storedIn<float>(cloud.attributes, "left");
  const auto homes = storedIn<Vec3f>(cloud.attributes, "home");
  int inLeftHalf = 0;
  for (std::size_t at = 0; at < homes.size(); ++at) {
    ASSERT_TRUE(isNear(homes[at], cloud.positions[at], 1e-4));
    ASSERT_EQ(lefts[at], at < 2000 ? 0 : at < 3000 ? 10 : 20);
    const float x = homes[at].x - lefts[at];
    const float z = homes[at].z;
    if (lefts[at] == 10) {
      ASSERT_LT(std::min(3 * x + z, x + 3 * z), 2.001F);
    }
    if (lefts[at] == 20 && x < 0.5F) ++inLeftHalf;
  }
  EXPECT_NEAR(inLeftHalf, 1250, 90);  // Four deviations.
  EXPECT_EQ(storedIn<Vec3f>(cloud.attributes, "normal"), std::vector(5000, Vec3f(0, 1, 0)));
}

TEST(ScatterNode, PointsStayWhenOthersAreAdded) {
  const auto scattered = [](const proc::Field<float>& density, float probability = 1) {
    const PointCloud cloud =
        made("Points::Scatter",
             {{"geometry", sheet(20, 20)}, {"density", density}, {"probability", probability}})
            .points;
    std::set<std::tuple<int, float, float>> points;
    for (std::size_t at = 0; at < cloud.positions.size(); ++at) {
      points.emplace((*cloud.attributes.find<int>("id"))[at], cloud.positions[at].x,
                     cloud.positions[at].z);
    }
    return points;
  };
  const auto sparse = scattered(0.5F);
  const auto dense =
      scattered(proc::mapField([](float x) { return x < 10 ? 3.0F : 0.5F; }, coordinate(0)));
  const auto masked = scattered(3.0F, 0.25F);
  EXPECT_NEAR(sparse.size(), 200, 40);
  EXPECT_NEAR(dense.size(), 700, 30);
  EXPECT_NEAR(masked.size(), 300, 60);
  EXPECT_TRUE(std::ranges::includes(dense, sparse));
  EXPECT_TRUE(std::ranges::includes(scattered(3.0F), masked));
  EXPECT_THAT([&] { scattered(1e30F); }, throwsWith("memory limit"));
}

TEST(PoissonDiskNode, KeepsItsDistanceAndLeavesNoLargeHole) {
  const Array<Vec3f> points =
      made("Points::PoissonDisk", {{"geometry", sheet(4, 4)}, {"distance", 0.25F}})
          .points.positions;
  for (const Vec3f& point : points) EXPECT_GE(leastGap(points, point), 0.25 - 1e-6);
  const Geometry probes = sheet(4, 4);
  for (const Vec3f& probe : probes.surface.positions) EXPECT_LT(leastGap(points, probe), 0.5);
}

TEST(PruneNode, TheHigherPriorityStays) {
  const Geometry row = cloudAt({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {4, 0, 0}, {8, 0, 0}});
  const auto radius = proc::mapField([](float x) { return x == 8 ? 3.5F : 0.6F; }, coordinate(0));
  EXPECT_THAT(
      made("Points::Prune", {{"geometry", row}, {"radius", radius}, {"priority", coordinate(0)}})
          .points.positions,
      ElementsAre(Vec3f(0), Vec3f(2, 0, 0), Vec3f(8, 0, 0)));
  EXPECT_EQ(made("Points::Prune",
                 {{"geometry", cloudAt(std::vector(500, Vec3f(1e6)))}, {"radius", 1e-6F}})
                .points.positions.size(),
            1U);
}

TEST(PruneNode, KeepsEveryOtherOfALongRow) {
  std::vector<Vec3f> row(70'001, Vec3f(0));
  for (std::size_t at = 0; at < row.size(); ++at) row[at].x = static_cast<float>(at);
  const Geometry kept = made(
      "Points::Prune", {{"geometry", cloudAt(row)}, {"radius", 0.6F}, {"priority", coordinate(0)}});
  EXPECT_EQ(kept.points.positions.size(), 35'001U);
}

TEST(FromElementsNode, GivesFaceCentresWithTheirNormals) {
  const PointCloud cloud =
      made("Points::FromElements",
           {{"geometry", unitCube()}, {"domain", "face"}, {"selection", below(1, 0.9F)}})
          .points;
  EXPECT_THAT(storedIn<int>(cloud.attributes, "id"), ElementsAre(0, 1, 2, 4, 5));
  for (std::size_t at = 0; at < cloud.positions.size(); ++at) {
    EXPECT_EQ(cloud.positions[at],
              0.5F + 0.5F * storedIn<Vec3f>(cloud.attributes, "normal").at(at));
  }
}

TEST(InstanceNode, TurnsByEulerAnglesAndThenAligns) {
  Geometry points = cloudAt({{0, 0, 0}, {0.3F, -2, 1}, {7, 3.2F, -12}, {-6.3F, 25, 3.14F}});
  points.points.attributes.set("normal", Array(std::vector(4, Vec3f(1, 0, 0))));
  for (const float align : {0.0F, 1.0F}) {
    const InstanceSet set = made("Points::Instance", {{"geometry", points},
                                                      {"instance", unitCube()},
                                                      {"rotation", positionField()},
                                                      {"scale", Vec3f(1, 2, 3)},
                                                      {"align", align}})
                                .instances;
    ASSERT_EQ(set.transforms.size(), 4U);
    for (const InstanceTransform& actual : set.transforms) {
      const Quat turn = glm::angleAxis(-align * pi / 2, Vec3(0, 0, 1)) * Quat(actual.translation);
      EXPECT_TRUE(isNear(actual.matrix(), toMatrix({actual.translation, turn, {1, 2, 3}}), 2e-5));
    }
  }
}

TEST(InstanceNode, PicksByIndexOrByName) {
  const auto names = [](const char* pick, const char* list) {
    const auto index = proc::mapField([](int at) { return at - 1; }, proc::indexField());
    const InstanceSet set = made("Points::Instance", {{"geometry", sheet(1, 1)},
                                                      {"instance", namedKit()},
                                                      {"pick", pick},
                                                      {"names", list},
                                                      {"index", index}})
                                .instances;
    std::vector<std::string> picked;
    for (const std::uint32_t item : set.picks) picked.push_back(set.kit[item].name);
    return picked;
  };
  EXPECT_THAT(names("byIndex", ""), ElementsAre("rock", "tree", "rock", "tree"));
  EXPECT_THAT(names("byName", "rock, rock, tree"), ElementsAre("tree", "rock", "rock", "tree"));
  EXPECT_THAT([&] { names("byName", "rokc"); }, throwsWith("did you mean 'rock'"));
}

TEST(TransformInstancesNode, MovesAlongEitherAxes) {
  const Geometry turned =
      copiesOf(unitCube(), {{.rotation = Quatf(glm::angleAxis(pi / 2, Vec3(0, 1, 0)))}});
  const auto place = [&](const char* space) {
    return made("Points::TransformInstances",
                {{"geometry", turned}, {"translation", Vec3f(1, 0, 0)}, {"space", space}})
        .instances.transforms[0]
        .translation;
  };
  EXPECT_TRUE(isNear(place("local"), Vec3(0, 0, -1), 1e-6));
  EXPECT_TRUE(isNear(place("world"), Vec3(1, 0, 0)));
}

TEST(RealizeNode, KeepsVolumeMaterialsAndAttributes) {
  Geometry cube = made("Geometry::StoreAttribute",
                       {{"geometry", unitCube()}, {"domain", "edge"}, {"value", 3.0F}});
  cube.surface.materials = {{.name = "stone"}};
  cube.surface.pointAttributes.set("normal", Array(std::vector(8, Vec3f(1, 0, 0))));
  Geometry wire = polyline({{0, 0, 0}, {0, 1, 0}});
  wire.lights = {LightData()};
  Geometry mixed{.instances = {{cube, wire, doubledCubes(2)},
                               {{.scale = {-2, 1, 1}}, {.translation = {0, 5, 0}}, {}, {}, {}},
                               {0, 1, 2, 1, 0}}};
  mixed.instances.attributes.set("age", Array<int>{1, 2, 3, 4, 5});
  const Geometry real = made("Points::Realize", {{"geometry", mixed}});
  EXPECT_TRUE(real.instances.picks.empty());
  EXPECT_EQ(bounds(real), bounds(mixed));
  EXPECT_NEAR(volumeOf(real.surface), 2 + 4 + 1, 1e-6);
  EXPECT_THAT(storedIn<int>(real.curves.pointAttributes, "age"), ElementsAre(2, 2, 4, 4));
  EXPECT_EQ(std::ranges::count(storedIn<float>(real.surface.edgeAttributes, "value"), 3.0F), 24);
  EXPECT_EQ(storedIn<Vec3f>(real.surface.pointAttributes, "normal").at(0), Vec3f(-1, 0, 0));
  EXPECT_EQ(real.lights[0].position, Vec3f(0, 5, 0));
  const std::vector<MeshPart> parts = meshParts(real.surface);
  ASSERT_EQ(parts.size(), 2U);
  EXPECT_EQ(parts[0].material.name, "stone");
  EXPECT_EQ(parts[1].mesh.positions.size(), 4U * 24);  // They had no normals, so are still creased.
  EXPECT_THAT([] { made("Points::Realize", {{"geometry", doubledCubes(60)}}); },
              throwsWith("memory limit"));
}

TEST(PointThreads, OneThreadAndManyMakeTheSame) {
  const auto forest = [](int threads) {
    setThreadCount(threads);
    const Geometry points =
        made("Points::Scatter", {{"geometry", sheet(140, 140)}, {"density", 1.5F}});
    const Geometry spaced = made("Points::Prune", {{"geometry", points}});
    const Geometry copies =
        made("Points::Instance",
             {{"geometry", spaced}, {"instance", sheet(1, 1)}, {"rotation", positionField()}});
    return made("Points::Realize", {{"geometry", copies}});
  };
  EXPECT_TRUE(forest(1) == forest(4));
  setThreadCount(0);
}

}  // namespace
}  // namespace coppice::test
