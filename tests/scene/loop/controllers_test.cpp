#include "coppice/scene/clone.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/search.h"

#include "scene/loop/looping.h"

namespace coppice::test {
namespace {

using Spinning = Looping;
using LookingAt = Looping;
using Following = Looping;
using Lambdas = Looping;

Vec3 worldPosition(const Path& path) { return worldTransform(path)[3]; }

Vec3 worldAxis(const Path& path, int axis) {
  return glm::normalize(Vec3(worldTransform(path)[axis]));
}

std::shared_ptr<Transform> addSkewed(Group& parent) {
  return parent.add<Transform>(
      Trs{{1, -2, 3}, glm::angleAxis(0.7, glm::normalize(Vec3(1, 2, 3))), {2, 0.5, 3}});
}

TEST_F(Spinning, AtPiMakesHalfATurnASecond) {
  for (const Axis axis : {Axis::X, Axis::Y, Axis::Z}) {
    const auto node = root().add<Transform>();
    node->attach<Spin>(axis, pi);
    const Vec3 next = unitVector(static_cast<Axis>((static_cast<int>(axis) + 1) % 3));
    loop_.runFor(0.5);
    EXPECT_TRUE(isNear(node->rotation() * next, glm::cross(unitVector(axis), next)));
    loop_.runFor(0.5);
    EXPECT_TRUE(isNear(node->rotation() * next, -next));
  }
}

TEST_F(Spinning, TurnsAboutAnyAxisOfTheParentOnTopOfTheRotation) {
  const auto node = root().add<Transform>();
  node->setRotation(pi / 2, Axis::Z);                 // X to Y.
  node->attach<Spin>(Vec3(2, 2, 2), 2 * pi / 3 / 4);  // Y to Z, in four seconds.
  loop_.runFor(4);
  EXPECT_TRUE(isNear(node->rotation() * Vec3(1, 0, 0), {0, 0, 1}));
  EXPECT_THAT([] { Spin(Vec3(0), 1); }, throwsWith("axis"));
  EXPECT_THAT([] { Spin(Axis::X, std::nan("")); }, throwsWith("speed"));
}

TEST_F(Spinning, ASharedNodeTurnsNoFaster) {
  const auto node = root().add<Transform>();
  root().addChild(node);
  node->attach<Spin>(Axis::Y, 0.5);
  loop_.runFor(1);
  EXPECT_NEAR(glm::angle(node->rotation()), 0.5, 1e-9);
}

TEST_F(LookingAt, AimsTrueBelowAnyParent) {
  const auto target = addSkewed(root())->add<Transform>(Trs{.translation = {4, 5, 6}});
  const auto node = addSkewed(*addSkewed(root()))->add<Transform>(Trs{.translation = {1, 0, 2}});
  node->attach<LookAt>(target);
  loop_.step();
  EXPECT_TRUE(
      isNear(-worldAxis(node, 2), glm::normalize(worldPosition(target) - worldPosition(node))));
  EXPECT_FALSE(loop_.wantsFrame());
}

TEST_F(LookingAt, KeepsTheScenesUpUnlessGivenAnother) {
  scene_.setUpAxis(Axis::Z);
  const auto upright = root().add<Transform>();
  const auto sideways = root().add<Transform>();
  upright->attach<LookAt>(Vec3(3, 0, 0));
  sideways->attach<LookAt>(Vec3(3, 0, 0), Vec3(0, -1, 0));
  loop_.step();
  EXPECT_TRUE(isNear(worldAxis(upright, 1), {0, 0, 1}));
  EXPECT_TRUE(isNear(worldAxis(sideways, 1), {0, -1, 0}));
}

TEST_F(LookingAt, HoldsStillWithNothingToLookAt) {
  const Quat start = glm::angleAxis(1.0, Vec3(0, 1, 0));
  const auto flat = root().add<Transform>(Trs{.scale = Vec3(0)});
  const auto outside = make<Transform>(Trs{.translation = {1, 1, 1}});
  const std::vector<std::pair<Group*, Target>> cases{
      {&root(), Vec3(0)}, {&root(), outside}, {&root(), make<Group>()}, {flat.get(), Vec3(1)}};
  for (const auto& [parent, target] : cases) {
    const auto node = parent->add<Transform>(Trs{.rotation = start});
    node->attach<LookAt>(target);
    loop_.step();
    EXPECT_EQ(node->rotation(), start);
  }
}

TEST_F(Following, KeepsItsOffsetInTheWorldOrTheTarget) {
  const auto target = root().add<Transform>(Trs{.translation = {10, 0, 0}});
  target->attach<Spin>(Axis::Y, pi / 2);
  const auto beside = addSkewed(root())->add<Transform>();
  const auto behind = addSkewed(root())->add<Transform>();
  beside->attach<Follow>(target, FollowOptions{.offset = {0, 1, 5}});
  behind->attach<Follow>(target, FollowOptions{.offset = {0, 1, 5}, .turnWithTarget = true});
  loop_.runFor(1);
  EXPECT_TRUE(isNear(worldPosition(beside), {10, 1, 5}));
  EXPECT_TRUE(isNear(worldPosition(behind), {15, 1, 0}));
}

TEST_F(Following, ClosesItsGapExponentiallyAtAnyFrameRateAndThenRests) {
  for (const double step : {1.0, 0.01}) {
    const auto node = root().add<Transform>();
    node->attach<Follow>(Vec3(8, 0, 0), FollowOptions{.lag = 0.5});
    FrameLoop loop(scene_, {.step = step});
    loop.runFor(1);
    EXPECT_NEAR(node->translation().x, 8 * (1 - std::exp(-2.0)), 1e-9);
    EXPECT_TRUE(loop.wantsFrame());
    loop.runFor(10);
    EXPECT_EQ(node->translation(), Vec3(8, 0, 0));
    EXPECT_FALSE(loop.wantsFrame());
  }
  EXPECT_THAT([] { Follow(Vec3(0), {.lag = -1}); }, throwsWith("negative"));
}

TEST_F(Following, APathPicksOnePlacementAndKeepsNothingAlive) {
  auto ship = make<Transform>(Trs{.translation = {0, 0, 1}});
  placed(root(), {1, 0, 0}, ship);
  const auto fleet = root().add<Instances>(
      Array<InstanceTransform>{{.translation = {0, 2, 0}}, {.translation = {0, 3, 0}}});
  fleet->addChild(ship);
  const auto node = root().add<Transform>();
  node->attach<Follow>(Path(fleet).child(0, 1));
  loop_.step();
  EXPECT_EQ(node->translation(), Vec3(0, 3, 1));
  fleet->clearChildren();
  loop_.step();
  EXPECT_EQ(node->translation(), Vec3(1, 0, 1));
  ship->detach();
  const std::weak_ptr<Node> watcher = std::exchange(ship, nullptr);
  loop_.step();
  EXPECT_TRUE(watcher.expired());
}

TEST_F(Following, InACloneGoesByTheCopiedTargetOrElseTheSameOne) {
  const auto beacon = root().add<Transform>(Trs{.translation = {0, 0, -50}});
  const auto original = root().add<Transform>();
  const auto dog = addNamed<Transform>(*original, "dog");
  dog->attach<Follow>(addNamed<Transform>(*original, "master"));
  dog->attach<LookAt>(beacon);
  const auto copy = clone(*original);
  root().addChild(copy);
  find<Transform>(*copy, "master")->setTranslation({50, 0, -50});
  loop_.step();
  EXPECT_EQ(dog->translation(), Vec3(0));
  EXPECT_EQ(find<Transform>(*copy, "dog")->translation(), Vec3(50, 0, -50));
  EXPECT_TRUE(isNear(worldAxis(find<Transform>(*copy, "dog"), 2), {1, 0, 0}));
}

TEST_F(Lambdas, SeeScriptedInputAndInACloneGetTheCopy) {
  const auto original = root().add<Transform>();
  original->attach<OnUpdate>([](Transform& self, const FrameContext& frame) {
    const double speed = 3 * frame.input.axis(Key::Left, Key::Right);
    self.setTranslation(self.translation() + Vec3(speed * frame.step, 0, 0));
  });
  input().press(Key::Right);
  loop_.runFor(1);
  const auto copy = clone(*original);
  original->setEnabled(false);
  root().addChild(copy);
  loop_.runFor(1);
  input().release(Key::Right);
  loop_.runFor(1);
  EXPECT_NEAR(original->translation().x, 3, 1e-9);
  EXPECT_NEAR(copy->translation().x, 6, 1e-9);
}

TEST_F(Lambdas, MayLeaveTheirTypesToTheCompiler) {
  const auto node = root().add<Transform>();
  node->attach<OnUpdate>([](auto& self, auto& frame) { self.setScale(frame.time); });
  node->attach<OnUpdate>([frames = 0](auto& frame) mutable {
    if (++frames == 30) frame.quit();
  });
  loop_.runFor(10);
  EXPECT_TRUE(isNear(node->scale(), Vec3(0.5)));
}

}  // namespace
}  // namespace coppice::test
