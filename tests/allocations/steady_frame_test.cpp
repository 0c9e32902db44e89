// Once its lists have grown to what a scene needs, a frame allocates nothing.

#include <gtest/gtest.h>

#include "coppice/core/parallel.h"
#include "coppice/geometry/primitives.h"
#include "coppice/scene/animator.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/controllers.h"
#include "coppice/scene/culler.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/frame_loop.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/label.h"
#include "coppice/scene/light.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/overlay.h"

#include "allocations/counter.h"
#include "support/rigged_sheet.h"

namespace coppice::test {
namespace {

// Enough for the work to be shared between threads.
#ifdef COPPICE_SANITIZED
constexpr int crowd = 2000;
#else
constexpr int crowd = 40'000;
#endif

Vec3 gridPlace(int index) {
  const int row = index / 200;
  return {index % 200 - 100, 0, -row};
}

// Everything in these scenes repeats after a second, which is eight frames.
class SteadyFrame : public testing::TestWithParam<int> {
 protected:
  SteadyFrame() {
    setThreadCount(GetParam());
    loop_.setView({.worldFromCamera = lookAt({0, 30, 90}, {0, 0, -20}), .lens = {.farClip = 500}});
  }
  ~SteadyFrame() override { setThreadCount(0); }

  std::size_t allocationsInASecond() {
    const std::size_t before = allocationCount();
    for (int frame = 0; frame < 8; ++frame) {
      loop_.step(1.0 / 8);
      static_cast<void>(loop_.wantsFrame());
      stats_ = culler_.cull(scene_, loop_.view(), loop_.size());
    }
    return allocationCount() - before;
  }

  void expectSteady(std::uint64_t leastDrawn) {
    EXPECT_GT(allocationsInASecond(), 0U) << "the count does not work";
    allocationsInASecond();
    allocationsInASecond();
    EXPECT_EQ(allocationsInASecond(), 0U);
    EXPECT_GE(stats_.drawn, leastDrawn);
  }

  std::shared_ptr<Transform> addCrowd() {
    auto hub = scene_.root().add<Transform>();
    for (int index = 0; index < crowd; ++index) {
      hub->add<Transform>(Trs{.translation = gridPlace(index)})->addChild(box_);
    }
    return hub;
  }

  std::shared_ptr<Instances> addInstances(const std::shared_ptr<Node>& child) {
    std::vector<InstanceTransform> entries(crowd);
    for (int index = 0; index < crowd; ++index) entries[index].translation = gridPlace(index);
    auto instances = scene_.root().add<Instances>(std::move(entries));
    instances->addChild(child);
    return instances;
  }

  Scene scene_;
  FrameLoop loop_{scene_};
  Culler culler_;
  FrameStats stats_;
  std::shared_ptr<Shape> box_ = make<Shape>(boxMesh());
};

TEST_P(SteadyFrame, OfAStillSceneSeenByATurningCamera) {
  addCrowd();
  const auto rig = scene_.root().add<Transform>(Trs{.translation = {0, 2, 0}});
  rig->attach<Spin>(Axis::Y, 2 * pi);
  loop_.setCamera(rig->add<PerspectiveCamera>());
  expectSteady(50);
}

TEST_P(SteadyFrame, OfAMovingScene) {
  const auto hub = addCrowd();
  for (const auto& child : *hub) child->attach<Spin>(Axis::X, 2 * pi);
  hub->attach<Spin>(Axis::Z, 2 * pi);
  expectSteady(crowd / 2);
}

TEST_P(SteadyFrame, OfADeepChainWithAMovingLeafAtEachLevel) {
  std::shared_ptr<Group> level = scene_.root().add<Group>();
  for (int depth = 0; depth < 200; ++depth, level = level->add<Group>()) {
    level->insertChild(0, make<Group>());
    const auto leaf = level->add<Group>()->add<Transform>();
    leaf->addChild(box_);
    leaf->attach<Spin>(Axis::X, 2 * pi);
  }
  expectSteady(200);
}

TEST_P(SteadyFrame, OfMovingInstances) {
  const auto instances = addInstances(box_);
  instances->attach<OnUpdate>([&instances = *instances](const FrameContext& frame) {
    for (int index = 0; index < crowd; index += 3) {
      const Vec3 lift(0, std::sin(2 * pi * frame.time), 0);
      instances.setTransform(index, {.translation = gridPlace(index) + lift});
    }
  });
  expectSteady(crowd / 2);
}

TEST_P(SteadyFrame, OfLevelsThatChangeAndAreMeasuredAgain) {
  const auto tree = make<Lod>(std::vector<double>{12, 2});
  const auto crown = tree->add<Transform>();
  crown->addChild(box_);
  crown->attach<Spin>(Axis::Y, 2 * pi);
  tree->add<Shape>(boxMesh());
  addInstances(tree);
  expectSteady(crowd / 2);
}

TEST_P(SteadyFrame, OfSkinsAndMorphsThatClipsDrive) {
  const RiggedSheet sheet({.joints = 4, .influences = 2, .targets = 2});
  const std::vector<Quat> turns{Quat(1, 0, 0, 0), Quat(0, 1, 0, 0)};
  const Clip wave{.tracks = {rotationTrack(sheet.joints[0], {0, 1}, turns),
                             translationTrack(sheet.joints[1], {0, 1}, {Vec3(0), Vec3(1)}),
                             morphTrack(sheet.shape, {0, 1}, {{0, 1}, {1, 0}})}};
  const auto animator = sheet.root->attach<Animator>(std::vector{wave, wave});
  animator->play(0);
  animator->play(1, {.fade = 100});
  scene_.root().addChild(sheet.root);
  scene_.root().add<Transform>()->addChild(sheet.root);
  expectSteady(2);
}

TEST_P(SteadyFrame, OfControllersDrawingsAndFixtures) {
  const auto hub = scene_.root().add<BoundsGroup>()->add<Transform>();
  hub->attach<Spin>(Axis::Y, 2 * pi);
  const auto moon = hub->add<Transform>(Trs{.translation = {3, 0, 0}});
  moon->addChild(box_);
  moon->add<Text>("moon");
  moon->add<PointLight>()->setOn(false);
  moon->attach<OnDraw>([mesh = box_->mesh()](const FrameContext& frame, Canvas& canvas) {
    canvas.mesh(mesh);
    canvas.line(Vec3(0), Vec3(1, std::sin(2 * pi * frame.time), 0));
    canvas.text("a label that is too long for a short string");
  });
  scene_.root().add<Fog>();
  scene_.root().add<ViewportOverlay>()->addChild(box_);
  const auto rig = scene_.root().add<Transform>();
  rig->attach<Follow>(moon, FollowOptions{.offset = {0, 1, 5}, .lag = 1});
  rig->attach<LookAt>(moon);
  rig->attach<FlyCamera>();
  loop_.setCamera(rig->add<PerspectiveCamera>());
  loop_.input().press(Key::W);
  expectSteady(1);

  const std::size_t before = allocationCount();
  loop_.tick();
  EXPECT_EQ(allocationCount(), before);
}

INSTANTIATE_TEST_SUITE_P(OnOneCoreAndTwo, SteadyFrame, testing::Values(1, 2));

}  // namespace
}  // namespace coppice::test
