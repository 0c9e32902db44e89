#include <algorithm>
#include <set>

#include "modules/mesh/mesh_measures.h"

namespace coppice {
namespace {

Geometry asTriangles(const Geometry& geometry) {
  return MeshRun("Triangulate", {{"geometry", geometry}}).geometry;
}

bool noFaceRepeatsAPoint(const Surface& surface) {
  for (std::size_t face = 0; face < surface.faceCount(); ++face) {
    const auto points = surface.face(face);
    if (std::set(points.begin(), points.end()).size() != points.size()) return false;
  }
  return true;
}

TEST(MeshDissolve, UndoesTriangulation) {
  for (const auto& plan : {planL, planT, planU}) {
    const Geometry prism = prismOf(plan);
    const Surface made = MeshRun("Dissolve", {{"geometry", asTriangles(prism)}}).surface;
    EXPECT_EQ(made.faceCount(), plan.size() + 2);
    EXPECT_EQ(made.positions, prism.surface.positions);
    EXPECT_TRUE(isClosedManifold(made));
    EXPECT_NEAR(volumeOf(made), volumeOf(prism.surface), 1e-6);
  }
}

TEST(MeshDissolve, APlanOfTrianglesGetsOneRoof) {
  const MeshRun plan("Dissolve", {{"geometry", asTriangles(planOf(planL))}});
  EXPECT_EQ(MeshRun("Roof", {{"geometry", plan.geometry}}).faces("slopes").size(), planL.size());
}

TEST(MeshDissolve, AGridKeepsOnlyItsBorder) {
  const Geometry grid = asTriangles(MeshRun("Grid").geometry);
  const Surface made = MeshRun("Dissolve", {{"geometry", grid}, {"angle", 0.0}}).surface;
  ASSERT_EQ(made.faceCount(), 1U);
  EXPECT_EQ(made.positions.size(), 40U);
  EXPECT_NEAR(areaVectorOf(made, 0).y, 1, 1e-6);
}

TEST(MeshDissolve, MakesNoHoleAroundAFaceThatStays) {
  const Geometry grid = MeshRun("Grid", {{"columns", 5}, {"rows", 5}}).geometry;
  for (int kept = 0; kept < 25; ++kept) {
    const auto others = proc::mapField([](bool isKept) { return !isKept; }, onlyFace(kept));
    const Surface made = MeshRun("Dissolve", {{"geometry", grid}, {"selection", others}}).surface;
    const bool isEnclosed = kept / 5 % 4 != 0 && kept % 5 % 4 != 0;
    EXPECT_EQ(made.faceCount(), isEnclosed ? 3U : 2U) << kept;
    EXPECT_TRUE(noFaceRepeatsAPoint(made)) << kept;
    EXPECT_EQ(eulerNumberOf(made), 1) << kept;
    EXPECT_NEAR(areaOf(made), 1, 1e-6) << kept;
  }
}

TEST(MeshDissolve, KeepsMaterialsAndUvSeams) {
  Geometry grid = MeshRun("Grid").geometry;
  const Geometry seamed =
      MeshRun("ProjectUv", {{"geometry", grid}, {"selection", onlyFace(0)}, {"size", Vec3f(3)}})
          .geometry;
  EXPECT_EQ(MeshRun("Dissolve", {{"geometry", seamed}}).surface.faceCount(), 2U);

  std::vector<int> materials(100);
  std::fill_n(materials.begin(), 30, 1);
  grid.surface.faceAttributes.set("material", Array(materials));
  grid.surface.materials = {{.name = "grass"}, {.name = "sand"}};
  const Surface made = MeshRun("Dissolve", {{"geometry", grid}}).surface;
  ASSERT_EQ(made.faceCount(), 2U);
  EXPECT_EQ((*made.faceAttributes.find<int>("material"))[0], 1);
  EXPECT_NEAR(areaVectorOf(made, 0).y, 0.3, 1e-6);
}

TEST(MeshDissolve, GentleBendsDoNotAddUp) {
  const Geometry sphere = MeshRun("Icosphere").geometry;
  EXPECT_TRUE(MeshRun("Dissolve", {{"geometry", sphere}}).geometry == sphere);
  const Surface made = MeshRun("Dissolve", {{"geometry", sphere}, {"angle", 0.5}}).surface;
  EXPECT_TRUE(isClosedManifold(made));
  EXPECT_TRUE(noFaceRepeatsAPoint(made));
  EXPECT_LT(made.faceCount(), sphere.surface.faceCount() / 2);
  EXPECT_GT(made.faceCount(), 12U);  // A cap of that angle is a sixteenth of the sphere.
}

}  // namespace
}  // namespace coppice
