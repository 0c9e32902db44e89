#include <cmath>

#include <fmt/core.h>

#include "coppice/scene/camera.h"
#include "coppice/scene/light.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/vertex_sets.h"

#include "io/fbx_fixture.h"

namespace coppice::test {
namespace {

TEST_F(Fbx, WarnsOfAMeshThatNoModelHolds) {
  add("Geometry", "Mesh", -1);
  EXPECT_THAT(read(), warnsOnceWith("'x' belongs to no model"));
}

TEST_F(Fbx, UnescapesNames) {
  add("Model", "Null", 0, "", "", "nuts & 2&quot; bolts");
  EXPECT_NE(find(read().root, "nuts & 2\" bolts"), nullptr);
}

TEST_F(Fbx, IsTurnedToYUpAndMetres) {
  EXPECT_THAT(read(), hasNoWarnings());
  EXPECT_EQ(first<Shape>(read())->material(), nullptr);
  settings_ = "";
  EXPECT_TRUE(isNear(tightBounds(read()), {{0, 0, 0}, {0.01, 0.02, 0}}));
  settings_ = fbxProperty("UnitScaleFactor", "2.54") + fbxProperty("UpAxis", "2") +
              fbxProperty("FrontAxis", "1") + fbxProperty("FrontAxisSign", "-1");
  EXPECT_TRUE(isNear(tightBounds(read()), {{0, 0, -0.0508}, {0.0254, 0, 0}}));
}

TEST_F(Fbx, PlacesAModelByItsWholeChainOfPivots) {
  const auto shift = [](const Vec3& by) { return toMatrix({.translation = by}); };
  const auto turn = [](double angle, Axis axis) {
    return glm::mat4_cast(glm::angleAxis(radians(angle), unitVector(axis)));
  };
  model_ = fbxProperty("Lcl Translation", "1,2,3") + fbxProperty("RotationOffset", "0,1,0") +
           fbxProperty("RotationPivot", "4,0,1") + fbxProperty("PreRotation", "10,0,20") +
           fbxProperty("Lcl Rotation", "30,40,50") + fbxProperty("RotationOrder", "4") +
           fbxProperty("PostRotation", "0,60,0") + fbxProperty("ScalingOffset", "0,0,2") +
           fbxProperty("ScalingPivot", "1,1,0") + fbxProperty("Lcl Scaling", "2,-3,4") +
           fbxProperty("GeometricTranslation", "7,0,0");
  add("Model", "Null", 1, "", "", "child");
  const Mat4 chain = shift({1, 2, 3}) * shift({0, 1, 0}) * shift({4, 0, 1}) * turn(20, Axis::Z) *
                     turn(10, Axis::X) * turn(40, Axis::Y) * turn(30, Axis::X) * turn(50, Axis::Z) *
                     turn(-60, Axis::Y) * shift({-4, 0, -1}) * shift({0, 0, 2}) * shift({1, 1, 0}) *
                     toMatrix({.scale = {2, -3, 4}}) * shift({-1, -1, 0});
  const Model model = read();
  EXPECT_TRUE(isNear(worldTransform(first<Group>(model, "child")), chain));
  EXPECT_TRUE(isNear(worldTransform(first<Shape>(model)), chain * shift({7, 0, 0})));
}

TEST_F(Fbx, ReadsLayersInEveryMapping) {
  faces_ = "0,1,-3,0,2,-4";
  const auto layer = [](const char* name, const char* mapping, const std::string& content) {
    return fmt::format(
        R"({}: 0 {{ MappingInformationType: "{}" ReferenceInformationType: "IndexToDirect" {} }})",
        name, mapping, content);
  };
  layers_ = layer("LayerElementNormal", "ByPolygon", fbxArray("Normals", "0,0,1,0,0,-2")) +
            layer("LayerElementUV", "ByVertice",
                  fbxArray("UV", "0,0,0.5,0.25") + fbxArray("UVIndex", "0,0,0,1")) +
            layer("LayerElementColor", "AllSame", fbxArray("Colors", "1,0,0,1"));
  const MeshData mesh = firstMesh(read());
  const std::uint32_t last = mesh.triangles[1][2];
  EXPECT_EQ(mesh.normals[mesh.triangles[0][0]], Vec3f(0, 0, 1));
  EXPECT_EQ(mesh.normals[last], Vec3f(0, 0, -1));
  EXPECT_EQ(mesh.uv0[last], Vec2f(0.5, 0.75));
  EXPECT_EQ(mesh.colors[last], Rgba(1, 0, 0, 1));

  layers_ = layer("LayerElementNormal", "ByPolygonVertex", fbxArray("Normals", "0,0,1"));
  EXPECT_THAT(read(), warnsOnceWith("line 6", "LayerElementNormal does not fit"));
}

TEST_F(Fbx, GivesEachInstanceItsOwnMaterials) {
  faces_ = "0,1,-3,0,2,-4";
  layers_ = R"(LayerElementMaterial: 0 { MappingInformationType: "ByPolygon" )" +
            fbxArray("Materials", "1,0") + "}";
  const int twin = add("Model", "Mesh", 0, "", "", "twin");
  const int other = add("Model", "Mesh", 0, "", "", "other");
  const std::string glass =
      fbxProperty("DiffuseColor", "1,0.5,0") + fbxProperty("DiffuseFactor", "0.5") +
      fbxProperty("TransparentColor", "1,1,1") + fbxProperty("TransparencyFactor", "0.25");
  connect(add("Material", "", 1, fbxProperties(glass), "", "glass"), twin);
  connect(add("Material", "", 1, "", "", "second"), twin);
  add("Material", "", other, "", "", "own");
  connect(2, twin);
  connect(2, other);
  const Model model = read();
  const auto shapes = findAll<Shape>(first<Group>(model, "n"));
  ASSERT_EQ(shapes.size(), 2U);
  EXPECT_EQ(shapes, findAll<Shape>(first<Group>(model, "twin")));
  EXPECT_EQ(shapes[0]->material()->name(), "second");
  const PhongFactors factors = dynamic_cast<const PhongMaterial&>(*shapes[1]->material()).factors();
  EXPECT_EQ(factors.diffuse, Color(0.5, 0.25, 0));
  EXPECT_EQ(factors.transparency, 0.25);
  EXPECT_EQ(find<Shape>(first<Group>(model, "other"))->material()->name(), "own");
}

TEST_F(Fbx, HasLinesCamerasAndLights) {
  add("Geometry", "Line", 1,
      fbxArray("Points", "0,0,0,1,0,0,1,1,0") + fbxArray("PointsIndex", "0,1,-3"));
  add("NodeAttribute", "Camera", 1, fbxProperties(fbxProperty("FieldOfView", "30")));
  add("NodeAttribute", "Light", 1,
      fbxProperties(fbxProperty("LightType", "1") + fbxProperty("Intensity", "50")));
  const Model model = read();
  EXPECT_EQ(countContents(model.root).lines, 2U);
  EXPECT_DOUBLE_EQ(first<Camera>(model)->lens().fieldOfView, pi / 6);
  EXPECT_TRUE(isNear(transformVector(worldTransform(first<Camera>(model)), {0, 0, -1}), {1, 0, 0}));
  EXPECT_EQ(first<DirectionalLight>(model)->direction(), Vec3(0, -1, 0));
  EXPECT_EQ(first<DirectionalLight>(model)->intensity(), 0.5);
  EXPECT_GT(first<DirectionalLight>(model)->ambientIntensity(), 0);
}

TEST_F(Fbx, IgnoresFixedTurnsAndTheOrderUnlessRotationIsActive) {
  const std::string turns = fbxProperty("Lcl Rotation", "90,90,0") +
                            fbxProperty("RotationOrder", "5") +
                            fbxProperty("PreRotation", "0,0,90");
  model_ = turns + fbxProperty("RotationActive", "1");
  EXPECT_TRUE(isNear(placed(read(), {1, 0, 0}), {-1, 0, 0}));
  model_ += fbxProperty("RotationSpaceForLimitOnly", "1");
  EXPECT_TRUE(isNear(placed(read(), {1, 0, 0}), {0, 0, -1}));
  model_ = turns + fbxProperty("RotationActive", "0");
  EXPECT_TRUE(isNear(placed(read(), {1, 0, 0}), {0, 0, -1}));
}

TEST_F(Fbx, SharesAVertexOnlyAmongEqualCorners) {
  faces_ = "0,1,-3,0,2,-4";
  const auto withUvs = [&](const char* indices) {
    layers_ = R"(LayerElementUV: 0 { MappingInformationType: "ByPolygonVertex" )" +
              fbxArray("UV", "0,0,0,0,1,0.5") + fbxArray("UVIndex", indices) + "}";
    return firstMesh(read());
  };
  EXPECT_EQ(withUvs("0,0,0,1,1,1").positions.size(), 4U);
  const MeshData seamed = withUvs("2,2,2,-1,2,2");
  EXPECT_EQ(seamed.positions.size(), 5U);
  EXPECT_EQ(seamed.uv0[seamed.triangles[0][0]], Vec2f(1, 0.5));
  EXPECT_EQ(seamed.uv0[seamed.triangles[1][0]], Vec2f(0, 1));
}

TEST_F(Fbx, DecodesVertexColoursFromSrgb) {
  layers_ = R"(LayerElementColor: 0 { MappingInformationType: "AllSame" )" +
            fbxArray("Colors", "1,0.5,0,0.5") + "}";
  EXPECT_TRUE(isNear(firstMesh(read()).colors[3], {1, 0.214041, 0, 0.5}, 1e-6));
}

TEST_F(Fbx, HidesModelsWithAllThatInheritsTheirVisibility) {
  const auto addAt = [&](const char* position, const std::string& more) {
    const int model =
        add("Model", "Mesh", 1, fbxProperties(fbxProperty("Lcl Translation", position) + more));
    connect(2, model);
    return model;
  };
  model_ = fbxProperty("Visibility", "0");
  addAt("10,0,0", "");
  EXPECT_FALSE(first<Group>(read(), "n")->visible());
  addAt("20,0,0", fbxProperty("Visibility Inheritance", "0"));
  const int layered = addAt("30,0,0", fbxProperty("Visibility Inheritance", "0"));
  EXPECT_TRUE(isNear(tightBounds(read()), {{20, 0, 0}, {31, 2, 0}}));
  connect(layered,
          add("CollectionExclusive", "DisplayLayer", -1, fbxProperties(fbxProperty("Show", "0"))));
  EXPECT_TRUE(isNear(tightBounds(read()), {{20, 0, 0}, {21, 2, 0}}));
}

TEST_F(Fbx, TurnsTheThresholdsOfLodGroupsIntoPixels) {
  const int group = add("Model", "LodGroup", 0, fbxProperties(fbxProperty("Lcl Scaling", "3,3,3")));
  for (int level = 0; level < 3; ++level) connect(2, add("Model", "Mesh", group));
  using testing::DoubleNear;
  using testing::ElementsAre;
  EXPECT_THAT(first<Lod>(read())->minSizes(), ElementsAre(270, 135));
  add("NodeAttribute", "LodGroup", group,
      fbxProperties(fbxProperty("Thresholds|Level0", "50") +
                    fbxProperty("Thresholds|Level1", "200") +
                    fbxProperty("ThresholdsUsedAsPercentage", "0") +
                    fbxProperty("DisplayLevels|Level1", "0")));
  const double atOneMetre = 3 * std::sqrt(5) * 540 / std::tan(pi / 8);
  EXPECT_THAT(first<Lod>(read())->minSizes(),
              ElementsAre(DoubleNear(atOneMetre / 50, 1e-3), DoubleNear(atOneMetre / 200, 1e-3)));
  objects_ = replaced(objects_, fbxProperty("ThresholdsUsedAsPercentage", "0"),
                      fbxProperty("ThresholdsUsedAsPercentage", "1"));
  objects_ = replaced(objects_, fbxProperty("DisplayLevels|Level1", "0"),
                      fbxProperty("DisplayLevels|Level1", "2"));
  EXPECT_THAT(first<Lod>(read())->minSizes(), ElementsAre(540));
  EXPECT_EQ(first<Lod>(read())->childCount(), 2U);
}

TEST_F(Fbx, NamesWhatItLeavesOut) {
  const auto withObject = [&](const char* kind, const char* subkind, int owner,
                              const std::string& content = "", const char* property = "") {
    objects_ = connections_ = "";
    add(kind, subkind, owner, content, property);
    return read();
  };
  EXPECT_THAT(withObject("Deformer", "Skin", 2, R"(SkinningType: "DualQuaternion")"),
              warnsOnceWith("'g'", "dual-quaternion"));
  const std::string blend = R"(SkinningType: "Blend" )";
  EXPECT_THAT(withObject("Deformer", "Skin", 2, blend + fbxArray("BlendWeights", "0,0.5")),
              warnsOnceWith("dual-quaternion"));
  EXPECT_THAT(withObject("Deformer", "Skin", 2, blend + fbxArray("BlendWeights", "0,0")),
              hasNoWarnings());
  EXPECT_THAT(withObject("Deformer", "VertexCacheDeformer", 2), warnsOnceWith("vertex cache"));
  EXPECT_THAT(withObject("Geometry", "NurbsSurface", 1), warnsOnceWith("NurbsSurface"));
  EXPECT_THAT(withObject("Model", "Null", 1, "", "LookAtProperty"), warnsOnceWith("look-at"));
  EXPECT_THAT(withObject("Constraint", "Aim", -1), warnsOnceWith("constraint 'x'"));
  add("Constraint", "Aim", -1);
  EXPECT_THAT(read(), warnsOnceWith("constraint 'x'", "1 more"));
}

TEST_F(Fbx, NestsModelsToAnyDepth) {
  constexpr int depth = 20'000;
  const std::string step = fbxProperties(fbxProperty("Lcl Translation", "1,0,0"));
  int last = 1;
  for (int level = 0; level < depth; ++level) last = add("Model", "Null", last, step);
  connect(2, last);
  EXPECT_EQ(tightBounds(read()).max.x, depth + 1);
  connect(1, last);
  EXPECT_THAT([&] { read(); }, throwsWith("a.fbx: line 5", "cycle"));
}

TEST_F(Fbx, NamesTheLineAndTheCauseOfAFault) {
  animate(addSkin(), "Lcl Rotation", "d|X", "0,120");
  const auto fails = [&](const char* from, const std::string& to, const char* line,
                         const char* cause) {
    EXPECT_THAT([&] { loadText(replaced(text(), from, to), "a.fbx"); },
                throwsWith("a.fbx", line, cause));
  };
  fails("7400", "6100", "line 2", "FBX 2011");
  fails("2,-4", "2,-5", "line 6", "index 4 is out of range");
  fails("2,-4", "2,x", "line 6", "'x'");
  fails("1,2,0,", "1,inf,0,", "line 6", "not finite");
  fails("1,2,0,", "1,5,2,5,0,5,", "line 6", "decimal commas");
  fails("Properties70: {", "Properties70: {" + fbxProperty("Lcl Translation", "1,5,0,0"), "line 3",
        "decimal commas");
  fails("a: 2,3", "a: 2,9", "line 11", "index 9");
  fails("a: 0,120", "a: 0", "line", "2 times but 1 values");
  std::string nested;
  for (int level = 0; level < 1000; ++level) nested += "A: {";
  fails("Objects", nested, "line 4", "nested too deeply");
  EXPECT_THAT(loadText(replaced(text(), "*12", "*4000000000"), "a.fbx"),
              warnsOnceWith("4000000000"));
  EXPECT_THAT(loadText(replaced(text(), "*12", "*9"), "a.fbx"), warnsOnceWith("holds 12"));
}

TEST_F(Fbx, AsTextCutShortAnywhereIsAnError) {
  addSkin();
  EXPECT_EQ(truncationsThatLoad(text(), "a.fbx"), 0U);
}

TEST_F(Fbx, HidesBlendersModelsOneByOne) {
  model_ = fbxProperty("Show", "0");
  connect(2, add("Model", "Mesh", 1, fbxProperties(fbxProperty("Lcl Translation", "10,0,0"))));
  EXPECT_THAT(read(), warnsOnceWith("meshes are hidden"));
  creator_ = "Blender";
  EXPECT_THAT(read(), hasNoWarnings());
  EXPECT_TRUE(isNear(tightBounds(read()), {{10, 0, 0}, {11, 2, 0}}));
}

TEST_F(Fbx, MakesNormalsFromSmoothingGroupsAndSoftEdges) {
  faces_ = "0,1,-3,0,2,-4";
  const auto bent = [&](const char* mapping, const char* smoothing) {
    layers_ = fbxArray("Edges", "0,1,2,4,5") +
              fmt::format(R"(LayerElementSmoothing: 0 {{ MappingInformationType: "{}" {} }})",
                          mapping, fbxArray("Smoothing", smoothing));
    return firstMesh(loadText(replaced(text(), "1,2,0,0,2,0", "0,1,0,0,0,1"), "a.fbx"));
  };
  const Vec3 between = glm::normalize(Vec3(1, 0, 1));
  EXPECT_TRUE(isNear(Vec3(bent("ByPolygon", "1,3").normals[0]), between, 1e-6));
  EXPECT_TRUE(isNear(Vec3(bent("ByEdge", "0,0,1,0,0").normals[0]), between, 1e-6));
  EXPECT_EQ(bent("ByPolygon", "1,2").normals[0], Vec3f(0, 0, 1));
  EXPECT_EQ(bent("ByEdge", "1,1,0,1,1").normals[0], Vec3f(0, 0, 1));
}

TEST_F(Fbx, ShowsAMeshWithoutFacesAsPoints) {
  const Model model = loadText(replaced(text(), "PolygonVertexIndex", "Other"), "a.fbx");
  EXPECT_EQ(first<PointSet>(model)->positions().size(), 4);
}

TEST_F(Fbx, NamesLensShiftAndAdditiveClusters) {
  addSkin();
  EXPECT_THAT(loadText(replaced(text(), "Indexes", R"(Mode: "Additive" Indexes)"), "a.fbx"),
              warnsOnceWith("additive"));
  add("NodeAttribute", "Camera", 1, fbxProperties(fbxProperty("FilmOffsetX", "0.4")));
  EXPECT_THAT(read(), warnsOnceWith("lens shift"));
}

}  // namespace
}  // namespace coppice::test
