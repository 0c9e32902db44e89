#include <cmath>
#include <cstdlib>

#include <fmt/core.h>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/scene/robot.h"

#include "io/robot_files.h"

namespace coppice::test {
namespace {

std::string robotOf(std::string_view content) {
  return fmt::format("<?xml version=\"1.0\"?>\n<robot name=\"r\">\n{}\n</robot>", content);
}

std::string visualOf(std::string_view shape, std::string_view more = "") {
  return fmt::format("<visual><geometry>{}</geometry>{}</visual>", shape, more);
}

std::string linkOf(std::string_view name, std::string_view content = "") {
  return fmt::format("<link name=\"{}\">{}</link>\n", name, content);
}

std::string jointOf(std::string_view name, std::string_view parent, std::string_view child,
                    std::string_view more = "", std::string_view type = "prismatic") {
  return fmt::format("<joint name='{}' type='{}'><parent link='{}'/><child link='{}'/>{}</joint>\n",
                     name, type, parent, child, more);
}

Model loadRobot(std::string_view content) { return loadText(robotOf(content), "r.urdf"); }

Box boundsOfVisual(std::string_view shape, std::string_view more = "") {
  return tightBounds(loadRobot(linkOf("a", visualOf(shape, more))));
}

Rgba colorOfLink(const Model& model, const char* link) {
  const auto shape = find<Shape>(Robot(model.root).link(link));
  return dynamic_cast<const PbrMaterial&>(*shape->material()).factors().baseColor;
}

TEST(Urdf, HasEveryPrimitiveAlongZ) {
  EXPECT_TRUE(isNear(boundsOfVisual("<box size='1 2 3'/>"), {{-0.5, -1, -1.5}, {0.5, 1, 1.5}}));
  EXPECT_TRUE(isNear(boundsOfVisual("<box size='1 2 0'/>"), {{-0.5, -1, 0}, {0.5, 1, 0}}));
  EXPECT_TRUE(isNear(boundsOfVisual("<sphere radius='2'/>"), {Vec3(-2), Vec3(2)}, 1e-6));
  EXPECT_TRUE(
      isNear(boundsOfVisual("<cylinder radius='1' length='6'/>"), {{-1, -1, -3}, {1, 1, 3}}, 1e-6));
  EXPECT_TRUE(
      isNear(boundsOfVisual("<capsule radius='1' length='6'/>"), {{-1, -1, -4}, {1, 1, 4}}, 1e-6));
  EXPECT_TRUE(boundsOfVisual("<sphere radius='0'/>").empty());
}

TEST(Urdf, WarnsOfWhatIsMisspeltOrComesTooLate) {
  EXPECT_THAT(loadRobot(linkOf("a", visualOf("<box size='1 1 1'/>", "<orgin xyz='1 0 0'/>"))),
              warnsOnceWith("line 3", "<orgin>", "'origin'"));
  EXPECT_THAT(
      loadRobot(linkOf("a") + linkOf("b") + jointOf("j", "a", "b", "<origin xzy='1 0 0'/>")),
      warnsOnceWith("line 5", "'xzy'"));
  EXPECT_THAT(loadText(robotOf(linkOf("a")) + linkOf("b"), "r.urdf"),
              warnsOnceWith("after </robot>"));
  EXPECT_THAT(loadRobot(linkOf("a", "<contact/><inertial/>") + "<gazebo/>"), hasNoWarnings());
}

TEST(Urdf, TurnsByRollThenPitchThenYawAboutFixedAxes) {
  const Model model =
      loadRobot(linkOf("a") + linkOf("b") + linkOf("c") +
                jointOf("ab", "a", "b",
                        "<origin xyz='1 2 3' rpy='0.3 0.5 0.7'/><axis xyz='0 0 0'/>", "fixed") +
                jointOf("bc", "b", "c", "<axis xyz='0 0 5'/><limit lower='-1' upper='inf'/>"));
  EXPECT_EQ(model.upAxis, Axis::Z);
  Robot robot(model.root);
  robot.setJoint("bc", 1);
  const Vec3 turnedZ(std::cos(0.7) * std::sin(0.5) * std::cos(0.3) + std::sin(0.7) * std::sin(0.3),
                     std::sin(0.7) * std::sin(0.5) * std::cos(0.3) - std::cos(0.7) * std::sin(0.3),
                     std::cos(0.5) * std::cos(0.3));
  EXPECT_TRUE(isNear(Vec3(robot.linkPose("c")[3]), Vec3(1, 2, 3) + turnedZ));
  EXPECT_EQ(robot.joint("bc")->data().lower, -1);
  EXPECT_TRUE(std::isinf(robot.joint("bc")->data().upper));
}

TEST(Urdf, RestsAtZeroWhateverTheLimitsWithMimicsAtTheirOffsets) {
  const Model model = loadRobot(
      linkOf("a") + linkOf("b") + linkOf("c") +
      jointOf("follower", "a", "c", "<mimic joint='leader' multiplier='-2' offset='0.5'/>") +
      jointOf("leader", "a", "b", "<limit lower='1' upper='2'/>"));
  Robot robot(model.root);
  EXPECT_EQ(robot.linkPose("b")[3].x, 0);
  EXPECT_EQ(robot.linkPose("c")[3].x, 0.5);
  robot.setJoint("leader", 1.5);
  EXPECT_EQ(robot.linkPose("c")[3].x, -2.5);
}

TEST(Urdf, FindsMaterialsByNameWhereverTheyAreDefined) {
  const auto link = [](const char* name, const char* material) {
    return linkOf(name, visualOf("<box size='1 1 1'/>", material)) + jointOf(name, "root", name);
  };
  const Model model =
      loadRobot(linkOf("root") + link("global", "<material name='red'/>") +
                link("early", "<material name='glass'/>") +
                link("inline", "<material name='glass'><color rgba='0 0 1 0.5'/></material>") +
                link("nameless", "<material name=''><color rgba='0 1 0 1'/></material>") +
                link("bytes", "<material name=''><color rgba='255 51 0 1'/></material>") +
                "<material name='red'><color rgba='1 0 0 1'/></material>");
  EXPECT_EQ(colorOfLink(model, "global"), Rgba(1, 0, 0, 1));
  EXPECT_EQ(colorOfLink(model, "early"), Rgba(0, 0, 1, 0.5));
  EXPECT_EQ(colorOfLink(model, "nameless"), Rgba(0, 1, 0, 1));
  EXPECT_TRUE(isNear(colorOfLink(model, "bytes"), {1, 0.0331048, 0, 1}, 1e-6));
  EXPECT_THAT(model, warnsOnceWith("255"));
  const Robot robot(model.root);
  EXPECT_EQ(find<Shape>(robot.link("early")), find<Shape>(robot.link("inline")));
  EXPECT_EQ(find<Shape>(robot.link("early"))->material()->alphaMode(), AlphaMode::Blend);
  EXPECT_THAT(loadRobot(linkOf("root") + link("a", "<material name='Gray'/>")),
              warnsOnceWith("line 4", "'Gray' is not defined"));
}

TEST(Urdf, ReadsFilesAsPeopleSaveThem) {
  const Box expected{{0.5, -1.25, -1.5}, {2, 1.25, 1.5}};
  for (const char* size :
       {"1.5 2.5 3", " 1,5\t2,5\n3,0 ", "1.5, 2.5, 3", "1.5,2.5,3", "+15e-1 2.5 3."}) {
    EXPECT_TRUE(
        isNear(boundsOfVisual(fmt::format("<box size='{}'/>", size), "<origin xyz='1.25 0 0'/>"),
               expected))
        << size;
  }
  const std::string plain = robotOf(linkOf("\xE9", visualOf("<box size='1 1 1'/>")));
  std::string wide = "\xFF\xFE";
  for (const char letter : plain) wide += {letter, '\0'};
  for (const std::string& file : {plain, wide, "\n<!-- made by a tool -->\n" + plain}) {
    EXPECT_EQ(first<RobotLink>(loadText(file, "r.XML"))->name(), "\xC3\xA9");
  }
}

TEST(Urdf, NamesTheLineAndTheCauseOfAFault) {
  const std::string links = linkOf("a") + linkOf("arm") + linkOf("c");
  const auto fails = [](const std::string& content, const char* line, const char* cause) {
    EXPECT_THAT([&] { loadRobot(content); }, throwsWith("r.urdf", line, cause));
  };
  fails(links + jointOf("j", "a", "armm"), "line 6", "did you mean 'arm'");
  fails(links + jointOf("j", "a", "arm"), "line 5", "'a' and 'c' are both roots");
  fails(links + jointOf("j", "c", "arm") + jointOf("k", "arm", "c"), "line", "cycle");
  fails(linkOf("a") + jointOf("j", "a", "a"), "line 4", "cycle");
  fails(links + jointOf("j", "a", "c") + jointOf("k", "arm", "c"), "line 7", "child of both");
  fails(links + linkOf("arm"), "line 6", "already a link called 'arm', on line 4");
  fails(links + jointOf("j", "a", "c", "<mimic joint='k'/>") +
            jointOf("k", "a", "arm", "<mimic joint='j'/>"),
        "line 6", "mimics form a cycle");
  fails(links + jointOf("j", "a", "c", "", "revolut"), "line 6", "did you mean 'revolute'");
  fails(links + jointOf("j", "a", "c", "<origin quat_xyzw='0 0 0 0'/>"), "line 6", "no rotation");
  fails(linkOf("a", visualOf("<box size='1 2'/>")), "line 3", "needs 3 numbers");
  fails(linkOf("a", visualOf("<box size='1 2 x'/>")), "line 3", "'x'");
  fails(linkOf("a", visualOf("<sphere radius='nan'/>")), "line 3", "finite");
  fails(linkOf("a", visualOf("<sphere radius='-1'/>")), "line 3", "negative");
  fails(linkOf("a", visualOf("<sphere radius='${r}'/>")), "line 3", "property 'r'");
  fails(links + "<xacro:leg side='left'/>", "line 6", "macro 'leg'");
  fails(links + "<link name='d'>", "line 7", "XML");
  fails("", "line 2", "no <link>");
}

TEST(Urdf, LoadsAndPosesAChainOfAnyDepth) {
  constexpr int depth = 100'000;
  std::string content = linkOf("0");
  for (int link = 1; link <= depth; ++link) {
    const std::string name = std::to_string(link);
    const std::string last = std::to_string(link - 1);
    content +=
        linkOf(name) + jointOf(name, last, name, link > 1 ? "<mimic joint='" + last + "'/>" : "");
  }
  Robot robot(loadRobot(content).root);
  robot.setJoint("1", 0.5);
  EXPECT_EQ(robot.linkPoses().back()[3].x, depth * 0.5);
}

TEST(Urdf, CutShortWithinAnElementOrWithLinksUnjoinedIsAnError) {
  const std::string file = robotOf(linkOf("a", visualOf("<box size='1 1 1'/>")) + linkOf("b") +
                                   jointOf("j", "a", "b", "<!-- a comment -->"));
  // After link a and its line's end, and after the joint, its line's end and the empty line.
  EXPECT_EQ(truncationsThatLoad(file, "r.urdf"), 5U);
  EXPECT_THAT([&] { loadText(file.substr(0, file.find("<joint")), "r.urdf"); },
              throwsWith("both roots", "cut short"));
  const Model unclosed = loadText(replaced(file, "</robot>", ""), "r.urdf");
  EXPECT_THAT(unclosed, warnsOnceWith("</robot> is missing"));
  EXPECT_EQ(Robot(unclosed.root).joints().size(), 1U);
}

TEST(Urdf, WithOnlyCollisionShapesSaysWhyItIsEmpty) {
  const std::string solid =
      linkOf("a", "<collision><geometry><sphere radius='2'/></geometry></collision>");
  EXPECT_THAT(loadRobot(solid), warnsOnceWith("line 3", "collision shapes"));
  EXPECT_THAT(loadRobot(solid + linkOf("b", visualOf("<sphere radius='1'/>")) +
                        jointOf("j", "a", "b", "", "fixed")),
              hasNoWarnings());
}

TEST(Urdf, HidesCollisionShapesUntilAskedAndOnlyWarnsOfTheirFaults) {
  const Model model = loadRobot(linkOf(
      "a",
      visualOf("<box size='1 1 1'/>") +
          "<collision><origin xyz='5 0 0'/><geometry><box size='2 2 2'/></geometry></collision>"
          "<collision><geometry><box size='2'/></geometry></collision>"));
  EXPECT_THAT(model, warnsOnceWith("line 3", "collision shape is left out", "needs 3 numbers"));
  EXPECT_EQ(tightBounds(model).max.x, 0.5);
  Robot(model.root).showCollisions(true);
  EXPECT_EQ(tightBounds(model).max.x, 6);
}

TEST(Urdf, ForgivesSmallSlipsWithAWarning) {
  const auto withJoint = [](const char* more) {
    return loadRobot(linkOf("a") + linkOf("b") + jointOf("j", "a", "b", more));
  };
  const Model dotted = withJoint("<limit lower='-1.57.' upper='1'/>");
  EXPECT_THAT(dotted, warnsOnceWith("'-1.57.'"));
  EXPECT_EQ(first<Joint>(dotted)->data().lower, -1.57);
  EXPECT_THAT(withJoint("<axis xyz='0 0 0'/>"), warnsOnceWith("line 5", "no direction"));
  const Model spare = withJoint("<origin xyz='1 2 3 0'/>");
  EXPECT_THAT(spare, warnsOnceWith("four numbers"));
  EXPECT_EQ(originOfLink(spare, "b"), Vec3(1, 2, 3));
  EXPECT_THAT([&] { withJoint("<origin xyz='1 2 0 .5'/>"); }, throwsWith("needs 3 numbers"));
  EXPECT_EQ(
      first<Joint>(loadRobot(linkOf("a") + linkOf("b") + jointOf("j", "a", "b", "", "spherical")))
          ->data()
          .kind,
      JointKind::Ball);
}

class UrdfMeshes : public RobotFiles {
 protected:
  UrdfMeshes() { clearEnvironment(); }
  ~UrdfMeshes() override { clearEnvironment(); }

  static void clearEnvironment() {
    for (const char* name : {"ROS_PACKAGE_PATH", "AMENT_PREFIX_PATH"}) unsetenv(name);
  }

  Model loadContent(const std::string& content) const {
    write("home/arm/urdf/r.urdf", robotOf(content));
    return load(folder_ / "home/arm/urdf/r.urdf", options_);
  }

  Model loadMesh(const std::string& reference) const {
    return loadContent(linkOf("a", visualOf("<mesh filename='" + reference + "'/>")));
  }

  double reachOf(const std::string& reference) const {
    const Model model = loadMesh(reference);
    EXPECT_THAT(model, hasNoWarnings()) << reference;
    return tightBounds(model).max.x;
  }

  LoadOptions options_;
};

TEST_F(UrdfMeshes, AreFoundHoweverTheyAreNamed) {
  writeMesh("home/arm/meshes/a b.obj", 2);
  writeMesh("home/hand/m.obj", 3);
  write("home/hand/model.config", "");
  const std::string absolute = (folder_ / "home/arm/meshes/a b.obj").string();
  for (const std::string& name : std::vector<std::string>{
           "package://arm/meshes/a b.obj", "package://arm/meshes/a%20b.obj", "../meshes/a b.obj",
           R"(package://arm\meshes\a b.obj)", "model://arm/meshes/a b.obj",
           "package://meshes/a b.obj", "file://$(find arm)/meshes/a b.obj", absolute,
           "file://" + absolute}) {
    EXPECT_EQ(reachOf(name), 2) << name;
  }
  EXPECT_EQ(reachOf("package://hand/m.obj"), 3);
  EXPECT_THAT(loadMesh("package://arm/Meshes/A B.OBJ"), warnsOnceWith("a b.obj' is used instead"));
  EXPECT_THAT(loadMesh("package://arm_description/meshes/a b.obj"), warnsOnceWith("used instead"));
  write("home/arm/package.xml", "<package><name> arm_description </name></package>");
  EXPECT_EQ(reachOf("package://arm_description/meshes/a b.obj"), 2);
}

TEST_F(UrdfMeshes, AreSoughtInTheOptionsThenTheEnvironmentThenAbove) {
  writeMesh("home/arm/m.obj", 1);
  writeMesh("install/share/arm/m.obj", 2);
  writeMesh("workspace/repository/checkout/m.obj", 3);
  write("workspace/repository/checkout/package.xml", "<package><name>arm</name></package>");
  writeMesh("given/m.obj", 4);
  EXPECT_EQ(reachOf("package://arm/m.obj"), 1);
  setenv("AMENT_PREFIX_PATH", ("/nowhere:" + (folder_ / "install").string()).c_str(), 1);
  EXPECT_EQ(reachOf("package://arm/m.obj"), 2);
  setenv("ROS_PACKAGE_PATH", (folder_ / "workspace").c_str(), 1);
  EXPECT_EQ(reachOf("package://arm/m.obj"), 3);
  options_.packages["arm"] = folder_ / "given";
  EXPECT_EQ(reachOf("package://arm/m.obj"), 4);
}

TEST_F(UrdfMeshes, ThatAreMissingWarnButBrokenOnesFail) {
  EXPECT_THAT(loadMesh("package://leg/m.obj"),
              warnsOnceWith("line 3", "m.obj", "'leg'", "ROS_PACKAGE_PATH"));
  EXPECT_THAT(loadMesh("package://arm/m.obj"), warnsOnceWith("m.obj", "home/arm'"));
  write("home/arm/m.obj", "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_THAT([&] { loadMesh("package://arm/m.obj"); },
              throwsWith("r.urdf: line 3", "m.obj", "Git LFS"));
  EXPECT_THAT([&] { loadMesh("r.urdf"); }, throwsWith("part of itself"));
}

TEST_F(UrdfMeshes, AreReadOnceAndKeepTheirOwnMaterials) {
  write("home/arm/model.config", "");
  writeMesh("home/arm/bare.obj", 2);
  write("home/arm/own.obj", "mtllib own.mtl\nusemtl own\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  write("home/arm/own.mtl", "newmtl own\nKd 0 1 0\n");
  writeImage(folder_ / "home/arm/skin.png", ImageData({1, 1}, 3, Array<std::uint8_t>{1, 2, 3}));
  std::vector<std::string> opened;
  options_.beforeReading = [&](const auto& file) { opened.push_back(file.filename().string()); };
  const char* painted =
      "<material name='paint'><texture filename='package://arm/skin.png'/></material>";
  const Model model = loadContent(
      linkOf("a", visualOf("<mesh filename='../bare.obj' scale='-1 3 1'/>", painted) +
                      visualOf("<mesh filename='package://arm/bare.obj' scale='0.5'/>") +
                      visualOf("<mesh filename='../own.obj'/>", painted)));
  const auto shapes = findAll<Shape>(model.root);
  ASSERT_EQ(shapes.size(), 3U);
  EXPECT_EQ(shapes[0]->mesh(), shapes[1]->mesh());
  EXPECT_EQ(shapes[0]->material()->texture(TextureSlot::BaseColor)->image()->data().bytes()[2], 3);
  EXPECT_EQ(shapes[1]->material(), nullptr);
  EXPECT_EQ(shapes[2]->material()->name(), "own");
  EXPECT_TRUE(isNear(tightBounds(model), {{-2, 0, 0}, {1, 3, 0}}));
  EXPECT_THAT(opened, testing::UnorderedElementsAre("r.urdf", "bare.obj", "skin.png", "own.obj",
                                                    "own.mtl"));
}

TEST_F(UrdfMeshes, InGltfAreTurnedZUpAndATextureIsNotTinted) {
  write("home/arm/meshes/m.glb", detail::asText(GltfFile().glb()));
  writeGreys("home/arm/meshes/t.png", {1, 1}, {9});
  const Model model = loadContent(linkOf(
      "a",
      visualOf(
          "<mesh filename='../meshes/m.glb' scale='1 2 3 1'/>",
          "<material><color rgba='0 0 0 1'/><texture filename='../meshes/t.png'/></material>")));
  EXPECT_TRUE(isNear(tightBounds(model), {{0, 0, 0}, {1, 0, 3}}));
  EXPECT_EQ(colorOfLink(model, "a"), Rgba(1));
}

TEST_F(UrdfMeshes, LoseAnExportersDefaultGrey) {
  write("home/arm/m.obj", "mtllib m.mtl\nusemtl None\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  write("home/arm/m.mtl", "newmtl None\nKd 0.8 0.8 0.8\n");
  const Model model =
      loadContent(linkOf("a", visualOf("<mesh filename='package://arm/m.obj'/>",
                                       "<material><color rgba='1 0 0 1'/></material>")));
  EXPECT_EQ(colorOfLink(model, "a"), Rgba(1, 0, 0, 1));
}

}  // namespace
}  // namespace coppice::test
