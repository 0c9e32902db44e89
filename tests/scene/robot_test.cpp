#include "coppice/scene/robot.h"

#include <cmath>

#include "coppice/geometry/primitives.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/path.h"
#include "coppice/scene/shape.h"

#include "support/expect.h"

namespace coppice::test {
namespace {

/// A planar arm: the shoulder and the elbow turn about Z, and a finger slides along the forearm.
class RobotArm : public testing::Test {
 protected:
  RobotArm() {
    base_->setName("base");
    const auto upper =
        addLimb(*base_, "shoulder", "upper",
                {.kind = JointKind::Revolute, .axis = {0, 0, 2}, .lower = -1, .upper = 1});
    const auto fore =
        addLimb(*upper, "elbow", "fore",
                {.kind = JointKind::Continuous, .translation = {2, 0, 0}, .axis = {0, 0, 1}});
    const auto hand = addLimb(*fore, "wrist", "hand", {.translation = {1, 0, 0}});
    addLimb(*hand, "finger", "tip",
            {.kind = JointKind::Prismatic,
             .rotation = glm::angleAxis(pi / 2, Vec3(0, 0, 1)),
             .axis = {0, -1, 0}});
  }

  static std::shared_ptr<RobotLink> addLimb(Group& parent, const char* jointName,
                                            const char* linkName, const JointData& data) {
    const auto joint = parent.add<Joint>(data);
    joint->setName(jointName);
    auto link = joint->add<RobotLink>();
    link->setName(linkName);
    return link;
  }

  static Vec3 originOf(const Robot& robot, const char* link) { return robot.linkPose(link)[3]; }

  std::shared_ptr<RobotLink> base_ = make<RobotLink>();
};

TEST_F(RobotArm, ReachesWhereTrigonometrySays) {
  Robot robot(base_);
  robot.setJoint("shoulder", 0.3);
  robot.setJoint("elbow", 0.9);
  robot.setJoint("finger", 0.25);
  const Vec3 tip(2 * std::cos(0.3) + 1.25 * std::cos(1.2), 2 * std::sin(0.3) + 1.25 * std::sin(1.2),
                 0);
  EXPECT_TRUE(isNear(originOf(robot, "tip"), tip));
  EXPECT_TRUE(isNear(robot.linkPose("tip"), worldTransform(robot.link("tip"))));
  ASSERT_EQ(robot.links().size(), 5U);
  EXPECT_TRUE(isNear(robot.linkPoses().back(), robot.linkPose("tip")));
  EXPECT_EQ(robot.joints()[1]->name(), "elbow");
}

TEST_F(RobotArm, TakesAValueBeyondALimitAndSaysSo) {
  Robot robot(base_);
  EXPECT_TRUE(robot.joint("shoulder")->withinLimits());
  robot.setJoint("shoulder", pi / 2);
  EXPECT_FALSE(robot.joint("shoulder")->withinLimits());
  EXPECT_TRUE(isNear(originOf(robot, "fore"), {0, 2, 0}));
}

TEST_F(RobotArm, MovesChainsOfMimicsAndEndsARingOfThem) {
  addLimb(*base_, "second", "b", {.kind = JointKind::Prismatic, .mimic = Mimic{"first", 3, 0}});
  addLimb(*base_, "first", "a", {.kind = JointKind::Prismatic, .mimic = Mimic{"elbow", -2, 0.1}});
  addLimb(*base_, "ping", "c", {.kind = JointKind::Prismatic, .mimic = Mimic{"pong", 2, 0}});
  addLimb(*base_, "pong", "d", {.kind = JointKind::Prismatic, .mimic = Mimic{"ping", 2, 0}});
  Robot robot(base_);
  robot.setJoint("elbow", 0.5);
  EXPECT_TRUE(isNear(originOf(robot, "b"), {3 * (-2 * 0.5 + 0.1), 0, 0}));
  robot.setJoint("ping", 1);
  EXPECT_EQ(robot.joint("ping")->value(), 1);
  EXPECT_EQ(robot.joint("pong")->value(), 2);
}

TEST_F(RobotArm, HasClonesThatKeepThePoseAndMoveAlone) {
  Robot original(base_);
  original.setJoint("elbow", pi / 2);
  Robot copy(clone(base_));
  EXPECT_EQ(copy.joint("elbow")->value(), pi / 2);
  EXPECT_EQ(copy.joint("shoulder")->data(), original.joint("shoulder")->data());
  EXPECT_TRUE(isNear(originOf(copy, "hand"), {2, 1, 0}));
  copy.setJoint("elbow", 0);
  EXPECT_TRUE(isNear(originOf(copy, "hand"), {3, 0, 0}));
  EXPECT_TRUE(isNear(originOf(original, "hand"), {2, 1, 0}));
}

TEST_F(RobotArm, IsSetAndReadAsOneVector) {
  const Quat quarter = glm::angleAxis(pi / 2, Vec3(0, 0, 1));
  const auto loose =
      addLimb(*base_, "free", "loose", {.kind = JointKind::Floating, .rotation = quarter});
  const auto head =
      addLimb(*loose, "ball", "head", {.kind = JointKind::Ball, .translation = {1, 0, 0}});
  addLimb(*head, "slide", "puck", {.kind = JointKind::Planar, .axis = {0, 0, 1}});
  Robot robot(base_);
  std::vector<double> values{0.3, 0.9, 0.25, 1, 2, 3, 0, 0, 0, 1, 0, 1, 0, 0, 4, 5, 0.5};
  robot.setJointValues(values);
  EXPECT_THAT(robot.jointValues(), testing::Pointwise(testing::DoubleNear(1e-12), values));
  EXPECT_TRUE(isNear(originOf(robot, "head"), {-2, 0, 3}));
  EXPECT_TRUE(isNear(originOf(robot, "puck"), {-7, -4, 3}));

  values[0] = 1;
  values[11] = 0;
  EXPECT_THAT([&] { robot.setJointValues(values); }, throwsWith("'ball'", "quaternion"));
  EXPECT_THAT([&] { robot.setJointValues(std::vector{1.0}); }, throwsWith("17 values, not 1"));
  EXPECT_EQ(robot.joint("shoulder")->value(), 0.3);
}

TEST_F(RobotArm, TakesAnyPosesForItsLinksUntilItsJointsAreSet) {
  const auto stand = make<Transform>();
  stand->setOffset({0, 1, 0});
  stand->addChild(base_);
  Robot robot(stand);
  std::vector<Mat4> poses;
  for (const double at : {1, 2, 3, 4, 5}) {
    poses.push_back(toMatrix({{at, -at, 1}, glm::angleAxis(at, glm::normalize(Vec3(1, at, 2)))}));
  }
  robot.setLinkPoses(poses);
  for (std::size_t at = 0; at < poses.size(); ++at)
    EXPECT_TRUE(isNear(worldTransform(robot.links()[at]), poses[at]));
  robot.setJointValues(std::vector{0.0, 0.0, 0.0});
  EXPECT_TRUE(isNear(originOf(robot, "tip"), transformPoint(poses[0], {3, 0, 0})));

  const std::vector<Mat4> before = robot.linkPoses();
  EXPECT_THAT([&] { Robot(base_).setLinkPoses(poses); }, throwsWith("'base' cannot be moved"));
  poses.back()[0] = poses.back()[1];
  EXPECT_THAT([&] { robot.setLinkPoses(poses); }, throwsWith("'tip'", "rigid"));
  EXPECT_EQ(robot.linkPoses(), before);
}

TEST_F(RobotArm, HidesALinksOwnShapesAndNotThoseBelow) {
  Robot robot(base_);
  for (const auto& link : robot.links()) link->add<Transform>()->add<Shape>(boxMesh());
  const auto mount = robot.link("upper")->add<Transform>();
  mount->add<PerspectiveCamera>();
  robot.link("upper")->showVisuals(false);
  robot.link("upper")->setVisualLayers(2);
  EXPECT_EQ(countContents(base_).shapes, 4U);
  EXPECT_TRUE(mount->visible());
  EXPECT_EQ(robot.link("upper")->visuals().at(0)->layers(), 2U);
  EXPECT_EQ(robot.joint("elbow")->layers(), allLayers);

  robot.showVisuals(false);
  robot.showJointFrames(1);
  robot.showJointFrames(0.5);
  EXPECT_EQ(countContents(base_).shapes, 4U);
  EXPECT_NEAR(localBounds(base_, Fit::Vertices).max.x, 3.5, 1e-6);
  robot.showJointFrames(0);
  EXPECT_EQ(countContents(base_).shapes, 0U);
}

TEST_F(RobotArm, KeepsItsGimbalsLevelOrAimed) {
  const auto level = Robot(base_).link("fore")->add<Gimbal>();
  const auto aimed = Robot(base_).link("hand")->add<Gimbal>();
  aimed->setTarget("base");
  Robot(base_).setJoint("shoulder", pi / 2);
  EXPECT_TRUE(isNear(worldTransform(level), toMatrix({.translation = {0, 2, 0}})));
  EXPECT_TRUE(isNear(worldTransform(aimed), lookAt({0, 3, 0}, {0, 0, 0}, {0, 0, 1})));
}

TEST_F(RobotArm, RefusesWhatItCannotDo) {
  Robot robot(base_);
  EXPECT_THAT([&] { robot.setJoint("elbo", 1); }, throwsWith("'elbo'", "did you mean 'elbow'"));
  EXPECT_THAT([&] { robot.link("zzzzzzz"); }, throwsWith("no link", "'upper'"));
  EXPECT_THAT([&] { robot.setJoint("wrist", 1); }, throwsWith("'wrist' is fixed"));
  EXPECT_THAT([&] { robot.setJoint("elbow", std::nan("")); }, throwsWith("finite"));
  EXPECT_EQ(robot.joint("elbow")->value(), 0);
  EXPECT_THAT([] { make<Joint>(JointData{.axis = Vec3(0)}); }, throwsWith("axis"));

  const auto pair = make<Group>();
  pair->addChild(base_);
  pair->addChild(clone(base_));
  EXPECT_EQ(Robot(pair).joints().size(), 8U);
  EXPECT_THAT([&] { Robot(pair).setJoint("elbow", 1); }, throwsWith("several joints"));
}

}  // namespace
}  // namespace coppice::test
