#include <fmt/core.h>

#include "coppice/scene/camera.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/light.h"
#include "coppice/scene/transform.h"

#include "io/loading.h"

namespace coppice::test {
namespace {

/// Each level moves by 1 along x and holds the next `copies` times; the last holds the mesh.
Model loadChain(int levels, int copies) {
  std::string nodes = "[";
  for (int next = 1; next <= levels; ++next) {
    nodes += copies == 1 ? fmt::format(R"({{"translation":[1,0,0],"children":[{}]}},)", next)
                         : fmt::format(R"({{"children":[{0},{0}]}},)", next);
  }
  std::string text = GltfFile().set("/nodes", R"("here")").gltf();
  return loadText(text.replace(text.find(R"("here")"), 6, nodes + R"({"mesh":0}])"));
}

TEST(GltfNodes, ApplyTranslationRotationAndScale) {
  const Model model = GltfFile()
                          .set("/nodes/0", R"({"mesh": 0, "translation": [1e7, 0.1, 0],
      "rotation": [0, 0, 0.7071068, 0.7071068], "scale": [2, 3, 1]})")
                          .load();
  EXPECT_TRUE(
      isNear(localBounds(*model.root, Fit::Vertices), {{1e7 - 3, 0.1, 0}, {1e7, 2.1, 0}}, 1e-8));
}

TEST(GltfNodes, KeepAMatrixEditableUnlessItShears) {
  GltfFile file;
  file.set("/nodes/0/matrix", "[1.73205,1,0,0, -1.5,2.59808,0,0, 0,0,-1,0, 4,5,6,1]");
  EXPECT_TRUE(isNear(first<Transform>(file.load())->matrix(),
                     {1.73205, 1, 0, 0, -1.5, 2.59808, 0, 0, 0, 0, -1, 0, 4, 5, 6, 1}, 1e-5));
  file.set("/nodes/0/matrix", "[1,0,0,0, 0.5,1,0,0, 0,0,1,0, 4,5,6,1]");
  EXPECT_EQ(first<AffineTransform>(file.load())->matrix(),
            Mat4(1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1));
}

TEST(GltfNodes, TakeTrsBesideAnIdentityMatrixOnly) {
  GltfFile file;
  file.set("/nodes/0/translation", "[1, 2, 3]")
      .set("/nodes/0/matrix", "[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]");
  EXPECT_EQ(first<Transform>(file.load())->translation(), Vec3(1, 2, 3));
  const Model model = file.set("/nodes/0/matrix/12", 9).load();
  EXPECT_EQ(first<Transform>(model)->translation(), Vec3(9, 0, 0));
  EXPECT_THAT(model, warnsOnceWith("nodes[0]", "both"));
}

TEST(GltfNodes, KeepNamesAndExtras) {
  GltfFile file;
  file.set("/scenes/0/name", R"("yard")").set("/nodes/0/name", R"("Tür")");
  file.set("/nodes/0/extras", R"({"id": 9007199254740993, "tags": ["a", true, null, 0.5]})");
  file.set("/meshes/0/name", R"("panel")").set("/meshes/0/extras", R"({"a": 1, "b": 1})");
  const Model model = file.set("@/extras", R"({"b": 2})").load();
  EXPECT_EQ(model.root->name(), "yard");
  EXPECT_EQ(
      first<Transform>(model, "Tür")->userData(),
      Value(Value::Map{{"id", 9007199254740993}, {"tags", Value::List{"a", true, Value(), 0.5}}}));
  EXPECT_EQ(first<Shape>(model, "panel")->userData(), Value(Value::Map{{"a", 1}, {"b", 2}}));
}

TEST(GltfNodes, ComeFromTheChosenScene) {
  GltfFile file;
  file.set("/nodes", R"([{"name": "a"}, {"name": "b", "children": [2]}, {"mesh": 0}])");
  file.set("/scenes", R"([{"nodes": [0]}, {"nodes": [1]}])").set("/scene", 1);
  EXPECT_EQ(file.load().root->child(0)->name(), "b");
  EXPECT_EQ(file.load({.scene = 0}).root->child(0)->name(), "a");
  EXPECT_THAT([&] { file.load({.scene = 2}); }, throwsWith("scene 2", "has 2"));
  EXPECT_EQ(file.remove("/scene").load().root->child(0)->name(), "a");
  EXPECT_EQ(file.remove("/scenes").load().root->childCount(), 2U);
  EXPECT_THAT(file.remove("/nodes").load(), warnsOnceWith("empty"));
}

TEST(GltfNodes, TurnToAnotherUpAxis) {
  const Model model = GltfFile().load({.upAxis = Axis::Z});
  EXPECT_EQ(model.upAxis, Axis::Z);
  EXPECT_TRUE(isNear(localBounds(*model.root, Fit::Vertices), {{0, 0, 0}, {1, 0, 1}}));
  EXPECT_EQ(localBounds(*GltfFile().load({.upAxis = Axis::Y}).root).max, Vec3(1, 1, 0));
  EXPECT_THROW(GltfFile().load({.upAxis = Axis::X}), UsageError);
}

TEST(GltfNodes, HoldCameras) {
  GltfFile file;
  file.set("/nodes/0/camera", 0).set("/cameras/0", R"({"name": "main", "type": "perspective",
      "perspective": {"yfov": 0.5, "znear": 0.25},
      "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 9}})");
  EXPECT_EQ(first<PerspectiveCamera>(file.load(), "main")->lens(),
            (Lens{.fieldOfView = 0.5,
                  .fovSide = FovSide::Vertical,
                  .nearClip = 0.25,
                  .farClip = INFINITY}));
  EXPECT_THAT(file.set("/cameras/0/perspective/yfov", 45).load(),
              warnsOnceWith("cameras[0]", "left out"));
  EXPECT_EQ(
      first<OrthographicCamera>(file.set("/cameras/0/type", R"("orthographic")").load())->lens(),
      (Lens{.projection = Projection::Orthographic, .height = 6, .nearClip = 0, .farClip = 9}));
}

TEST(GltfNodes, HoldPunctualLights) {
  GltfFile file;
  file.set("/extensions/KHR_lights_punctual/lights", R"([{"type": "directional", "intensity": 900},
      {"type": "point", "color": [1, 0, 0], "range": 7},
      {"type": "spot", "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}}])");
  const auto with = [&](int light) {
    return file.set("/nodes/0/extensions/KHR_lights_punctual/light", light).load();
  };
  EXPECT_EQ(first<DirectionalLight>(with(0))->intensity(), 900);
  EXPECT_EQ(first<DirectionalLight>(with(0))->units(), LightUnits::Photometric);
  EXPECT_EQ(first<PointLight>(with(1))->color(), Color(1, 0, 0));
  EXPECT_EQ(first<PointLight>(with(1))->range(), 7);
  EXPECT_EQ(first<SpotLight>(with(2))->cone(), (SpotCone{0.25F, 0.5F}));
}

TEST(GltfNodes, InstanceTheirMeshButNotTheirChildren) {
  GltfFile file;
  const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/";
  file.set("/nodes", R"([{"mesh": 0, "translation": [0, 0, 1], "children": [1]}, {"mesh": 0}])");
  file.set(attributes + "TRANSLATION", file.addAccessor<float>("VEC3", {5, 0, 0, 0, 7, 0}));
  file.set(attributes + "SCALE", file.addAccessor<float>("VEC3", {2, 2, 2, 1, 1, 1}));
  const Model model = file.load();
  EXPECT_EQ(first<Instances>(model)->transforms().size(), 2U);
  EXPECT_EQ(countContents(*model.root).triangles, 3U);
  EXPECT_TRUE(isNear(localBounds(*model.root, Fit::Vertices), {{0, 0, 1}, {7, 8, 1}}));
  file.set(attributes + "SCALE", 0);
  EXPECT_THAT([&] { file.load(); }, throwsWith("EXT_mesh_gpu_instancing", "2 elements", "has 3"));
}

TEST(GltfNodes, MayBeAHundredThousandDeep) {
  EXPECT_EQ(localBounds(*loadChain(100'000, 1).root).min.x, 100'000);
}

TEST(GltfNodes, AreSharedWithAWarningUpToTheLimitOnPlacements) {
  const Model model = loadChain(1, 2);
  EXPECT_THAT(model, warnsOnceWith("nodes[0].children[1]", "shared"));
  EXPECT_EQ(countContents(*model.root).shapes, 2U);
  EXPECT_THAT([] { loadChain(40, 2); }, throwsWith("test.gltf", "limit", "placements"));
}

}  // namespace
}  // namespace coppice::test
