#include "coppice/scene/camera.h"
#include "coppice/scene/effects.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/geometry_nodes.h"
#include "coppice/scene/scene.h"
#include "coppice/scene/search.h"
#include "coppice/scene/sky.h"
#include "coppice/scene/view.h"

#include "support/expect.h"
#include "support/nodes.h"

namespace coppice::test {
namespace {

Geometry beachCamera() {
  return runNode<Geometry>(
      "Scene::Camera",
      {{"name", "beach"}, {"position", "1,2,3"}, {"target", "4,0,3"}, {"fieldOfView", 0.5}});
}

Geometry joinOfTwo(const Geometry& first, const Geometry& second) {
  return runNode<Geometry>("Geometry::Join", {{"geometry1", first}, {"geometry2", second}});
}

std::vector<View> viewsOfCameras(const Geometry& geometry) {
  Scene scene;
  scene.root().addChild(nodesFromGeometry(geometry));
  EXPECT_THAT(scene.warnings(), testing::IsEmpty());
  std::vector<View> views;
  for (const auto& camera : findAll<Camera>(scene.root())) {
    EXPECT_EQ(camera->name(), "beach");
    for (const Path& path : pathsTo(*camera)) views.push_back(viewFrom(path));
  }
  return views;
}

TEST(SceneSettings, BecomeNodes) {
  const auto sky = runNode<Geometry>(
      "Scene::Sky", {{"sunElevation", 0.25}, {"hazeDistance", 900.0}, {"cloudSeed", 7}});
  const auto fog = runNode<Geometry>("Scene::Fog", {{"visibilityRange", 50.0}});
  const auto effects = runNode<Geometry>("Scene::Effects", {{"bloom", 0.5}, {"ground", true}});
  const auto root = nodesFromGeometry(joinOfTwo(joinOfTwo(sky, fog), effects));
  EXPECT_EQ(find<Sky>(root)->data(),
            (SkyData{.sunElevation = 0.25F, .hazeDistance = 900, .cloudSeed = 7}));
  EXPECT_EQ(find<Fog>(root)->visibilityRange(), 50);
  EXPECT_EQ(find<Effects>(root)->data(), (EffectsData{.ground = true, .bloom = 0.5F}));
}

TEST(SceneSettings, ACameraMovesWithItsGeometry) {
  // So far that it goes to the origin, which the join then takes from the fog.
  const auto moved = runNode<Geometry>(
      "Geometry::Transform",
      {{"geometry", beachCamera()}, {"translation", "2000,0,0"}, {"rotation", "0,1.5707963,0"}});
  const std::vector<View> views = viewsOfCameras(joinOfTwo(runNode<Geometry>("Scene::Fog"), moved));
  ASSERT_EQ(views.size(), 1U);
  EXPECT_TRUE(isNear(views[0].worldFromCamera, lookAt({2003, 2, -1}, {2003, 0, -4}), 1e-3));
  EXPECT_EQ(views[0].lens.fieldOfView, 0.5);
}

TEST(SceneSettings, InstancedCamerasAreWhereRealizedOnesAre) {
  const Geometry pair{.instances = {.kit = {beachCamera()},
                                    .transforms = {{}, {.translation = {0, 5, 0}}},
                                    .picks = {0, 0}}};
  for (const Geometry& each : {pair, runNode<Geometry>("Points::Realize", {{"geometry", pair}})}) {
    const std::vector<View> views = viewsOfCameras(each);
    ASSERT_EQ(views.size(), 2U);
    EXPECT_TRUE(isNear(views[0].worldFromCamera, lookAt({1, 2, 3}, {4, 0, 3}), 1e-5));
    EXPECT_TRUE(isNear(views[1].worldFromCamera, lookAt({1, 7, 3}, {4, 5, 3}), 1e-5));
  }
}

TEST(SceneSettings, ACameraAtItsTargetIsRefused) {
  EXPECT_THAT([] { runNode("Scene::Camera", {{"position", "0,0,0"}}); },
              throwsWith("at its target"));
}

}  // namespace
}  // namespace coppice::test
