#include <cmath>

#include "modules/mesh/mesh_measures.h"

namespace coppice {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

TEST(MeshExtrude, RegionsGetWallsOnlyAroundThem) {
  const Geometry grid =
      MeshRun("Grid", {{"size", Vec3f(3, 0, 2)}, {"columns", 3}, {"rows", 2}}).geometry;
  const MeshRun solid(
      "Extrude",
      {{"geometry", grid}, {"distance", 2.0}, {"keepBase", true}, {"offset", Vec3f(1, 1, 0)}});
  EXPECT_TRUE(isClosedManifold(solid.surface));
  EXPECT_NEAR(volumeOf(solid.surface), 18, 1e-5);
  EXPECT_EQ(solid.faces("sides").size(), 10U);
  EXPECT_NEAR(solid.area("top") + solid.area("base"), 12, 1e-5);
  EXPECT_EQ(MeshRun("Extrude", {{"geometry", grid}, {"mode", "faces"}}).faces("sides").size(), 24U);
}

TEST(MeshExtrude, ASolidFacesOutwardsWhicheverWayItGrows) {
  const auto volume = [](proc::Inputs inputs) {
    inputs.insert({{"geometry", planOf(planL)}, {"keepBase", true}});
    const MeshRun run("Extrude", inputs);
    EXPECT_TRUE(isClosedManifold(run.surface));
    return volumeOf(run.surface);
  };
  EXPECT_NEAR(volume({{"distance", -2.0}}), 18 * 2, 1e-5);
  EXPECT_NEAR(volume({{"distance", 1.0}, {"offset", Vec3f(1, -4, 0)}}), 18 * 3, 1e-5);
  EXPECT_NEAR(volume({{"distance", -1.0}, {"offset", Vec3f(0, 4, 0)}}), 18 * 3, 1e-5);
  const Geometry box = MeshRun("Box").geometry;
  EXPECT_NEAR(volume({{"geometry", box}, {"distance", -0.25}}), 1 - 0.125, 1e-5);

  // Each region goes its own way.
  const auto upOrDown =
      proc::mapField([](int face) { return face == 0 ? 1.0F : -3.0F; }, proc::indexField());
  const MeshRun both("Extrude",
                     {{"geometry", MeshRun("Grid", {{"columns", 2}, {"rows", 1}}).geometry},
                      {"mode", "faces"},
                      {"distance", upOrDown},
                      {"keepBase", true}});
  EXPECT_NEAR(volumeOf(both.surface), 0.5 * 1 + 0.5 * 3, 1e-5);

  const MeshRun recess("Extrude",
                       {{"geometry", box}, {"selection", onlyFace(2)}, {"distance", -0.25}});
  EXPECT_NEAR(volumeOf(recess.surface), 0.75, 1e-5);
}

TEST(MeshExtrude, EachFaceOfABentRegionMovesByTheDistance) {
  const MeshRun grown("Extrude", {{"geometry", MeshRun("Box").geometry}, {"distance", 0.5}});
  EXPECT_EQ(grown.surface.positions.size(), 8U);
  EXPECT_NEAR(volumeOf(grown.surface), 8, 1e-5);
}

TEST(MeshExtrude, TakesFieldsAndCarriesAttributesIntoKits) {
  Geometry item = MeshRun("Box").geometry;
  item.surface.faceAttributes.set("height", Array<float>{1, 2, 3, 4, 5, 6});
  const Geometry placed{
      .instances = {.kit = {item}, .transforms = {InstanceTransform{}}, .picks = {0}}};
  const MeshRun run("Extrude", {{"geometry", placed},
                                {"selection", onlyFace(2)},
                                {"distance", proc::attributeField<float>("height")}});
  const Surface& made = run.geometry.instances.kit[0].surface;
  EXPECT_TRUE(isClosedManifold(made));
  EXPECT_NEAR(volumeOf(made), 4, 1e-5);
  EXPECT_THAT(*made.faceAttributes.find<float>("height"),
              ElementsAre(1, 2, 3, 4, 5, 6, 3, 3, 3, 3));
}

TEST(MeshInset, LeavesAnEvenMarginInAConcaveFace) {
  const MeshRun run("Inset", {{"geometry", prismOf(planL)},
                              {"selection", onlyFace(0)},
                              {"thickness", 0.5},
                              {"depth", -0.25}});
  EXPECT_TRUE(isClosedManifold(run.surface));
  // A right-angled outline of area A and perimeter P shrinks to A - Pt + 4t².
  EXPECT_NEAR(run.area("inner"), 18 - 22 * 0.5 + 1, 1e-5);
  EXPECT_EQ(run.faces("rim").size(), 6U);
  EXPECT_NEAR(faceBounds(run.surface, run.faces("inner").at(0)).max.y, 0.75, 1e-6);
}

TEST(MeshInset, ANeckPartsAndANarrowFaceVanishes) {
  const Geometry dumbbell =
      planOf({{0, 0}, {10, 0}, {10, 4}, {6, 4}, {6, 1}, {4, 1}, {4, 4}, {0, 4}});
  const MeshRun parted("Inset", {{"geometry", dumbbell}, {"thickness", 1.0}});
  EXPECT_EQ(parted.faces("inner").size(), 2U);
  EXPECT_NEAR(parted.area("inner"), 8, 1e-5);
  const MeshRun gone("Inset", {{"geometry", dumbbell}, {"thickness", 1e30}});
  EXPECT_NEAR(gone.area("rim"), 34, 1e-5);
  EXPECT_TRUE(gone.faces("inner").empty());
}

TEST(MeshInset, CornersInLineStayOnTheRim) {
  const Geometry prism = prismOf({{0.1, 0}, {4, 0}, {4, 2.9}, {4, 3}, {0, 3}, {0, 0}});
  const MeshRun run("Inset", {{"geometry", prism}, {"selection", onlyFace(0)}, {"thickness", 1.0}});
  EXPECT_TRUE(isClosedManifold(run.surface));
  EXPECT_NEAR(run.area("inner"), 2, 1e-5);
  EXPECT_EQ(run.surface.face(run.faces("inner").at(0)).size(), 4U);
}

TEST(MeshInset, WarnsOfAFaceWithoutArea) {
  const Geometry line = planOf({{0, 0}, {1, 0}, {2, 0}});
  const MeshRun run("Inset", {{"geometry", line}});
  EXPECT_EQ(run.surface.positions, line.surface.positions);
  EXPECT_EQ(run.result.warnings.size(), 1U);
}

std::vector<double> stripWidths(const std::string& pattern, proc::Inputs inputs = {}) {
  inputs["geometry"] = planOf({{0, 0}, {10, 0}, {10, 1}, {0, 1}});
  const Surface surface = MeshRun("Split", inputs, {{"pattern", pattern}}).surface;
  std::vector<double> widths(surface.faceCount());
  for (std::size_t face = 0; face < widths.size(); ++face)
    widths[face] = faceBounds(surface, face).size().x;
  return widths;
}

TEST(MeshSplit, LaysOutFixedRelativeFloatingAndRepeatingSizes) {
  const std::pair<const char*, std::vector<double>> cases[] = {
      {"1 ~1 20% ~6", {1, 1, 2, 6}},
      {"1 ~1 ~2", {1, 3, 6}},
      {"0.5 {~2.9}* 0.5", {0.5, 3, 3, 3, 0.5}},
      {"~0.5 {4}* ~0.5", {1, 4, 4, 1}},
      {"{1 ~3.5}*", {1, 4, 1, 4}},
      {"{3}*", {3, 3, 3, 1}},
      {"6 0 6 6", {6, 4}},
      {"{~50}*", {10}},
      {"~1 {20}* ~1", {5, 5}},
      {"{0}*", {10}}};
  for (const auto& [pattern, widths] : cases) {
    EXPECT_THAT(stripWidths(pattern), Pointwise(DoubleNear(1e-5), widths)) << pattern;
  }
  EXPECT_THAT(stripWidths("edge ~1 edge", {{"edge", 2.0}}),
              Pointwise(DoubleNear(1e-5), {2.0, 6.0, 2.0}));
}

TEST(MeshSplit, NumbersAndNamesTheStripsFromTheBottom) {
  const Geometry tower = MeshRun("Box", {{"size", Vec3f(1, 8, 1)}}).geometry;
  const MeshRun run("Split",
                    {{"geometry", tower}, {"selection", onlyFace(0)}, {"axis", "vertical"}},
                    {{"pattern", "trim:1 {floor:~3}* trim:1"}});
  EXPECT_THAT(run.numbers("part"), ElementsAre(0, 1, 1, 2, -1, -1, -1, -1, -1));
  EXPECT_THAT(run.numbers("repeat"), ElementsAre(-1, 0, 1, -1, -1, -1, -1, -1, -1));
  EXPECT_EQ(run.numbers("repeats")[0], 2);
  EXPECT_THAT(run.faces("trim"), ElementsAre(0, 3));
  EXPECT_NEAR(faceBounds(run.surface, 0).max.y, -3, 1e-6);
  EXPECT_TRUE(isClosedManifold(run.surface));
}

TEST(MeshSplit, KeepsConcaveSolidsClosed) {
  for (const char* pattern : {"{~0.7}*", "{1}*"}) {
    Geometry solid = prismOf(planU, 3);
    for (const char* axis : {"vertical", "horizontal"}) {
      solid =
          MeshRun("Split", {{"geometry", solid}, {"axis", axis}}, {{"pattern", pattern}}).geometry;
      EXPECT_TRUE(isClosedManifold(solid.surface)) << pattern << axis;
      EXPECT_NEAR(areaOf(solid.surface), 2 * 30 + 3 * 34, 1e-3);
    }
  }
}

TEST(MeshBuilding, InterpolatesAttributesAcrossTheOldFace) {
  Geometry plan = planOf(planT);
  plan.surface.pointAttributes.set("rest", plan.surface.positions);
  plan.surface.cornerAttributes.set("uv", plan.surface.positions);
  for (const char* node : {"Split", "Inset", "Lots", "Roof"}) {
    const Surface made = MeshRun(node, {{"geometry", plan}}).surface;
    ASSERT_GT(made.faceCount(), 7U);
    for (std::size_t corner = 0; corner < made.corners.size(); ++corner) {
      const Vec3f below = made.positions[made.corners[corner]] * Vec3f(1, 0, 1);
      ASSERT_LT(
          glm::distance((*made.pointAttributes.find<Vec3f>("rest"))[made.corners[corner]], below),
          1e-5)
          << node;
      ASSERT_LT(glm::distance((*made.cornerAttributes.find<Vec3f>("uv"))[corner], below), 1e-5)
          << node;
    }
  }
}

TEST(MeshSplit, ExplainsABadPattern) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "no parts"},        {"{1", "never closed"},
      {"{1}", "needs a *"},    {"{1}* {2}*", "only one"},
      {"1 -2", "-2"},          {"1,5", "1,5"},
      {"axis", "has already"}, {"{1e-12}*", "memory limit"}};
  for (const auto& [pattern, cause] : cases) {
    EXPECT_THAT(failureOf("Split", {{"geometry", planOf(planL)}}, {{"pattern", pattern}}),
                HasSubstr(cause));
  }
}

TEST(MeshLots, LotsAndStreetsTileAConcavePlan) {
  proc::Inputs inputs{{"geometry", planOf(planU)},
                      {"area", 0.5},
                      {"gap", 0.1},
                      {"skew", 0.3},
                      {"keepStreets", true}};
  const MeshRun run("Lots", inputs);
  EXPECT_NEAR(run.area("lots") + run.area("streets"), 30, 1e-4);
  EXPECT_GT(run.area("streets"), 2);
  for (const std::size_t lot : run.faces("lots")) {
    EXPECT_THAT(areaVectorOf(run.surface, lot).y,
                testing::AllOf(testing::Gt(0), testing::Le(0.5001)));
  }
  inputs["seed"] = 1;
  EXPECT_NE(MeshRun("Lots", inputs).surface.positions, run.surface.positions);
}

TEST(MeshLots, ARegularDivisionHalvesATurnedSquare) {
  const Geometry square = planOf({{0, 0}, {8, 6}, {2, 14}, {-6, 8}});
  const MeshRun run("Lots", {{"geometry", square}, {"area", 7.0}, {"irregularity", 0.0}});
  ASSERT_EQ(run.surface.faceCount(), 16U);
  EXPECT_EQ(run.surface.positions.size(), 64U);
  EXPECT_NEAR(run.area("frontage"), 75, 1e-4);
  EXPECT_NEAR(areaOf(MeshRun("Lots", {{"geometry", square}, {"area", 60.0}, {"gap", 1.0}}).surface),
              90, 1e-4);
}

TEST(MeshLots, NoLotIsNarrowerThanAsked) {
  const Geometry block = planOf({{0, 0}, {30, 0}, {30, 20}, {0, 20}});
  const Surface lots =
      MeshRun("Lots",
              {{"geometry", block}, {"area", 1e-9}, {"minWidth", 3.0}, {"irregularity", 1.0}})
          .surface;
  for (std::size_t lot = 0; lot < lots.faceCount(); ++lot) {
    const Vec3 size = faceBounds(lots, lot).size();
    EXPECT_GE(std::min(size.x, size.z), 3 - 1e-5);
    EXPECT_LT(std::max(size.x, size.z), 6 + 1e-5);
  }
  EXPECT_THAT(failureOf("Lots", {{"geometry", block}, {"area", 1e-9}}), HasSubstr("memory limit"));
}

}  // namespace
}  // namespace coppice
