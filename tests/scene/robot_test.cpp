#include "coppice/scene/robot.h"

#include <cmath>

#include "coppice/scene/clone.h"
#include "coppice/scene/path.h"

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
