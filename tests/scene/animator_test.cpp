#include "coppice/scene/animator.h"

#include "coppice/geometry/primitives.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/frame_loop.h"
#include "coppice/scene/search.h"

#include "support/expect.h"

namespace coppice::test {
namespace {

Quat aboutZ(double angle) { return glm::angleAxis(angle, Vec3(0, 0, 1)); }

/// The node rests at (0, 0, 7). "walk" takes x from 0 to 20 in 2 s, and "turn" holds it at 1 rad.
class Clips : public testing::Test {
 protected:
  Clips() {
    animator_->addClip({"walk", {translationTrack(node_, {0, 2}, {{0, 0, 0}, {20, 0, 0}})}});
    animator_->addClip({"turn", {rotationTrack(node_, {0}, {aboutZ(1)})}});
  }

  void poseBy(const Track& track, double time) {
    animator_->play(animator_->addClip({.tracks = {track}}), {.loop = false});
    animator_->seek(time);
  }

  double x() const { return node_->translation().x; }
  bool isTurnedBy(double angle) const {
    return isNear(glm::mat3_cast(node_->rotation()), glm::mat3_cast(aboutZ(angle)));
  }

  std::shared_ptr<Group> root_ = make<Group>();
  std::shared_ptr<Transform> node_ = root_->add<Transform>(Trs{.translation = {0, 0, 7}});
  std::shared_ptr<Animator> animator_ = root_->attach<Animator>();
};

TEST_F(Clips, StepAndLinearKeysHoldAtTheirEnds) {
  const std::vector<Vec3> values{Vec3(2), Vec3(4), Vec3(12)};
  for (const auto& [time, step, linear] :
       {std::tuple(0.0, 2.0, 2.0), {1.5, 2, 3}, {2, 4, 4}, {5, 4, 10}, {9, 12, 12}}) {
    poseBy(scaleTrack(node_, {1, 2, 6}, values, Interpolation::Step), time);
    EXPECT_TRUE(isNear(node_->scale(), Vec3(step)));
    poseBy(scaleTrack(node_, {1, 2, 6}, values), time);
    EXPECT_TRUE(isNear(node_->scale(), Vec3(linear)));
  }
}

TEST_F(Clips, CubicKeysReproduceACubic) {
  const auto cubic = [](double t) { return Vec3(t * t * t - 2 * t, t * t, 1); };
  const auto slope = [](double t) { return Vec3(3 * t * t - 2, 2 * t, 0); };
  const Vec3 unused(99);
  const Track track =
      translationTrack(node_, {1, 4}, {unused, cubic(1), slope(1), slope(4), cubic(4), unused},
                       Interpolation::Cubic);
  for (const double time : {1.0, 1.3, 2.5, 3.9, 4.0}) {
    poseBy(track, time);
    EXPECT_TRUE(isNear(node_->translation(), cubic(time)));
  }
}

TEST_F(Clips, RotationsTurnSteadilyTheShorterWay) {
  poseBy(rotationTrack(node_, {0, 1}, {aboutZ(0) * 3.0, -aboutZ(2)}), 0.25);
  EXPECT_TRUE(isTurnedBy(0.5));

  // With no slopes, the spline mixes the quaternions by 3t² − 2t³.
  const Quat flat(0, 0, 0, 0);
  poseBy(rotationTrack(node_, {0, 1}, {flat, aboutZ(0), flat, flat, aboutZ(pi), flat},
                       Interpolation::Cubic),
         0.25);
  EXPECT_TRUE(isTurnedBy(2 * std::atan2(5, 27)));
  poseBy(rotationTrack(node_, {0, 1}, {flat, aboutZ(1), flat, flat, -aboutZ(1), flat},
                       Interpolation::Cubic),
         0.5);
  EXPECT_TRUE(isTurnedBy(1));
}

TEST_F(Clips, DriveMorphWeights) {
  MeshData mesh = boxMesh();
  mesh.targets.resize(2);
  const auto shape = node_->add<Shape>(mesh);
  shape->setMorphWeights({0.5, 0.5});
  poseBy(morphTrack(shape, {0, 4}, {{0, 1}, {1, -1}}), 1);
  EXPECT_THAT(shape->morphWeights(), testing::ElementsAre(0.25, 0.5));
  animator_->stop();
  EXPECT_THAT(shape->morphWeights(), testing::ElementsAre(0.5, 0.5));
}

TEST_F(Clips, LoopPauseAndChangeSpeed) {
  animator_->play("walk");
  animator_->advance(4.5);
  EXPECT_DOUBLE_EQ(x(), 5);
  animator_->setPaused(true);
  animator_->advance(1);
  EXPECT_DOUBLE_EQ(x(), 5);
  EXPECT_TRUE(animator_->idle());
  animator_->setPaused(false);
  animator_->setSpeed(-2);
  animator_->advance(0.5);
  EXPECT_DOUBLE_EQ(animator_->time(), 1.5);
  animator_->seek(2);
  EXPECT_DOUBLE_EQ(x(), 20);

  animator_->setLooping(false);
  EXPECT_TRUE(animator_->playing());
  animator_->advance(5);
  EXPECT_DOUBLE_EQ(x(), 0);
  EXPECT_FALSE(animator_->playing());
  EXPECT_TRUE(animator_->idle());
}

TEST_F(Clips, ReturnWhatTheyNoLongerDriveToRest) {
  node_->setTranslation({0, 0, 8});
  animator_->play("walk");
  animator_->play("turn");
  EXPECT_EQ(node_->translation(), Vec3(0, 0, 8));
  node_->setTranslation({1, 2, 3});
  animator_->stop();
  EXPECT_TRUE(isTurnedBy(0));
  EXPECT_EQ(node_->translation(), Vec3(1, 2, 3));
  EXPECT_EQ(animator_->currentClip(), std::nullopt);
}

TEST_F(Clips, CrossFadeWhileBothRun) {
  animator_->play("walk");
  animator_->advance(1);
  animator_->play("turn", {.fade = 2});
  EXPECT_DOUBLE_EQ(x(), 10);
  animator_->advance(0.5);
  EXPECT_TRUE(isNear(node_->translation(), 0.75 * Vec3(15, 0, 0) + 0.25 * Vec3(0, 0, 7)));
  EXPECT_TRUE(isTurnedBy(0.25));

  animator_->stop(1);  // It interrupts the fade without a jump.
  EXPECT_TRUE(isTurnedBy(0.25));
  animator_->advance(0.25);
  EXPECT_TRUE(isTurnedBy(0.75 * 0.375));
  EXPECT_FALSE(animator_->idle());
  animator_->advance(1);
  EXPECT_TRUE(isTurnedBy(0));
  EXPECT_EQ(node_->translation(), Vec3(0, 0, 7));
  EXPECT_TRUE(animator_->idle());
}

TEST_F(Clips, RunInTheFrameLoopWhileEnabled) {
  Scene scene;
  scene.root().addChild(root_);
  FrameLoop loop(scene);
  animator_->play("walk");
  loop.step(0.5);
  EXPECT_DOUBLE_EQ(x(), 5);
  root_->setEnabled(false);
  loop.step(0.5);
  EXPECT_DOUBLE_EQ(x(), 5);
}

TEST_F(Clips, OfACloneShareKeysAndDriveTheClone) {
  animator_->play("walk");
  animator_->seek(0.5);
  const auto copy = clone(*root_);
  const auto copied = copy->behaviour<Animator>();
  copied->advance(1);
  EXPECT_DOUBLE_EQ(find<Transform>(*copy)->translation().x, 15);
  EXPECT_EQ(copied->clips()[0].tracks[0].values.data(),
            animator_->clips()[0].tracks[0].values.data());
  EXPECT_EQ(copied->clips()[0].tracks[0].target.lock(), copy->child(0));
  copied->stop();
  EXPECT_EQ(find<Transform>(*copy)->translation(), Vec3(0, 0, 7));
  EXPECT_DOUBLE_EQ(x(), 5);
}

TEST_F(Clips, OutliveTheirNodes) {
  animator_->play("walk");
  const std::weak_ptr<Node> node = std::exchange(node_, nullptr);
  root_->clearChildren();
  EXPECT_TRUE(node.expired());
  animator_->advance(1);
  EXPECT_DOUBLE_EQ(animator_->time(), 1);
}

TEST_F(Clips, RefuseWhatCannotBePlayed) {
  const auto adding = [&](const Track& track) {
    return [this, track] { animator_->addClip({.tracks = {track}}); };
  };
  EXPECT_THAT(adding({}), throwsWith("no target"));
  EXPECT_THAT(adding({.target = node_}), throwsWith("at least one key"));
  EXPECT_THAT(adding({.target = root_, .times = {0}}), throwsWith("needs a Transform"));
  EXPECT_THAT(adding(scaleTrack(node_, {1, 0}, {Vec3(1), Vec3(1)})), throwsWith("out of order"));
  EXPECT_THAT(adding(scaleTrack(node_, {0, 1}, {Vec3(1)})), throwsWith("need 6", "are 3"));
  EXPECT_THAT(adding(scaleTrack(node_, {0}, {Vec3(NAN)})), throwsWith("finite"));
  EXPECT_THAT(adding(rotationTrack(node_, {0}, {Quat(0, 0, 0, 0)})), throwsWith("zero"));
  EXPECT_EQ(animator_->clips().size(), 2U);
  EXPECT_THAT([&] { animator_->play("fly"); }, throwsWith("\"fly\""));
  EXPECT_THAT([&] { animator_->play(2); }, throwsWith("out of range"));
  EXPECT_THAT([&] { animator_->play(0, {.fade = -1}); }, throwsWith("negative"));
  EXPECT_THAT([&] { animator_->seek(1); }, throwsWith("play()"));
}

}  // namespace
}  // namespace coppice::test
