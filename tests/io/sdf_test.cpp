#include <cstdlib>
#include <set>

#include <fmt/core.h>

#include "coppice/scene/camera.h"
#include "coppice/scene/lidar.h"
#include "coppice/scene/light.h"
#include "coppice/scene/view.h"

#include "io/robot_files.h"

namespace coppice::test {
namespace {

/// `content` starts on line 2.
std::string sdfModelOf(std::string_view content, std::string_view version = "1.9",
                       std::string_view name = "m") {
  return fmt::format("<sdf version='{}'><model name='{}'>\n{}</model></sdf>", version, name,
                     content);
}

std::string sdfJointOf(std::string_view name, std::string_view parent, std::string_view child,
                       std::string_view type = "revolute", std::string_view more = "") {
  return fmt::format("<joint name='{}' type='{}'><parent>{}</parent><child>{}</child>{}</joint>\n",
                     name, type, parent, child, more);
}

std::string sdfVisualOf(std::string_view shape, std::string_view more = "") {
  return fmt::format("<link name='a'><visual name='v'><geometry>{}</geometry>{}</visual></link>",
                     shape, more);
}

Model loadSdf(std::string_view content, std::string_view version = "1.9") {
  return loadText(sdfModelOf(content, version), "m.sdf");
}

TEST(Sdf, ReadsLidars) {
  const Model model = loadSdf(R"(<link name="a">
    <sensor name="top" type="gpu_lidar"><pose>0 0 1 0 0 0</pose><lidar><scan>
      <horizontal><samples>3</samples><min_angle>-1</min_angle><max_angle>1</max_angle></horizontal>
      <vertical><samples>2</samples><min_angle>0</min_angle><max_angle>0.5</max_angle></vertical>
      </scan><range><min>0.1</min><max>30</max></range>
      <noise><type>gaussian</type><stddev>0.01</stddev></noise></lidar></sensor>
    <sensor name="flat" type="ray"><ray><range><max>5</max></range></ray></sensor>
    <sensor name="bad" type="lidar"><lidar><range><max>-1</max></range></lidar></sensor></link>)");
  const auto lidars = findAll<Lidar>(model.root);
  ASSERT_EQ(lidars.size(), 2U);
  const Lidar& top = *lidars[0];
  EXPECT_EQ(top.name(), "top");
  EXPECT_EQ(top.translation(), Vec3(0, 0, 1));
  EXPECT_TRUE(isNear(top.beams()[5],
                     {std::cos(0.5) * std::cos(1), std::cos(0.5) * std::sin(1), std::sin(0.5)}));
  EXPECT_EQ(Vec3(top.minRange(), top.maxRange(), top.rangeSigma()), Vec3(0.1, 30, 0.01));
  EXPECT_EQ(lidars[1]->beams().size(), 640U);
  ASSERT_EQ(model.warnings.size(), 1U);
  EXPECT_THAT(model.warnings[0].message(), testing::HasSubstr("maximum range"));
}

TEST(Sdf, GivesEachLidarASeedOfItsOwn) {
  const std::string link = R"(<link name="a"><sensor name="left" type="lidar"/>
    <sensor name="right" type="lidar"/></link>)";
  const auto seedsOf = [](const Model& model) {
    std::set<std::uint32_t> seeds;
    for (const auto& lidar : findAll<Lidar>(model.root)) seeds.insert(lidar->seed());
    return seeds;
  };
  const auto alone = seedsOf(loadSdf(link));
  const auto both = seedsOf(loadSdf("<model name='copy'>" + link + "</model>" + link));
  EXPECT_EQ(both.size(), 4U);
  EXPECT_THAT(both, testing::IsSupersetOf(alone));
}

TEST(Sdf, PlacesThingsInTheFramesThatTheyName) {
  const Model model = loadSdf(R"(<pose>10 0 0 0 0 0</pose>
    <link name="late"><pose relative_to="f" rotation_format="quat_xyzw">1 0 0 0 0 1 0</pose></link>
    <frame name="f" attached_to="a"><pose degrees="true">0 0 1 0 0 90</pose></frame>
    <link name="a"><pose>0 2 0 0 0 0</pose></link>
    <model name="inner" placement_frame="tip"><pose relative_to="late">1 0 0 0 0 0</pose>
      <link name="b"/><link name="tip"><pose>0 0 5 0 0 0</pose></link></model>)");
  EXPECT_EQ(model.upAxis, Axis::Z);
  EXPECT_TRUE(isNear(originOfLink(model, "late"), {10, 3, 1}));
  EXPECT_TRUE(isNear(originOfLink(model, "tip"), {10, 2, 1}));
  EXPECT_TRUE(isNear(originOfLink(model, "b"), {10, 2, -4}));
}

TEST(Sdf, TakesAnAxisInTheFrameThatItsVersionSays) {
  const auto slide = [](const char* version, const std::string& axis) {
    const Model model =
        loadSdf("<link name='a'><pose>0 0 0 0 0 1.5707963267948966</pose></link>" +
                    sdfJointOf("j", "world", "a", "prismatic", "<axis>" + axis + "</axis>"),
                version);
    Robot(model.root).setJoint("j", 2);
    return originOfLink(model, "a");
  };
  EXPECT_TRUE(isNear(slide("1.5", "<xyz>1 0 0</xyz>"), {0, 2, 0}));
  EXPECT_TRUE(isNear(slide("1.10", "<xyz>1 0 0</xyz>"), {0, 2, 0}));
  EXPECT_TRUE(isNear(slide("1.4", "<xyz>1 0 0</xyz>"), {2, 0, 0}));
  EXPECT_TRUE(
      isNear(slide("1.6", "<xyz>1 0 0</xyz><use_parent_model_frame>1</use_parent_model_frame>"),
             {2, 0, 0}));
  EXPECT_TRUE(isNear(slide("1.7", "<xyz expressed_in='__model__'>1 0 0</xyz>"), {2, 0, 0}));
}

TEST(Sdf, TurnsALinkAboutItsJointOfAnyType) {
  const auto posed = [](const char* type, const std::string& more,
                        const std::vector<double>& values) {
    const Model model = loadSdf("<link name='a'/>" + sdfJointOf("j", "world", "a", type,
                                                                "<pose>1 0 0 0 0 0</pose>" + more));
    Robot robot(model.root);
    robot.setJointValues(values);
    robot.settle();
    return originOfLink(model, "a");
  };
  EXPECT_TRUE(isNear(posed("revolute", "", {pi / 2}), {1, -1, 0}));
  EXPECT_TRUE(isNear(posed("ball", "", {1, 0, 1, 0}), {1, 0, 1}));
  EXPECT_TRUE(isNear(posed("universal", "<axis2><xyz>0 1 0</xyz></axis2>", {pi / 2, pi / 6}),
                     {1, -std::sqrt(0.75), 0.5}));
  EXPECT_TRUE(
      isNear(posed("screw", "<screw_thread_pitch>4</screw_thread_pitch>", {pi, 0}), {2, 0, 2}));
}

TEST(Sdf, PutsAModelsNameFirstOnlyWhereTwoAreAlike) {
  const Model model =
      loadSdf("<link name='a'/><link name='b'/><model name='n'><link name='a'/></model>" +
                  sdfJointOf("b", "b", "n::a"),
              "1.6");
  const Robot robot(model.root);
  std::vector<std::string> names;
  for (const auto& link : robot.links()) names.push_back(link->name());
  EXPECT_THAT(names, testing::ElementsAre("m::a", "b", "n::a"));
  EXPECT_EQ(robot.joints()[0]->name(), "b");
}

TEST(Sdf, OpensALoopAtTheJointThatClosesIt) {
  const Model model = loadSdf("<link name='a'/><link name='b'/>" + sdfJointOf("j", "a", "b") +
                              sdfJointOf("k", "b", "a"));
  EXPECT_THAT(model, warnsOnceWith("line 3", "'k' closes a loop"));
  EXPECT_EQ(Robot(model.root).links().size(), 2U);
}

TEST(Sdf, HasEveryShape) {
  const auto bounds = [](const char* shape) { return tightBounds(loadSdf(sdfVisualOf(shape))); };
  EXPECT_TRUE(isNear(bounds("<ellipsoid><radii>1 2 3</radii></ellipsoid>"),
                     {{-1, -2, -3}, {1, 2, 3}}, 1e-6));
  EXPECT_TRUE(isNear(bounds("<cone><radius>2</radius><length>6</length></cone>"),
                     {{-2, -2, -3}, {2, 2, 3}}, 1e-6));
  EXPECT_TRUE(isNear(bounds("<capsule/>"), {{-0.5, -0.5, -1}, {0.5, 0.5, 1}}, 1e-6));
  EXPECT_TRUE(isNear(bounds("<plane><normal>0 1 0</normal><size>2 6</size></plane>"),
                     {{-1, 0, -3}, {1, 0, 3}}));
  EXPECT_TRUE(bounds("<empty/>").empty());
  const Model wedge =
      loadSdf(sdfVisualOf("<polyline><point>0 0</point><point>0 3</point><point>4 "
                          "0</point><height>2</height></polyline>"));
  EXPECT_NEAR(areaOf(firstMesh(wedge)), 2 * 6 + 2 * (3 + 4 + 5), 1e-5);
}

TEST(Sdf, ColorsAreSrgb) {
  const auto color = [](const std::string& material) {
    return factorsBelow(
               loadSdf(sdfVisualOf("<box/>", "<transparency>0.25</transparency><material>" +
                                                 material + "</material>")),
               "v")
        .baseColor;
  };
  EXPECT_TRUE(isNear(color("<ambient>1 1 1 1</ambient><diffuse>0.5 0 1 1</diffuse>"),
                     {0.2140411, 0, 1, 0.75}, 1e-6));
  EXPECT_EQ(color("<script><name>Gazebo/Yellow</name></script><diffuse>0 0 0 1</diffuse>"),
            Rgba(1, 1, 0, 0.75));
}

TEST(Sdf, HasCamerasThatLookAlongXAndLights) {
  const Model model =
      loadSdf(R"(<link name="a"><sensor name="eye" type="camera"><pose>0 0 1 0 0 0</pose>
      <camera><horizontal_fov>1.5707963267948966</horizontal_fov><image><width>200</width><height>100</height></image></camera></sensor>
    <light name="lamp" type="spot"><spot><outer_angle>1</outer_angle></spot></light></link>)");
  EXPECT_TRUE(isNear(*viewFrom(first<Camera>(model, "eye")).pixelOf({2, 1, 1.5}, {200, 100}),
                     {49.5, 24.5}));
  EXPECT_EQ(first<SpotLight>(model, "lamp")->cone().cutOffAngle, 0.5F);
}

TEST(Sdf, HasDistortionAndWideAngleCameras) {
  const auto viewOf = [](const char* type, double across, const char* more) {
    const Model model = loadSdf(fmt::format(
        "<link name='a'><sensor name='eye' type='{}'><camera><horizontal_fov>{}</horizontal_fov>"
        "<image><width>200</width><height>100</height></image>{}</camera></sensor></link>",
        type, across, more));
    EXPECT_THAT(model.warnings, testing::IsEmpty());
    return viewFrom(first<Camera>(model, "eye"));
  };
  // How far right of the centre a ray at this angle lands, in half widths.
  const auto radiusAt = [](const View& view, double angle) {
    return (view.pixelOf({std::cos(angle), -std::sin(angle), 0}, {200, 100})->x - 99.5) / 100;
  };
  const View bent = viewOf("camera", pi / 2, "<distortion><k1>0.2</k1><k3>0.1</k3></distortion>");
  EXPECT_NEAR(radiusAt(bent, std::atan(0.5)), 0.5 * (1 + 0.2 / 4 + 0.1 / 64), 1e-9);
  const char* const wide = "wideanglecamera";
  const View equidistant = viewOf(wide, 4, "<lens><type>equidistant</type></lens>");
  const View equisolid = viewOf(wide, 4, "<lens><type>equisolid_angle</type></lens>");
  const View stereographic = viewOf(wide, pi, "");
  const View custom = viewOf(wide, 1, R"(<lens><type>custom</type><scale_to_hfov>0</scale_to_hfov>
    <custom_function><c1>1.05</c1><c2>4</c2><f>2</f><fun>tan</fun></custom_function></lens>)");
  for (const double angle : {0.3, 1.0, 1.55}) {
    EXPECT_NEAR(radiusAt(equidistant, angle), angle / 2, 1e-9);
    EXPECT_NEAR(radiusAt(equisolid, angle), std::sin(angle / 2) / std::sin(1), 1e-5);
    EXPECT_NEAR(radiusAt(stereographic, angle), std::tan(angle / 2), 2e-4);
    EXPECT_NEAR(radiusAt(custom, angle), 2.1 * std::tan(angle / 4), 1e-5);
  }
}

TEST(Sdf, NamesTheLineAndTheCauseOfAFault) {
  const auto fails = [](const std::string& content, const char* line, const char* cause) {
    EXPECT_THAT([&] { loadSdf(content); }, throwsWith("m.sdf", line, cause));
  };
  fails("<link name='arm'/>\n" + sdfJointOf("j", "world", "armm"), "line 3", "did you mean 'arm'");
  fails("<link name='a'/>\n" + sdfJointOf("j", "world", "a", "revolut"), "line 3", "'revolute'");
  fails("<link name='a'><pose relative_to='a'/></link>", "line 2", "cycle");
  fails("<link name='a'><pose>1 2 3</pose></link>", "line 2", "<pose> needs 6");
  fails("<link name='a'/>\n<link name='a'/>", "line 3", "already a link");
  fails(sdfVisualOf("<sphere><radius>-1</radius></sphere>"), "line 2", "negative");
  EXPECT_THAT(loadSdf(sdfVisualOf("<plane><size>1 2 3</size></plane>")), warnsOnceWith("first 2"));
  EXPECT_THAT(
      loadSdf("<link name='a'><sensor><camera><clip><far>0</far></clip></camera></sensor></link>"),
      warnsOnceWith("camera is left out"));
  EXPECT_THAT(loadSdf("<link name='a'><visaul/></link>"), warnsOnceWith("'visual'"));
}

TEST(Sdf, CutShortIsAnError) {
  for (const char* seed : {"fuzz/seeds/sdf/frames.sdf", "fuzz/seeds/sdf/shapes.sdf"}) {
    EXPECT_EQ(truncationsThatLoad(sourceText(seed), "m.sdf"), 1U);  // Without the last line's end.
  }
}

class SdfFiles : public RobotFiles {
 protected:
  ~SdfFiles() override { unsetenv("GZ_SIM_RESOURCE_PATH"); }

  /// Its mesh reaches to x.
  void writeCrate(const std::string& folder, int x) const {
    write(folder + "/model.config",
          "<model><sdf version='1.9'>old.sdf</sdf><sdf version='1.10'>new.sdf</sdf></model>");
    write(folder + "/new.sdf",
          sdfModelOf("<pose>0 0 1 0 0 0</pose>" +
                         sdfVisualOf("<mesh><uri>model://crate/m.obj</uri></mesh>"),
                     "1.10", "crate"));
    writeMesh(folder + "/m.obj", x);
  }

  Model loadWorld(const std::string& content) const {
    write("home/worlds/w.world",
          "<sdf version='1.9'><world name='w'>\n" + content + "</world></sdf>");
    return load(folder_ / "home/worlds/w.world");
  }
};

TEST_F(SdfFiles, AreIncludedWithTheirOwnPoseOrAnother) {
  writeCrate("home/models/crate", 2);
  const Model model = loadWorld(R"(<include><uri>model://crate</uri></include>
    <include><uri>https://example.org/1.0/someone/models/crate</uri><name>other</name><pose>5 0 0 0 0 0</pose></include>
    <model name="cart"><include merge="true"><uri>model://crate/</uri></include>
      <link name="wheel"><pose relative_to="a">0 3 0 0 0 0</pose></link></model>)");
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_TRUE(isNear(originOfLink(model, "crate::a"), {0, 0, 1}));
  EXPECT_TRUE(isNear(originOfLink(model, "other::a"), {5, 0, 0}));
  EXPECT_TRUE(isNear(originOfLink(model, "cart::a"), {0, 0, 1}));
  EXPECT_TRUE(isNear(originOfLink(model, "wheel"), {0, 3, 1}));
  EXPECT_EQ(tightBounds(model).max.x, 7);
  EXPECT_EQ(findAll<Shape>(model.root).size(), 1U);
}

TEST_F(SdfFiles, AreSoughtWhereGazeboSeeksThem) {
  const std::string include = "<include><uri>model://crate</uri></include>";
  EXPECT_THAT(loadWorld(include), warnsOnceWith("line 2", "crate", "GZ_SIM_RESOURCE_PATH"));
  writeCrate("library/crate", 3);
  setenv("GZ_SIM_RESOURCE_PATH", (folder_ / "library").c_str(), 1);
  EXPECT_EQ(tightBounds(loadWorld(include)).max.x, 3);
  EXPECT_EQ(tightBounds(loadWorld("<include><uri>crate</uri></include>")).max.x, 3);

  const Model empty = loadWorld(
      "<include><uri>model://sun</uri></include><include><uri>model://ground_plane</uri></"
      "include>");
  EXPECT_THAT(empty, hasNoWarnings());
  EXPECT_EQ(tightBounds(empty).max.x, 50);
  EXPECT_TRUE(first<DirectionalLight>(empty)->castsShadows());
}

TEST_F(SdfFiles, ThatAreMissingLeaveTheRestWhole) {
  const Model model = loadWorld(R"(<model name="robot"><link name="base"/>
    <include><uri>model://lidar</uri><pose>0 0 2 0 0 0</pose></include>
    <link name="cap"><pose relative_to="lidar::link">0 0 1 0 0 0</pose></link>)" +
                                sdfJointOf("j", "base", "lidar::link", "fixed") + "</model>");
  EXPECT_THAT(warningsOf(model),
              testing::ElementsAre(testing::HasSubstr("model://lidar"), testing::HasSubstr("'j'")));
  EXPECT_EQ(originOfLink(model, "cap"), Vec3(0, 0, 3));
}

TEST_F(SdfFiles, ThatIncludeThemselvesAreRefused) {
  write("home/loop/model.config", "<model><sdf>model.sdf</sdf></model>");
  write("home/loop/model.sdf", sdfModelOf("<include><uri>model://loop</uri></include>"));
  EXPECT_THAT([&] { loadWorld("<include><uri>model://loop</uri></include>"); },
              throwsWith("model.sdf: line 2", "circle", "w.world"));
}

TEST_F(SdfFiles, HoldScriptsHeightMapsAndPartsOfMeshes) {
  const auto loadVisual = [&](const char* shape, const char* more = "") {
    write("shed/model.sdf", sdfModelOf(sdfVisualOf(shape, more)));
    return load(folder_ / "shed/model.sdf");
  };
  writeGreys("shed/materials/textures/planks.png", {2, 2}, {0, 50, 0, 100});
  write("shed/materials/scripts/a.material",
        "material Other { texture x.png }\nmaterial Shed/Wall\n{\n technique { pass {\n diffuse 1 "
        "0 0 1\n texture_unit {\n texture planks.png\n}}}}");
  const Model wall = loadVisual("<box/>",
                                "<material><script><uri>model://shed/materials/scripts</"
                                "uri><name>Shed/Wall</name></script></material>");
  EXPECT_THAT(wall, hasNoWarnings());
  EXPECT_EQ(factorsBelow(wall, "v").baseColor, Rgba(1, 0, 0, 1));
  EXPECT_EQ(first<Shape>(wall)->material()->texture(TextureSlot::BaseColor)->image()->data().size(),
            (Size{2, 2}));

  const Model hill = loadVisual(
      "<heightmap><uri>materials/textures/planks.png</uri><size>4 2 8</size></heightmap>");
  EXPECT_THAT(firstMesh(hill).positions, testing::IsSupersetOf({Vec3f(2, 1, 4), Vec3f(2, -1, 8)}));

  write("shed/m.obj", "v 0 0 0\nv 2 0 0\nv 0 4 0\nv 9 9 9\no door\nf 1 2 3\no roof\nf 1 2 4\n");
  EXPECT_TRUE(isNear(tightBounds(loadVisual("<mesh><uri>m.obj</uri><submesh><name>door</"
                                            "name><center>true</center></submesh></mesh>")),
                     {{-1, -2, 0}, {1, 2, 0}}));
}

}  // namespace
}  // namespace coppice::test
