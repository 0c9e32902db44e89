#include "modules/geometry/samples.h"

namespace coppice::test {
namespace {

std::size_t adviceToRealize(const std::string& node, const proc::Inputs& inputs) {
  const proc::Result result = runNode(node, inputs);
  for (const Warning& warning : result.warnings) {
    EXPECT_THAT(warning.message(), testing::HasSubstr("Points::Realize")) << node;
  }
  return result.warnings.size();
}

Geometry cubeInAnInstance() { return copiesOf(unitCube(), std::vector<InstanceTransform>(1)); }

Geometry cubeBesideAnInstance() {
  Geometry both = cubeInAnInstance();
  both.surface = unitCube().surface;
  return both;
}

TEST(SkippedInstances, AreWarnedOfWhereNothingElseIsLeft) {
  for (const char* node :
       {"Points::Scatter", "Points::PoissonDisk", "Geometry::RayCast", "Geometry::Nearest"}) {
    EXPECT_EQ(adviceToRealize(node, {{"geometry", cubeInAnInstance()}}), 1U) << node;
    EXPECT_EQ(adviceToRealize(node, {{"geometry", cubeBesideAnInstance()}}), 0U) << node;
    EXPECT_EQ(adviceToRealize(node, {{"geometry", Geometry()}}), 0U) << node;
  }
  Geometry dotted = cubeInAnInstance();
  EXPECT_EQ(adviceToRealize("Geometry::Nearest", {{"geometry", dotted}, {"target", "points"}}), 1U);
  dotted.points.positions = {Vec3f(1)};
  EXPECT_EQ(adviceToRealize("Geometry::Nearest", {{"geometry", dotted}, {"target", "points"}}), 0U);
  EXPECT_EQ(adviceToRealize("Geometry::Nearest", {{"geometry", dotted}}), 1U);
}

TEST(SkippedInstances, AreAlwaysWarnedOfByMirrorAndClip) {
  for (const char* node : {"Mesh::Mirror", "Mesh::Clip"}) {
    EXPECT_EQ(adviceToRealize(node, {{"geometry", cubeInAnInstance()}}), 1U) << node;
    EXPECT_EQ(adviceToRealize(node, {{"geometry", cubeBesideAnInstance()}}), 1U) << node;
    EXPECT_EQ(adviceToRealize(node, {{"geometry", unitCube()}}), 0U) << node;
  }
}

}  // namespace
}  // namespace coppice::test
