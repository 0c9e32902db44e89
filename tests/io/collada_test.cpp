#include <cmath>

#include <fmt/core.h>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/scene/animator.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/light.h"
#include "coppice/scene/vertex_sets.h"

#include "io/damage.h"

namespace coppice::test {
namespace {

std::string daeSource(std::string_view id, std::string_view numbers, int stride = 1) {
  return fmt::format(
      "<source id='{0}'><float_array id='{0}-a'>{1}</float_array><technique_common>"
      "<accessor source='#{0}-a' stride='{2}'/></technique_common></source>",
      id, numbers, stride);
}

std::string daeNames(std::string_view id, std::string_view names) {
  return fmt::format("<source id='{}'><Name_array>{}</Name_array></source>", id, names);
}

std::string daeInput(std::string_view semantic, std::string_view id, int offset = 0) {
  return fmt::format("<input semantic='{}' source='#{}' offset='{}'/>", semantic, id, offset);
}

std::string daeFaces(std::string_view tag, std::string_view content) {
  return fmt::format("<{0} material='s'>{1}{2}</{0}>", tag, daeInput("VERTEX", "v"), content);
}

std::string daeGeometry(std::string_view id, std::string_view positions, std::string_view faces) {
  return fmt::format(
      "<geometry id='{}'><mesh>{}<vertices id='v'>{}</vertices>\n{}</mesh></geometry>", id,
      daeSource("p", positions, 3), daeInput("POSITION", "p"), faces);
}

/// By default, the node `n` holds a rectangle of 1 by 2.
class Collada : public testing::Test {
 protected:
  std::string text() const {
    return fmt::format(
        "<COLLADA version='1.4.1'><asset>{}</asset>\n<library_geometries>{}</library_geometries>\n"
        "{}\n<library_visual_scenes><visual_scene id='w'>\n<node id='n'>{}</node>{}</visual_scene>"
        "</library_visual_scenes>\n<scene><instance_visual_scene url='#w'/></scene></COLLADA>",
        asset_, daeGeometry("g", positions_, faces_), libraries_, node_, otherNodes_);
  }

  Model read() const { return loadText(text(), (folder_ / "a.dae").c_str()); }

  void setEffect(std::string_view shading, std::string_view parameters = "") {
    libraries_ += fmt::format(
        "<library_effects><effect id='e'><profile_COMMON>{}<technique>{}</technique>"
        "</profile_COMMON></effect></library_effects><library_materials><material id='m' "
        "name='paint'><instance_effect url='#e'/></material></library_materials>",
        parameters, shading);
    node_ =
        "<instance_geometry url='#g'><bind_material><technique_common><instance_material "
        "symbol='s' target='#m'/></technique_common></bind_material></instance_geometry>";
  }

  /// `more` are further sources, of which `inputs` are the sampler's inputs.
  void animate(std::string_view id, std::string_view target, std::string_view times,
               std::string_view values, std::string_view kind = "LINEAR",
               std::string_view more = "", std::string_view inputs = "") {
    libraries_ += fmt::format(
        "<library_animations><animation id='{}'>{}{}{}{}<sampler id='s'>{}{}{}{}</sampler>"
        "<channel source='#s' target='{}'/></animation></library_animations>",
        id, daeSource("t", times), daeSource("o", values), daeNames("k", kind), more,
        daeInput("INPUT", "t"), daeInput("OUTPUT", "o"), daeInput("INTERPOLATION", "k"), inputs,
        target);
  }

  /// The rectangle's top follows the joint `tip`, which is at (0, 1, 0).
  void addSkin() {
    libraries_ += fmt::format(
        "<library_controllers><controller id='c'><skin source='#g'><bind_shape_matrix>"
        "2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>{}{}{}<joints>{}{}</joints>"
        "<vertex_weights>{}{}<vcount>1 1 1 2</vcount><v>0 0 0 0 0 1 1 1 1 0</v></vertex_weights>"
        "</skin></controller></library_controllers>",
        daeNames("j", "foot tip"),
        daeSource("b", "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  1 0 0 0 0 1 0 -1 0 0 1 0 0 0 0 1", 16),
        daeSource("w", "1 0.25"), daeInput("JOINT", "j"), daeInput("INV_BIND_MATRIX", "b"),
        daeInput("WEIGHT", "w"), daeInput("JOINT", "j", 1));
    node_ = "<instance_controller url='#c'><skeleton>#root</skeleton></instance_controller>";
    otherNodes_ =
        "<node sid='tip'/><node id='root' sid='foot'><node id='bone' sid='tip'>"
        "<translate sid='t'>0 1 0</translate></node></node>";
  }

  static Vec3 pointAt(const Model& model, double time, const Vec3& local, std::size_t clip = 0) {
    const auto animator = model.root->behaviour<Animator>();
    animator->play(clip, {.loop = false});
    animator->seek(time);
    return transformPoint(worldTransform(first<Group>(model, "n")), local);
  }

  ScratchFolder folder_;
  std::string asset_;
  std::string positions_ = "0 0 0  1 0 0  1 2 0  0 2 0";
  std::string faces_ = daeFaces("triangles", "<p>0 1 2 0 2 3</p>");
  std::string libraries_;
  std::string node_ = "<instance_geometry url='#g'/>";
  std::string otherNodes_;
};

/// Positive if the faces look along +Z.
double signedAreaOf(const MeshData& mesh) {
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Array<Vec3f>& points = mesh.positions;
    area += glm::cross(points[b] - points[a], points[c] - points[a]).z / 2;
  }
  return area;
}

TEST_F(Collada, IsTurnedToYUpAndMetres) {
  EXPECT_THAT(read(), hasNoWarnings());
  EXPECT_EQ(first<Shape>(read())->material(), nullptr);
  asset_ = "<unit meter='0,01'/><up_axis>\n Z_UP\n</up_axis>";
  EXPECT_TRUE(isNear(tightBounds(read()), {{0, 0, -0.02}, {0.01, 0, 0}}));
  asset_ = "<up_axis>X_UP</up_axis>";
  EXPECT_TRUE(isNear(tightBounds(read()), {{-2, 0, 0}, {0, 1, 0}}));
}

TEST_F(Collada, InARobotKeepsItsAxesButNotItsLights) {
  asset_ = "<unit meter='0.5'/><up_axis>Z_UP</up_axis>";
  libraries_ =
      "<library_lights><light id='l'><technique_common><point/></technique_common></light>"
      "</library_lights>";
  node_ += "<instance_light url='#l'/>";
  writeFile(folder_ / "a.dae", text());
  const Model robot = loadText(
      "<robot><link name='a'><visual><geometry><mesh "
      "filename='a.dae'/></geometry></visual></link></robot>",
      (folder_ / "r.urdf").c_str());
  EXPECT_TRUE(isNear(tightBounds(robot), {{0, 0, 0}, {0.5, 1, 0}}));
  EXPECT_EQ(find<Light>(robot.root), nullptr);
  EXPECT_NE(find<Light>(read().root), nullptr);
}

TEST_F(Collada, ReadsEveryKindOfPrimitive) {
  for (const std::string& faces :
       {faces_, daeFaces("polylist", "<vcount>4</vcount><p>0 1 2 3</p>"),
        daeFaces("polygons", "<p>0 1 2</p><p>0 2 3</p>"), daeFaces("trifans", "<p>0 1 2 3</p>"),
        daeFaces("tristrips", "<p>0 1 3 2</p><p>0</p>"),
        daeFaces("triangles",
                 daeInput("UNHEARD_OF", "p", 1) + "<p>0 9 1 9 2 9<!-- --> 0 9 2 9 3 9</p>")}) {
    faces_ = faces;
    const MeshData mesh = firstMesh(read());
    EXPECT_EQ(mesh.triangles.size(), 2U) << faces;
    EXPECT_EQ(mesh.positions.size(), 4U) << faces;
    EXPECT_EQ(signedAreaOf(mesh), 2) << faces;
  }
  faces_ = daeFaces("lines", "<p>0 2</p>") + daeFaces("linestrips", "<p>0 1 2</p><p>3 0</p>");
  EXPECT_EQ(countContents(read().root).lines, 4U);

  positions_ = "0 0 0  4 0 0  4 4 0  0 4 0  1 1 0  2 1 0  2 3 0  1 3 0";
  for (const std::string hole : {"4 5 6 7", "7 6 5 4"}) {
    faces_ = daeFaces("polygons", "<ph><p>0 1 2 3</p><h>" + hole + "</h></ph>");
    EXPECT_EQ(signedAreaOf(firstMesh(read())), 16 - 2);
  }
}

TEST_F(Collada, GivesEachPrimitiveItsOwnAttributes) {
  faces_ = daeSource("nn", "0 0 3", 3) + daeSource("uv", "0.25 0.125", 2) +
           daeSource("c", "1 0.5 0", 3) + daeFaces("triangles", "<p>0 1 2</p>") +
           daeFaces("triangles", daeInput("NORMAL", "nn", 1) + daeInput("TEXCOORD", "uv", 1) +
                                     daeInput("COLOR", "c", 1) + "<p>0 0 2 0 3 0</p>");
  const auto shapes = findAll<Shape>(read().root);
  ASSERT_EQ(shapes.size(), 2U);
  EXPECT_TRUE(shapes[0]->mesh()->data().normals.empty());
  EXPECT_TRUE(shapes[0]->mesh()->data().colors.empty());
  const MeshData& mesh = shapes[1]->mesh()->data();
  EXPECT_EQ(mesh.normals[0], Vec3f(0, 0, 1));
  EXPECT_TRUE(isNear(mesh.uv0[1], {0.25, 0.875}, 1e-6));
  EXPECT_TRUE(isNear(mesh.colors[2], {1, 0.214041, 0, 1}, 1e-6));  // From sRGB.
}

TEST_F(Collada, AppliesTransformsInOrderAtFullPrecision) {
  const auto moved = [&](const std::string& transforms, const Vec3& point) {
    node_ = transforms;
    return transformPoint(worldTransform(first<Group>(read(), "n")), point);
  };
  EXPECT_TRUE(isNear(moved("<translate>1e7 0.123456789 0</translate><rotate>0 0 2 90</rotate>"
                           "<scale>3 1 1</scale>",
                           {1, 0, 0}),
                     {1e7, 3.123456789, 0}));
  EXPECT_TRUE(
      isNear(moved("<matrix>1 2 0 5  0 1 0 6  0 0 1 7  0 0 0 1</matrix>", {0, 1, 0}), {7, 7, 7}));
  EXPECT_TRUE(isNear(moved("<lookat>5 0 0  0 0 0  0 1 0</lookat>", {0, 0, -2}), {3, 0, 0}));
  EXPECT_TRUE(isNear(moved("<skew>45 0 1 0 1 0 0</skew>", {0, 2, 0}), {2, 2, 0}));
}

TEST_F(Collada, SharesInstancesAndBoundsThem) {
  otherNodes_ =
      "<node><translate>5 0 0</translate><instance_node url='#n'/></node>"
      "<node><instance_geometry url='#g'/></node>";
  const Model model = read();
  EXPECT_EQ(countContents(model.root).triangles, 6U);
  EXPECT_EQ(findAll<Shape>(model.root).size(), 1U);
  EXPECT_EQ(tightBounds(model).max.x, 6);

  node_ = "<node><instance_node url='#n'/></node>";
  EXPECT_THAT([&] { read(); }, throwsWith("a.dae: line 6", "cycle"));

  node_ = "<instance_node url='#0'/>";
  libraries_ = "<library_nodes><node id='40'/>";
  for (int level = 0; level < 40; ++level) {
    libraries_ +=
        fmt::format("<node id='{0}'><instance_node url='#{1}'/><instance_node url='#{1}'/></node>",
                    level, level + 1);
  }
  libraries_ += "</library_nodes>";
  EXPECT_THAT([&] { read(); }, throwsWith("a.dae", "Limits::placements"));
}

TEST_F(Collada, NestsToAnyDepth) {
  constexpr int depth = 100'000;
  std::string nested;
  for (int level = 0; level < depth; ++level) nested += "<node><translate>1 0 0</translate>";
  nested += node_;
  for (int level = 0; level < depth; ++level) nested += "</node>";
  node_ = nested;
  EXPECT_EQ(tightBounds(read()).min.x, depth);
}

TEST_F(Collada, ReadsColoursHoweverTheyAreSpelt) {
  setEffect(
      "<phong><diffuse><color>\n 1,0 0,5 0 </color></diffuse><specular><param ref='shine'/>"
      "</specular><shininess><float> 50 </float></shininess><transparent opaque='A_ONE'>"
      "<color>0 0 0 0.25</color></transparent></phong>",
      "<newparam sid='shine'><float3>0 0 0.5</float3></newparam>");
  const auto material = std::dynamic_pointer_cast<PhongMaterial>(first<Shape>(read())->material());
  ASSERT_TRUE(material);
  EXPECT_EQ(material->name(), "paint");
  EXPECT_EQ(material->factors(), (PhongFactors{.diffuse = {1, 0.5, 0},
                                               .specular = {0, 0, 0.5},
                                               .specularExponent = 50,
                                               .transparency = 0.75}));
}

TEST_F(Collada, ReadsTransparencyInEachMode) {
  const auto transparencyIn = [&](const std::string& mode) {
    libraries_ = "";
    setEffect("<phong><transparent opaque='" + mode +
              "'><color>0.5 0.5 0.5 0.25</color></transparent><transparency><float>0.8</float>"
              "</transparency></phong>");
    return dynamic_cast<const PhongMaterial&>(*first<Shape>(read())->material())
        .factors()
        .transparency;
  };
  EXPECT_NEAR(transparencyIn("A_ONE"), 0.8, 1e-6);
  EXPECT_NEAR(transparencyIn("A_ZERO"), 0.2, 1e-6);
  EXPECT_NEAR(transparencyIn("RGB_ONE"), 0.6, 1e-6);
  EXPECT_NEAR(transparencyIn("RGB_ZERO"), 0.4, 1e-6);
}

TEST_F(Collada, NamesWhatItLeavesOut) {
  setEffect("<phong><specular><texture texture='gloss'/></specular></phong>");
  EXPECT_THAT(read(), warnsOnceWith("<specular> texture 'gloss'"));
  node_ = "<instance_geometry url='#g'/>";
  faces_ = daeFaces("triangles", daeInput("COLOR", "p") + daeInput("COLOR", "p") + "<p>0 1 2</p>");
  EXPECT_THAT(read(), warnsOnceWith("colour sets"));
}

TEST_F(Collada, FindsImagesBesideItAndWithinIt) {
  const ImageData pixels({1, 1}, 3, Array<std::uint8_t>{10, 20, 30});
  writeImage(folder_ / "my wood.png", pixels);
  std::string hex;
  for (const std::uint8_t byte : encodePng(pixels)) hex += fmt::format("{:02X}", byte);
  const auto withImage = [&](const std::string& from) {
    libraries_ = "<library_images><image id='i'><init_from>" + from +
                 "</init_from></image></library_images>";
    setEffect("<lambert><diffuse><texture texture='sampler'/></diffuse></lambert>",
              "<newparam sid='surface'><surface><init_from>i</init_from></surface></newparam>"
              "<newparam sid='sampler'><sampler2D><source>surface</source><wrap_t>CLAMP</wrap_t>"
              "</sampler2D></newparam>");
    return read();
  };
  for (const std::string& from :
       std::vector<std::string>{" my%20wood.png ", "<ref>my wood.png</ref>",
                                "<hex>" + hex + "</hex>", "file:///C:/art/My Wood.PNG"}) {
    const auto texture = first<Shape>(withImage(from))->material()->texture(TextureSlot::BaseColor);
    ASSERT_TRUE(texture) << from;
    EXPECT_EQ(texture->image()->data(), pixels) << from;
    EXPECT_EQ(texture->sampler().wrapV, Wrap::Clamp);
  }
  EXPECT_THAT(withImage("stone.png"), warnsOnceWith("line 4", "stone.png", "not found"));
}

TEST_F(Collada, HasCamerasAndLightsInMetres) {
  asset_ = "<unit meter='0.1'/>";
  libraries_ =
      "<library_cameras><camera id='c'><optics><technique_common><perspective><xfov>90</xfov>"
      "<aspect_ratio>2</aspect_ratio><znear>5</znear></perspective></technique_common></optics>"
      "</camera></library_cameras><library_lights><light id='l'><technique_common><spot><color>"
      "2 1 0</color><linear_attenuation>3</linear_attenuation><falloff_angle>60</falloff_angle>"
      "</spot></technique_common></light></library_lights>";
  node_ = "<instance_camera url='#c'/><instance_light url='#l'/>";
  const Model model = read();
  EXPECT_NEAR(first<Camera>(model)->lens().fieldOfView, 2 * std::atan(0.5), 1e-12);
  EXPECT_EQ(first<Camera>(model)->lens().nearClip, 0.5);
  const auto spot = first<SpotLight>(model);
  EXPECT_EQ(spot->color() * spot->intensity(), Color(2, 1, 0));
  EXPECT_FLOAT_EQ(spot->attenuation().linear, 30);
  EXPECT_FLOAT_EQ(spot->cone().cutOffAngle, static_cast<float>(pi / 6));
}

TEST_F(Collada, SpinsThroughWholeTurnsWhileItSteps) {
  node_ =
      "<translate sid='t'>0 0 0</translate><rotate sid='r'>0 0 1 0</rotate><translate>2 0 "
      "0</translate>";
  animate("spin", "n/r.ANGLE", "0 2", "0 720");
  animate("hop", "n/t.Z", "0 1 2", "0 5 7", "STEP");
  const Model model = read();
  ASSERT_EQ(model.root->behaviour<Animator>()->clips().size(), 1U);
  for (const double time : {0.1, 0.37, 0.999, 1.0, 1.6}) {
    const Vec3 expected(3 * std::cos(2 * pi * time), 3 * std::sin(2 * pi * time), time < 1 ? 0 : 5);
    EXPECT_TRUE(isNear(pointAt(model, time, {1, 0, 0}), expected, 1e-3)) << time;
  }
}

TEST_F(Collada, FollowsBezierHandles) {
  node_ = "<translate sid='t'>0 0 0</translate>";
  animate("ease", "n/t(1)", "0 2", "0 1", "BEZIER",
          daeSource("in", "0 0  1.5 1", 2) + daeSource("out", "1 0  2 1", 2),
          daeInput("IN_TANGENT", "in") + daeInput("OUT_TANGENT", "out"));
  const Model model = read();
  for (const double s : {0.2, 0.5, 0.9}) {
    const double time = 3 * (1 - s) * (1 - s) * s + 3 * (1 - s) * s * s * 1.5 + s * s * s * 2;
    EXPECT_NEAR(pointAt(model, time, Vec3(0)).y, s * s * (3 - 2 * s), 2e-4) << s;
  }
}

TEST_F(Collada, TurnsBetweenMatricesAndCutsClips) {
  node_ = "<matrix sid='m'>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>";
  animate("all", "n/m", "0 2 4",
          "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  0 -1 0 0 1 0 0 0 0 0 1 8 0 0 0 1  "
          "-1 0 0 0 0 -1 0 0 0 0 1 8 0 0 0 1");
  EXPECT_TRUE(isNear(pointAt(read(), 0.5, {1, 0, 0}), {std::cos(pi / 8), std::sin(pi / 8), 2}));
  libraries_ +=
      "<library_animation_clips><animation_clip id='rise' end='2'><instance_animation url='#all'/>"
      "</animation_clip><animation_clip name='on' start='2' end='4'><instance_animation "
      "url='#all'/></animation_clip></library_animation_clips>";
  const Model model = read();
  EXPECT_EQ(model.root->behaviour<Animator>()->findClip("on"), 1U);
  EXPECT_EQ(model.root->behaviour<Animator>()->clips()[0].duration(), 2);
  EXPECT_TRUE(isNear(pointAt(model, 1, {1, 0, 0}, 1), {-std::sqrt(0.5), std::sqrt(0.5), 8}));
}

TEST_F(Collada, SkinsInMidMotion) {
  addSkin();
  animate("lift", "bone/t", "0 1", "0 1 0  0 1 4");
  const Model model = read();
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_TRUE(isNear(tightBounds(model), {{0, 0, 0}, {2, 2, 0}}, 1e-6));
  pointAt(model, 0.25, {});
  EXPECT_TRUE(isNear(tightBounds(model), {{0, 0, 0}, {2, 2, 1}}, 1e-6));
}

TEST_F(Collada, MorphsInMidMotion) {
  libraries_ = fmt::format(
      "<library_geometries>{}</library_geometries><library_controllers><controller id='c'><morph "
      "source='#g'>{}{}<targets>{}{}</targets></morph></controller></library_controllers>",
      daeGeometry("tall", "0 0 0  1 0 0  1 6 0  0 2 0", ""), daeNames("m", "tall"),
      daeSource("w", "0.25"), daeInput("MORPH_TARGET", "m"), daeInput("MORPH_WEIGHT", "w"));
  node_ = "<instance_controller url='#c'/>";
  animate("grow", "w(0)", "0 4", "0 1");
  const Model model = read();
  EXPECT_EQ(firstMesh(model).targets.at(0).name, "tall");
  EXPECT_EQ(tightBounds(model).max.y, 3);
  pointAt(model, 3, {});
  EXPECT_EQ(tightBounds(model).max.y, 5);
}

TEST_F(Collada, TrustsItsDataOverItsCounts) {
  for (const char* tag : {"<float_array", "<triangles"}) {
    const Model model =
        loadText(replaced(text(), tag, tag + std::string(" count='4000000000'")), "a.dae");
    EXPECT_THAT(model, warnsOnceWith("4000000000"));
    EXPECT_EQ(countContents(model.root).triangles, 2U);
  }
}

TEST_F(Collada, NamesTheLineAndTheCauseOfAFault) {
  addSkin();
  animate("lift", "bone/t", "0 1", "0 1 0  0 1 4");
  const auto fails = [&](const char* from, const char* to, const char* line, const char* cause) {
    EXPECT_THAT([&] { loadText(replaced(text(), from, to), "a.dae"); },
                throwsWith("a.dae", line, cause));
  };
  fails("0 2 3<", "0 2 4<", "line 3", "index 4 is out of range");
  fails("0 2 3<", "0 2 -1<", "line 3", "index -1");
  fails("0 2 3<", "0 2 x<", "line 3", "'x'");
  fails("0 2 3<", "0 2<", "line 3", "whole triangles");
  fails("1 2 0", "1 nan 0", "line 2", "not finite");
  fails("source='#p'", "source='#q'", "line 2", "'#q'");
  fails("1 1 1 0</v>", "1 2 1 0</v>", "line 4", "joint 2");
  fails("1 1 1 2<", "1 1 1 900<", "line 4", "903 weights");
  fails(">0 1<", ">1 0<", "line 4", "backwards");
  fails("bone/t", "bone/t.Z", "line 4", "more numbers");
  fails("</mesh>", "", "line 3", "XML");
}

TEST_F(Collada, CutShortAnywhereBeforeItsClosingTagIsAnError) {
  setEffect("<lambert><diffuse><color>1 0 0 1</color></diffuse></lambert>");
  addSkin();
  const std::string unclosed = text().substr(0, text().rfind("</scene>") + 8);
  EXPECT_EQ(truncationsThatLoad(unclosed, "a.dae"), 0U);
  EXPECT_THAT(loadText(unclosed, "a.dae"), warnsOnceWith("</COLLADA> is missing"));
}

TEST_F(Collada, HidesNodesAndShowsAMeshWithoutFacesAsPoints) {
  faces_ = "";
  EXPECT_EQ(first<PointSet>(read())->positions().size(), 4);
  node_ +=
      "<extra><technique profile='FCOLLADA'><visibility>0.000</visibility></technique></extra>";
  EXPECT_FALSE(first<Group>(read(), "n")->visible());
  EXPECT_THAT(read(), warnsOnceWith("meshes are hidden"));
}

TEST_F(Collada, NamesATurnedTexture) {
  writeImage(folder_ / "a.png", ImageData({1, 1}, 1, Array<std::uint8_t>{0}));
  libraries_ =
      "<library_images><image id='i'><init_from>a.png</init_from></image></library_images>";
  setEffect(
      "<phong><diffuse><texture texture='i'><extra><technique profile='MAYA'>"
      "<rotateUV>45</rotateUV></technique></extra></texture></diffuse></phong>");
  EXPECT_THAT(read(), warnsOnceWith("rotateUV"));
}

}  // namespace
}  // namespace coppice::test
