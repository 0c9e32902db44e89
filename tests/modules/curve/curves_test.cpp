#include "modules/curve/curve_checks.h"

namespace coppice::test {
namespace {

constexpr const char* squareOutline = "0,0,0; 0,0,4; 4,0,4; 4,0,0";

TEST(CurvePath, ReadsPointsAndNamesTheWrongOne) {
  const Curves curves = pathThrough(" 0,0,0;1, 2, 3\r\n4 5 6; | | -1e1,0,.5").curves;
  EXPECT_THAT(curves.starts, testing::ElementsAre(0, 3, 4));
  EXPECT_EQ(curves.positions[1], Vec3f(1, 2, 3));
  EXPECT_EQ(curves.positions[3], Vec3f(-10, 0, 0.5F));
  EXPECT_EQ(pathThrough(" ").curves.curveCount(), 0U);
  for (const std::string wrong : {"1,2", "1,2,3,4", "1,x,3", "1,nan,3"}) {
    EXPECT_THAT([&] { pathThrough("0,0,0;" + wrong); }, throwsWith("point 2", wrong));
  }
}

TEST(CurvePath, SmoothPassesThroughItsPointsWithoutAKink) {
  const char* text = "0,0,0; 5,0,0; 5.5,1,0; 0,3,2";
  const Curves knots = pathThrough(text).curves;
  const Curves smooth =
      curveNode("Path", {{"points", text}, {"smooth", true}, {"closed", true}, {"segments", 200}})
          .curves;
  ASSERT_EQ(smooth.positions.size(), 800U);
  const auto at = [&](int point) { return smooth.positions[(point + 800) % 800]; };
  for (int knot = 0; knot < 4; ++knot) {
    const int point = 200 * knot;
    EXPECT_EQ(at(point), knots.positions[knot]);
    EXPECT_TRUE(isNear(glm::normalize(at(point) - at(point - 1)),
                       glm::normalize(at(point + 1) - at(point)), 0.05));
  }
}

TEST(CurveShapes, FollowTheirFormulas) {
  const Curves hexagon = curveNode("Circle", {{"radius", 2}, {"count", 6}}).curves;
  EXPECT_THAT(hexagon.closed, testing::ElementsAre(1));
  EXPECT_NEAR(enclosedArea(hexagon), 6 * std::sqrt(3.0), 1e-5);

  EXPECT_EQ(curveNode("Line", {{"end", Vec3f(4, 8, 0)}, {"count", 5}}).curves.positions[1],
            Vec3f(1, 2, 0));

  const Curves spiral =
      curveNode("Spiral", {{"turns", 1.25}, {"endRadius", 3}, {"height", 5}, {"segments", 8}})
          .curves;
  ASSERT_EQ(spiral.positions.size(), 11U);
  EXPECT_TRUE(isNear(spiral.positions[10], Vec3f(0, 5, -3), 1e-6));
}

TEST(CurveResample, SpacesPointsEvenlyAndMixesAttributes) {
  Geometry corner = pathThrough("0,0,0; 1,0,0; 1,0,0; 1,0,5");
  corner.curves.pointAttributes.set("radius", Array<float>{0, 1, 1, 6});
  corner.curves.curveAttributes.set("tag", Array<int>{7});
  const Curves curves = curveNode("Resample", {{"geometry", corner}, {"count", 4}}).curves;
  EXPECT_THAT(curves.positions,
              testing::ElementsAre(Vec3f(0), Vec3f(1, 0, 1), Vec3f(1, 0, 3), Vec3f(1, 0, 5)));
  EXPECT_THAT(*curves.pointAttributes.find<float>("radius"),
              testing::Pointwise(testing::FloatNear(1e-6F), {0, 2, 4, 6}));
  EXPECT_EQ(curves.curveAttributes, corner.curves.curveAttributes);
}

TEST(CurveResample, BySpacingDividesEachCurveEvenly) {
  const auto spaced = [](bool closed, double spacing) {
    return curveNode("Resample", {{"geometry", pathThrough(squareOutline, closed)},
                                  {"mode", "spacing"},
                                  {"spacing", spacing}})
        .curves.positions;
  };
  EXPECT_EQ(spaced(true, 1.02).size(), 16U);
  EXPECT_EQ(spaced(true, 1.02)[15], Vec3f(1, 0, 0));
  EXPECT_EQ(spaced(false, 1.02).size(), 13U);
  EXPECT_EQ(spaced(false, 1000).size(), 2U);
  const auto absurd = [] {
    curveNode("Resample",
              {{"geometry", pathThrough("0,0,0;1e9,0,0")}, {"mode", "spacing"}, {"spacing", 1e-3}});
  };
  EXPECT_THAT(absurd, throwsWith("points"));
}

TEST(CurveResample, ReachesIntoKitsAndLeavesOtherParts) {
  Geometry scene{.points = {.positions = {Vec3f(1)}}};
  scene.instances = {
      .kit = {pathThrough(squareOutline)}, .transforms = {InstanceTransform{}}, .picks = {0U}};
  const Geometry result = curveNode("Resample", {{"geometry", scene}, {"count", 9}});
  EXPECT_EQ(result.instances.kit[0].curves.positions.size(), 9U);
  EXPECT_EQ(result.points.positions.data(), scene.points.positions.data());
}

Geometry twoQuads() {
  return {
      .surface = {.positions = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}, {1, 0, 1}, {2, 0, 1}},
                  .corners = {0, 3, 4, 1, 1, 4, 5, 2},
                  .faceStarts = {0, 4, 8}}};
}

TEST(CurveFromEdges, ChainsEdgesBetweenJunctions) {
  const Geometry all = curveNode("FromEdges", {{"geometry", twoQuads()}});
  EXPECT_THAT(all.curves.closed, testing::ElementsAre(0, 0, 0));
  EXPECT_EQ(all.curves.positions.size(), 4U + 4U + 2U);
  EXPECT_EQ(all.surface.faceCount(), 0U);

  const Curves border =
      curveNode("FromEdges", {{"geometry", twoQuads()}, {"bordersOnly", true}}).curves;
  EXPECT_THAT(border.closed, testing::ElementsAre(1));
  EXPECT_DOUBLE_EQ(enclosedArea(border), 2);

  const auto front = proc::mapField([](Vec3f place) { return place.z > 0.9F; },
                                    proc::attributeField<Vec3f>("position"));
  EXPECT_THAT(
      curveNode("FromEdges", {{"geometry", twoQuads()}, {"selection", front}}).curves.positions,
      testing::ElementsAre(Vec3f(0, 0, 1), Vec3f(1, 0, 1), Vec3f(2, 0, 1)));
}

Curves offsetBy(const std::string& points, double distance, const char* corners = "sharp") {
  return curveNode("Offset", {{"geometry", pathThrough(points, true)},
                              {"distance", distance},
                              {"corners", corners}})
      .curves;
}

TEST(CurveOffset, GrowsAndShrinksOutlinesOfEitherWinding) {
  EXPECT_NEAR(enclosedArea(offsetBy(squareOutline, 1)), 36, 1e-5);
  EXPECT_NEAR(enclosedArea(offsetBy(squareOutline, -1)), 4, 1e-5);
  EXPECT_NEAR(enclosedArea(offsetBy("0,0,0; 4,0,0; 4,0,4; 0,0,4", 1)), -36, 1e-5);
  EXPECT_NEAR(enclosedArea(offsetBy(squareOutline, 1, "round")), 16 + 16 + pi, 0.03);
  EXPECT_EQ(offsetBy(squareOutline, -2.1).curveCount(), 0U);
}

TEST(CurveOffset, SplitsAtANarrowWaistAndKeepsHeights) {
  const Curves halves = offsetBy(
      "0,7,0; 0,7,4; 4,7,4; 4,7,2.2; 6,7,2.2; 6,7,4; 10,7,4; 10,7,0; 6,7,0; 6,7,1.8; 4,7,1.8; "
      "4,7,0",
      -1);
  EXPECT_EQ(halves.curveCount(), 2U);
  EXPECT_NEAR(enclosedArea(halves), 8, 1e-4);
  for (const Vec3f& point : halves.positions) EXPECT_EQ(point.y, 7);
}

TEST(CurveOffset, MovesOpenCurvesToTheirRight) {
  const Geometry path = pathThrough("0,0,0; 0,1,-3; 3,2,-3");
  const Curves moved = curveNode("Offset", {{"geometry", path}, {"distance", 1}}).curves;
  EXPECT_TRUE(isNear(moved.positions[0], Vec3f(1, 0, 0), 1e-6));
  EXPECT_TRUE(isNear(moved.positions[1], Vec3f(1, 1, -2), 1e-6));
  EXPECT_TRUE(isNear(moved.positions[2], Vec3f(3, 2, -2), 1e-6));
}

}  // namespace
}  // namespace coppice::test
