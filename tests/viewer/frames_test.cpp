#include <chrono>
#include <thread>

#include "coppice/scene/camera.h"
#include "coppice/scene/controllers.h"
#include "coppice/scene/frame_loop.h"
#include "coppice/scene/light.h"

#include "viewer/window_test.h"

namespace coppice::test {
namespace {

TEST_F(Window, DrawsNothingWhileStill) {
  viewer_.setStatisticsVisible(true);
  viewer_.setGridVisible(true);
  send("mousemove 10 10");
  send("mousemove 20 20");
  const int pictures = pictures_;
  send("mousemove 30 30 key x");
  const int frames = middleHelm->frames;
  for (int turn = 0; turn < 10; ++turn) viewer_.step(0.02);
  EXPECT_EQ(pictures_, pictures);
  EXPECT_EQ(middleHelm->frames, frames);

  left->setVisible(false);
  viewer_.step();
  EXPECT_EQ(pictures_, pictures + 1);
}

TEST_F(Window, RunsABusyBehaviourWithoutDrawing) {
  int updates = 0;
  middle->attach<OnUpdate>([&](const FrameContext& /*frame*/) { ++updates; });
  send("mousemove 10 10");
  const int pictures = pictures_;
  middle->attach<OnUpdate>([&, last = updates + 5](const FrameContext& frame) {
    if (updates == last) frame.quit();
  });
  viewer_.run();
  EXPECT_LE(pictures_, pictures + 1);
}

TEST_F(Window, WarnsOnceWhenTheShadowMapsRunOut) {
  int warnings = 0;
  viewer_.onWarnings([&](const std::vector<Warning>& found) { warnings += std::ssize(found); });
  scene.root().add<Shape>(boxMesh());
  for (int count = 0; count < 129; ++count) {
    scene.root().add<DirectionalLight>()->setCastsShadows(true);
  }
  for (int frame = 0; frame < 2; ++frame) {
    const int before = pictures_;
    viewer_.setRenderOptions({.samples = 1});
    ASSERT_TRUE(runUntil([&] { return pictures_ > before; }));
  }
  EXPECT_EQ(warnings, 1);
}

TEST_F(Window, APostWakesIt) {
  send("mousemove 10 10");
  viewer_.onDrawn([&](const FrameStats& stats) {
    if (stats.drawn == 2) viewer_.close();
  });
  const std::jthread poster([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));  // For the window to fall asleep.
    scene.post([&] { left->detach(); });
  });
  viewer_.run();
  EXPECT_EQ(left->scene(), nullptr);
}

TEST_F(Window, LooksThroughACameraUntilItGoes) {
  const auto mount = scene.root().add<Transform>(Trs{.translation = {3, 0, 5}});
  const auto camera = mount->add<OrthographicCamera>();
  camera->setHeight(1);
  viewer_.setCamera(camera);
  EXPECT_TRUE(shows(shipColor, pictureSize.width * pictureSize.height));

  mount->setTranslation({3, 1, 5});
  send("mousemove 200 120 mousedown 1 mousemove 100 120 mouseup 1");
  EXPECT_TRUE(shows(shipColor, pictureSize.width * pictureSize.height / 2));

  mount->detach();
  EXPECT_TRUE(shows(shipColor, 3 * shipPixels));
  EXPECT_TRUE(viewer_.camera().empty());
}

TEST_F(Window, FramesOnePlacementAndOrbitsAroundIt) {
  viewer_.frame(right);
  send("mousemove 200 120 mousedown 1 mousemove 130 150 mouseup 1");
  EXPECT_TRUE(isNear(*viewer_.view().pixelOf({3, 0, 0}, pictureSize), {199.5, 119.5}, 1e-6));
  EXPECT_NEAR(viewer_.view().lens.height, 2 / (1 - 2 * FramingOptions().margin), 1e-6);
}

TEST_F(Window, FramesASceneOnceItHasSomethingToShow) {
  Scene late;
  Viewer second(late, {.size = {64, 64}});
  second.step();
  late.post([&] { late.root().add<Transform>(Trs{{100, 0, 0}})->add<Shape>(boxMesh()); });
  second.step();
  EXPECT_TRUE(isNear(eyeOf(second.view()), eyeOf(viewFraming(late.root(), {64, 64}))));
}

TEST_F(Window, RefusesAPathOfAnotherScene) {
  const Scene other;
  EXPECT_THAT([&] { viewer_.setHighlight(other.root()); }, throwsWith("not in the scene"));
  EXPECT_THAT([&] { viewer_.setCamera(left); }, throwsWith("not a camera"));
}

TEST_F(Window, ABehaviourMayChooseTheCamera) {
  const auto camera = make<OrthographicCamera>();
  scene.root().add<Transform>(Trs{.translation = {0, 0, 7}})->addChild(camera);
  bool chosen = false;
  middle->attach<OnUpdate>([&](const FrameContext& frame) {
    if (!std::exchange(chosen, true)) frame.loop.setCamera(camera);
  });
  send("mousemove 10 10");
  send("mousedown 1 mousemove 90 10 mouseup 1");
  EXPECT_EQ(viewer_.camera(), Path(camera));
  EXPECT_EQ(eyeOf(viewer_.view()), Vec3(0, 0, 7));
  viewer_.setCamera({});
  EXPECT_EQ(eyeOf(viewer_.view()), Vec3(0, 0, 10));
}

}  // namespace
}  // namespace coppice::test
