#include <cmath>

#include "cli/command_test.h"

namespace coppice::test {
namespace {

class RobotCommand : public CommandTest {
 protected:
  RobotCommand() {
    writeFile(folder_ / "r.urdf", R"(<robot name="r"><link name="base"/><link name="arm"/>
      <link name="hand"><visual><geometry><mesh filename="package://parts/hand.glb"/></geometry>
      </visual></link>
      <joint name="turn" type="revolute"><parent link="base"/><child link="arm"/>
        <axis xyz="0 0 1"/><limit lower="-1" upper="1"/></joint>
      <joint name="slide" type="prismatic"><parent link="arm"/><child link="hand"/></joint></robot>)");
    std::filesystem::create_directory(folder_ / "elsewhere");
    writeFile(folder_ / "elsewhere/hand.glb", file_.glb());
  }

  nlohmann::json report(const std::string& arguments) {
    return nlohmann::json::parse(succeed("info --json --package parts=elsewhere " + arguments));
  }
};

TEST_F(RobotCommand, SetsJointsAndReportsLinks) {
  const nlohmann::json posed = report("--joint turn=-0.5 --joint=slide=2 r.urdf");
  EXPECT_NEAR(posed["links"]["hand"][0], 2 * std::cos(0.5), 1e-12);
  EXPECT_NEAR(posed["links"]["hand"][1], -2 * std::sin(0.5), 1e-12);
  EXPECT_EQ(
      posed["joints"]["turn"],
      nlohmann::json::parse(R"({"type": "revolute", "value": -0.5, "lower": -1, "upper": 1})"));
  EXPECT_EQ(posed["triangles"], 1);
  EXPECT_EQ(posed["up"], "Z");
  EXPECT_TRUE(posed["warnings"].empty());
  EXPECT_FALSE(report("a.glb").contains("links"));
  EXPECT_THAT(succeed("info r.urdf"), testing::HasSubstr("turn: revolute, at 0, from -1 to 1"));
}

TEST_F(RobotCommand, TakesKeyframesFreeJointsAndWhatToShow) {
  writeFile(folder_ / "m.xml", R"(<mujoco><worldbody><body name="b"><freejoint name="root"/>
    <geom type="box" size="1 1 1"/><geom type="box" size="2 2 2" group="3"/></body></worldbody>
    <keyframe><key name="up" qpos="0 0 5"/></keyframe></mujoco>)");
  EXPECT_EQ(report("m.xml")["keyframes"], nlohmann::json({"up"}));
  EXPECT_EQ(report("m.xml --keyframe up --show collisions")["bounds"]["max"][2], 7);
  EXPECT_EQ(report("m.xml --show visuals,collisions,frames")["shapes"], 3);
  EXPECT_EQ(report("m.xml --joint root=1,2,3,1,0,0,0")["links"]["b"], nlohmann::json({1, 2, 3}));
  expectFailure("info m.xml --joint root=1,2,3", 1, "takes 7 values, not 3");
  expectFailure("info m.xml --keyframe down", 1, "no keyframe 'down'");
  expectFailure("info m.xml --show bones", 2, "collisions");
}

TEST_F(RobotCommand, SaysWhatIsWrongWithAJoint) {
  EXPECT_THAT(report("r.urdf --joint turn=90")["warnings"].dump(),
              testing::HasSubstr("beyond its limits"));
  expectFailure("info r.urdf --joint trun=1", 1,
                "r.urdf: there is no joint 'trun'; did you mean 'turn'");
  expectFailure("info a.glb --joint turn=1", 1, "has no joints");
  expectFailure("info r.urdf --joint turn", 2, "--joint: 'turn' is not of the form NAME=VALUE");
  expectFailure("info r.urdf --joint turn=far", 2, "'far'");
}

}  // namespace
}  // namespace coppice::test
