// Poses, shapes and built-in textures are compared with MuJoCo's in tests/oracles.

#include <fmt/core.h>

#include "coppice/io/save.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/light.h"
#include "coppice/scene/scene.h"
#include "coppice/scene/view.h"

#include "io/common/bytes.h"
#include "io/robot_files.h"

namespace coppice::test {
namespace {

/// `world` starts on line 3.
std::string mujocoOf(std::string_view world, std::string_view before = "") {
  return fmt::format("<mujoco model='m'>\n{}<worldbody>\n{}</worldbody></mujoco>", before, world);
}

Model loadMujoco(std::string_view world, std::string_view before = "") {
  return loadText(mujocoOf(world, before), "m.xml");
}

TEST(Mjcf, HidesSitesAndHighGroupsUntilAsked) {
  const Model model = loadMujoco(
      "<geom size='1' group='2'/><geom size='2' group='3'/><site size='3'/><geom size='1.5' "
      "rgba='1 1 1 0'/>");
  EXPECT_EQ(model.upAxis, Axis::Z);
  EXPECT_NEAR(tightBounds(model).max.z, 1, 1e-6);
  Robot robot(model.root);
  robot.showCollisions(true);
  EXPECT_NEAR(tightBounds(model).max.z, 2, 1e-6);
  robot.showSites(true);
  EXPECT_NEAR(tightBounds(model).max.z, 3, 1e-6);
}

TEST(Mjcf, TakesAGeomsColorBeforeItsMaterialsUnlessThatIsTheDefaultGrey) {
  const Model model = loadMujoco(
      "<geom name='own' size='1' material='m' rgba='0.2 0 0 0.5'/><geom name='its' size='1' "
      "material='m'/>",
      "<asset><material name='m' rgba='0 1 0.5 1' metallic='0.25' roughness='0.75'/></asset>");
  EXPECT_TRUE(isNear(factorsBelow(model, "own").baseColor, {0.0331048, 0, 0, 0.5}, 1e-6));
  EXPECT_TRUE(isNear(factorsBelow(model, "its").baseColor, {0, 1, 0.2140411, 1}, 1e-6));
  EXPECT_EQ(factorsBelow(model, "own").metallic, 0.25F);
  EXPECT_EQ(factorsBelow(model, "own").roughness, 0.75F);
}

TEST(Mjcf, DrawsAnEndlessFloorAsFarAsCamerasSeeButDoesNotFrameIt) {
  const Model model =
      loadMujoco("<geom type='plane' size='0 0 1'/><geom type='box' size='1 1 1'/><camera/>",
                 "<statistic extent='3'/><visual><map zfar='10'/></visual>");
  EXPECT_EQ(tightBounds(model).max.x, 30);
  EXPECT_EQ(first<Camera>(model)->lens().farClip, 30);
  EXPECT_TRUE(isNear(framedBounds(model.root), {Vec3(-1), Vec3(1)}));
  EXPECT_LT(glm::length(Vec3(viewFraming(model.root, {64, 64}).worldFromCamera[3])), 10);
  EXPECT_EQ(framedBounds(loadMujoco("<geom type='plane' size='4 4 1'/>").root).max.x, 4);
}

TEST(Mjcf, HasDistortionAndFisheyes) {
  const Model model = loadMujoco(R"(
    <camera name="bent" resolution="640 480" sensorsize="4 3" focalpixel="500 510" distortion="-0.125 0.25"/>
    <camera name="fish" projection="fisheye" fovy="90" resolution="200 100" distortion="0.125"/>)");
  EXPECT_THAT(model.warnings, testing::IsEmpty());
  EXPECT_EQ(first<Camera>(model, "bent")->lens().intrinsics,
            (Intrinsics{500, 510, 319.5, 239.5, {640, 480}, {-0.125, 0.25}}));
  const Intrinsics fish = first<Camera>(model, "fish")->lens().intrinsicsAt({200, 100});
  EXPECT_EQ(fish.model, LensModel::Fisheye);
  EXPECT_NEAR(fish.fy, 50, 1e-9);
  EXPECT_EQ(fish.distortion[0], 0.125);
  EXPECT_THAT(loadMujoco("<camera distortion='-9'/>"), warnsOnceWith("cannot be inverted"));
}

TEST(Mjcf, HasLensesAndLights) {
  const Model model = loadMujoco(R"(<camera name="wide" fovy="60"/>
    <camera name="measured" resolution="640 480" sensorsize="4 3" focal="2 2.5" principalpixel="20 10"/>
    <light name="sun" directional="true" dir="2 0 0" castshadow="false"/>
    <light name="spot" cutoff="30" diffuse="1 0 0" active="false"/>)");
  EXPECT_DOUBLE_EQ(first<Camera>(model, "wide")->lens().intrinsicsAt({200, 100}).fy,
                   50 / std::tan(pi / 6));
  EXPECT_EQ(first<Camera>(model, "measured")->lens().intrinsics,
            (Intrinsics{320, 400, 299.5, 229.5, {640, 480}}));
  const auto sun = first<DirectionalLight>(model, "sun");
  EXPECT_TRUE(isNear(transformVector(worldTransform(sun), sun->direction()), {1, 0, 0}));
  EXPECT_FALSE(sun->castsShadows());
  const auto spot = first<SpotLight>(model, "spot");
  EXPECT_FLOAT_EQ(spot->cone().cutOffAngle, static_cast<float>(pi / 6));
  EXPECT_EQ(spot->color(), Color(1, 0, 0));
  EXPECT_FALSE(spot->on());
}

TEST(Mjcf, KeepsKeyframesAndTrackingCamerasThroughASave) {
  const Model model = loadMujoco(
      "<body name='b' pos='0 0 1'><freejoint/><camera pos='0 -2 0' mode='track'/>"
      "<body name='c'><joint type='slide' ref='0.5'/></body></body>",
      "<keyframe><key name='away' qpos='4 5 6 0 0 0 1 2'/><key name='short' qpos='7'/></keyframe>");
  const Model saved =
      loadFromMemory(saveToMemory(model.root, "m.glb", {.keepAxes = true}).bytes, "m.glb");
  Robot robot(saved.root);
  EXPECT_THAT(robot.keyframes(), testing::ElementsAre("away", "short"));
  robot.setKeyframe("away");
  EXPECT_TRUE(isNear(originOfLink(saved, "c"), {4, 5, 7.5}));
  EXPECT_TRUE(isNear(worldTransform(first<Camera>(saved)), toMatrix({.translation = {4, 3, 6}})));
  robot.setKeyframe("short");
  EXPECT_THAT(robot.jointValues(), testing::ElementsAre(7, 0, 1, 1, 0, 0, 0, 0.5));
  EXPECT_THAT([&] { robot.setKeyframe("awy"); }, throwsWith("did you mean 'away'"));
}

TEST(Mjcf, ReadsPosesInTheWorldAsOldFilesHaveThem) {
  const Model model = loadMujoco(
      "<body pos='0 0 1' euler='0 0 90'><body name='b' pos='2 0 1'><joint name='j' pos='3 0 "
      "1'/></body></body>",
      "<compiler coordinate='global'/>");
  EXPECT_TRUE(isNear(originOfLink(model, "b"), {2, 0, 1}));
  Robot(model.root).setJoint("j", pi);
  EXPECT_TRUE(isNear(originOfLink(model, "b"), {4, 0, 1}));
}

TEST(Mjcf, TakesWhatMujocoForgives) {
  const Model model = loadMujoco(
      "<geom type='plane' size='-1 -1 1'/><camera mode='targetbody'/>"
      "<frame class='big'><body><joint range='-inf inf'/><geom/></body></frame>",
      "<default><default class='big'><geom size='2'/></default></default>");
  EXPECT_NEAR(tightBounds(model).max.z, 2, 1e-6);
  EXPECT_EQ(first<Joint>(model)->data().kind, JointKind::Continuous);
}

TEST(Mjcf, SharesAMeshAmongCapsulesOfNearlyOneShape) {
  const Model model =
      loadMujoco("<geom type='capsule' size='1 1.001'/><geom type='capsule' size='2 2'/>");
  EXPECT_EQ(findAll<Shape>(model.root).size(), 1U);
  EXPECT_TRUE(isNear(tightBounds(model), {{-2, -2, -4}, {2, 2, 4}}, 1e-6));
}

TEST(Mjcf, NamesTheLineAndTheCauseOfAFault) {
  const auto fails = [](const char* world, const char* line, const char* cause,
                        const char* before = "") {
    EXPECT_THAT([&] { loadMujoco(world, before); }, throwsWith("m.xml", line, cause));
  };
  fails("<geom class='leg' size='1'/>", "line 3", "class 'leg'; did you mean 'legs'",
        "<default><default class='legs'/></default>");
  fails("<geom/>", "line 2", "the size of <geom> needs 3",
        "<default><geom size='1 2 3 4'/></default>");
  fails("<geom/>", "line 3", "needs a size");
  fails("<geom type='cube' size='1'/>", "line 3", "'cube'");
  fails("<geom type='mesh' mesh='arm'/>", "line 3", "no mesh 'arm'");
  fails("<body pos='1 2'/>", "line 3", "the pos of <body> needs 3");
  fails("<body quat='0 0 0 0'/>", "line 3", "no rotation");
  fails("<body euler='0 0 0' zaxis='0 0 1'/>", "line 3", "two ways");
  fails("<body name='a'/>\n<body name='a'/>", "line 4", "already a body called 'a'");
  fails("<joint/>", "line 3", "world");
  fails("<camera mode='targetbody' target='x'/>", "line 3", "no body 'x'");
  fails("<camera fovy='200'/>", "line 3", "field of view");
  fails("<include file='more.xml'/>", "line 3", "more.xml");
}

TEST(Mjcf, WarnsOfWhatItLeavesOut) {
  EXPECT_THAT(loadMujoco("<replicate count='9'><body eular='0 0 1'/></replicate>"),
              warnsOnceWith("line 3", "'euler'"));
  EXPECT_THAT(loadMujoco("<goem size='1'/>"), warnsOnceWith("<goem>", "'geom'"));
  EXPECT_THAT(loadMujoco("<flexcomp name='cloth'/>"), warnsOnceWith("<flexcomp> is left out"));
  EXPECT_THAT(loadMujoco("<geom size='1' material='wood'/>"), warnsOnceWith("no material 'wood'"));
  EXPECT_THAT(loadMujoco("", "<keyframe><key qpos='1'/></keyframe>"), warnsOnceWith("1 values"));
  EXPECT_THAT(loadMujoco("<geom type='mesh' mesh='a'/>", "<asset><mesh file='a.stl'/></asset>"),
              warnsOnceWith("a.stl"));
}

TEST(Mjcf, RefusesToUnrollWithoutEnd) {
  EXPECT_THAT(
      [] {
        loadMujoco(
            "<replicate count='2000'><replicate count='2000'><site/></replicate></replicate>");
      },
      throwsWith("line 3", "limit of 1000000"));
  EXPECT_THAT([] { loadMujoco("<body name='a'><attach body='a' prefix='x'/></body>"); },
              throwsWith("circle"));
  EXPECT_THAT(
      [] {
        loadMujoco("<geom size='1' material='m'/>",
                   "<asset><material name='m' texture='t'/><texture name='t' builtin='flat' "
                   "width='60000'/></asset>");
      },
      throwsWith("imagePixels"));
}

TEST(Mjcf, LoadsBodiesOfAnyDepth) {
  constexpr int depth = 20'000;
  std::string bodies;
  for (int level = 0; level < depth; ++level) bodies += "<body pos='1 0 0'>";
  for (int level = 0; level < depth; ++level) bodies += "</body>";
  EXPECT_EQ(Robot(loadMujoco(bodies).root).linkPoses().back()[3].x, depth);
}

TEST(Mjcf, CutShortIsAnError) {
  for (const char* seed : {"fuzz/seeds/mjcf/bodies.xml", "fuzz/seeds/mjcf/assets.xml"}) {
    EXPECT_EQ(truncationsThatLoad(sourceText(seed), "m.xml"), 1U);  // Without the last line's end.
  }
}

using MjcfFiles = RobotFiles;

TEST_F(MjcfFiles, AreFoundFromTheModelAndFromWhatItIncludes) {
  write("m.xml", mujocoOf("<include file='arm/body.xml'/>",
                          "<compiler meshdir='parts'/><include file='arm/assets.xml'/>"));
  write("arm/assets.xml",
        "<mujoco><asset><mesh file='near.obj'/><mesh file='far.obj' scale='2 1 "
        "1'/></asset></mujoco>");
  write("arm/body.xml",
        "<mujocoinclude><geom type='mesh' mesh='near'/><include file='hand.xml'/></mujocoinclude>");
  write("arm/hand.xml",
        "<mujocoinclude>\n<geom type='mesh' mesh='far' euler='0 0 180'/></mujocoinclude>");
  write("parts/near.obj", "mtllib lost.mtl\nusemtl a\nv 0 0 0\nv 3 0 0\nv 0 1 0\nf 1 2 3\n");
  writeMesh("arm/parts/far.obj", 5);
  const Model model = load(folder_ / "m.xml");
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_TRUE(isNear(tightBounds(model), {{-10, -1, 0}, {3, 1, 0}}));

  write("arm/hand.xml", "<mujocoinclude>\n<geom class='x'/></mujocoinclude>");
  EXPECT_THAT([&] { load(folder_ / "m.xml"); }, throwsWith("hand.xml: line 2", "'x'", "m.xml"));
  EXPECT_THAT([&] { load(folder_ / "arm/hand.xml"); },
              throwsWith("open the file that includes it"));
  write("arm/hand.xml", "<mujocoinclude><include file='body.xml'/></mujocoinclude>");
  EXPECT_THAT([&] { load(folder_ / "m.xml"); }, throwsWith("included twice"));
}

TEST_F(MjcfFiles, InAnAssetsFolderShareItAndGiveAnObjsFirstObject) {
  write("assets/stls/m.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\nv 9 0 0\no a\nf 1 2 3\no b\nf 1 4 3\n");
  write("assets/arm/m.xml",
        mujocoOf("<geom type='mesh' mesh='m'/>",
                 "<compiler meshdir='../stls'/><asset><mesh file='m.obj'/></asset>"));
  const Model model = load(folder_ / "assets/arm/m.xml");
  EXPECT_THAT(model, warnsOnceWith("first object"));
  EXPECT_EQ(tightBounds(model).max.x, 2);
}

TEST_F(MjcfFiles, OutsideTheModelsPlacesAreNotIncluded) {
  write("private/secret.xml", "<mujocoinclude><geom size='1'/></mujocoinclude>");
  write("model/m.xml", mujocoOf("<include file='../private/secret.xml'/>"));
  EXPECT_THAT([&] { load(folder_ / "model/m.xml"); }, throwsWith("line 3", "--allow-read"));
}

TEST_F(MjcfFiles, HoldHeightFieldsAndMeshesInMujocosOwnFormats) {
  const auto writeNumbers = [&](const char* name, const std::vector<std::int32_t>& counts,
                                const std::vector<float>& floats,
                                const std::vector<std::int32_t>& indices) {
    detail::ByteBuffer bytes;
    detail::appendBytes(bytes, detail::rawBytes(counts));
    detail::appendBytes(bytes, detail::rawBytes(floats));
    detail::appendBytes(bytes, detail::rawBytes(indices));
    write(name, detail::asText(bytes));
  };
  const auto loadWith = [&](const std::string& tag, const char* file) {
    write("m.xml", mujocoOf(fmt::format("<geom type='{0}' {0}='a'/>", tag),
                            fmt::format("<asset><{} name='a' file='{}' {}/></asset>", tag, file,
                                        tag == "mesh" ? "" : "size='2 1 3 0.5'")));
    return load(folder_ / "m.xml");
  };
  // An image's first row is at +Y, and a binary file's at −Y.
  writeGreys("h.png", {2, 2}, {10, 90, 10, 10});
  writeNumbers("h.bin", {2, 2}, {1, 1, 1, 7}, {});
  for (const char* file : {"h.png", "h.bin"}) {
    const Model model = loadWith("hfield", file);
    EXPECT_TRUE(isNear(tightBounds(model), {{-2, -1, -0.5}, {2, 1, 3}}));
    EXPECT_THAT(firstMesh(model).positions, testing::Contains(Vec3f(2, 1, 3))) << file;
  }
  writeNumbers("a.msh", {3, 0, 0, 1}, {0, 0, 0, 4, 0, 0, 0, 5, 0}, {0, 1, 2});
  EXPECT_EQ(areaOf(firstMesh(loadWith("mesh", "a.msh"))), 10);
  writeNumbers("a.msh", {3, 0, 0, 1}, {0, 0, 0, 4, 0, 0, 0, 5, 0}, {0, 1, 3});
  EXPECT_THAT([&] { loadWith("mesh", "a.msh"); }, throwsWith("line 2"));
  writeNumbers("a.msh", {2'000'000'000, 0, 0, 1}, {}, {});
  EXPECT_THAT([&] { loadWith("mesh", "a.msh"); }, throwsWith("a.msh", "cut short"));
}

TEST_F(MjcfFiles, GiveEachSideOfACubeItsCellOfAGrid) {
  writeGreys("t.png", {3, 2}, {10, 20, 30, 40, 50, 60});
  write("m.xml", mujocoOf("<geom type='box' size='1 2 3' material='m'/>",
                          "<asset><texture file='t.png' gridsize='2 3' "
                          "gridlayout='LRUDBF'/><material name='m' texture='t'/></asset>"));
  const auto shape = first<Shape>(load(folder_ / "m.xml"));
  const MeshData& mesh = shape->mesh()->data();
  const ImageData& image = shape->material()->texture(TextureSlot::BaseColor)->image()->data();
  ASSERT_EQ(mesh.triangles.size(), 12U);
  for (const Triangle& triangle : mesh.triangles) {
    const std::uint32_t vertex = triangle[0];
    const Vec3f normal = mesh.normals[vertex];
    const float expected =
        glm::dot(glm::abs(normal), Vec3f(15, 35, 55)) + glm::dot(normal, Vec3f(5, -5, 5));
    EXPECT_NEAR(255 * image.pixel(0, static_cast<int>(6 * mesh.uv0[vertex].y)).r, expected, 0.01);
  }
}

}  // namespace
}  // namespace coppice::test
