// A material's lengths are in its mesh's units, so they must follow a scale that is baked.

#include "coppice/geometry/detail_layers.h"
#include "coppice/io/model_geometry.h"
#include "coppice/scene/geometry_nodes.h"
#include "coppice/scene/transform.h"

#include "support/expect.h"
#include "support/nodes.h"

namespace coppice::test {
namespace {

Geometry glassBox() {
  MaterialData glass{.factors = {.transmission = 1, .thickness = 2, .attenuationDistance = 3}};
  auto box = runNode<Geometry>("Mesh::Box", {});
  box.surface.materials = {
      withDetailLayer(glass, {.color = ImageData({1, 1}, 1, Array<float>{1}), .size = 5})};
  box.surface.faceAttributes.set("material", Array<int>(std::vector<int>(6, 0)));
  return box;
}

void expectScaled(const Geometry& geometry, std::size_t face, float scale) {
  const int material = (*geometry.surface.faceAttributes.find<int>("material"))[face];
  const PbrFactors& factors = geometry.surface.materials[material].factors;
  EXPECT_FLOAT_EQ(factors.thickness, 2 * scale);
  EXPECT_FLOAT_EQ(factors.detail1Size, 5 * scale);
  EXPECT_EQ(factors.attenuationDistance, 3) << "it is in the world's units";
}

TEST(MeshLengths, FollowATransform) {
  expectScaled(
      runNode<Geometry>("Geometry::Transform", {{"geometry", glassBox()}, {"scale", "1,-2,6"}}), 0,
      3);
}

TEST(MeshLengths, FollowRealizedInstancesWhichShareMaterialsOfNearlyOneScale) {
  const Geometry instances{
      .instances = {
          .kit = {glassBox()},
          .transforms = {{.scale = Vec3f(0.01)}, {.scale = Vec3f(7)}, {.scale = Vec3f(7.02)}},
          .picks = {0, 0, 0}}};
  const auto realized = runNode<Geometry>("Points::Realize", {{"geometry", instances}});
  expectScaled(realized, 0, 0.01F);
  expectScaled(realized, 6, 7);
  EXPECT_EQ(realized.surface.materials.size(), 2U);
}

TEST(MeshLengths, FollowTheTransformsOfNodesThatBecomeGeometry) {
  const auto centimeters = make<Transform>(Trs{.scale = Vec3(0.01)});
  centimeters->addChild(nodesFromGeometry(glassBox()));
  const PbrFactors factors = geometryFromNodes(centimeters).surface.materials[0].factors;
  EXPECT_FLOAT_EQ(factors.thickness, 0.02F);
  EXPECT_FLOAT_EQ(factors.detail1Size, 0.05F);
}

}  // namespace
}  // namespace coppice::test
