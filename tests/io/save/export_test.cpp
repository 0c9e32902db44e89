#include <cmath>

#include "coppice/scene/animator.h"
#include "coppice/scene/geometry_nodes.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/lod.h"

#include "io/save/saving.h"

// What other programs get from a glTF file, and what it ships.
namespace coppice::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ExportGltf : public testing::Test {
 protected:
  static std::shared_ptr<Instances> addRow(Group& parent, std::size_t count, double start = 0) {
    std::vector<InstanceTransform> entries(count);
    for (std::size_t entry = 0; entry < count; ++entry) {
      entries[entry].translation = {start + 0.1 * static_cast<double>(entry), 0, 0};
    }
    return parent.add<Instances>(entries);
  }

  static bool requiresInstancing(const Bytes& glb) {
    return detail::asText(glb).find(R"("extensionsRequired":["EXT_mesh_gpu_instancing"])") !=
           std::string_view::npos;
  }

  /// A triangle with these colour and normal maps, as a procedure gives it.
  static Geometry texturedGeometry(const ImageData& color, const ImageData& normals) {
    Geometry geometry;
    geometry.surface.positions = firstTriangle();
    geometry.surface.corners = {0, 1, 2};
    geometry.surface.faceStarts = {0, 3};
    geometry.surface.cornerAttributes.set("uv", firstTriangle());
    MaterialData material{.name = "clay"};
    material.textures[static_cast<std::size_t>(TextureSlot::BaseColor)].image = color;
    material.textures[static_cast<std::size_t>(TextureSlot::Normal)].image = normals;
    geometry.surface.materials = {material};
    return geometry;
  }

  static ImageData grayFloats(float level, int side = 64) {
    return {{side, side}, 3, Array<float>(std::vector<float>(std::size_t{3} * side * side, level))};
  }

  static ImageData imageIn(const Model& model, TextureSlot slot) {
    return first<Shape>(model)->material()->texture(slot)->image()->data();
  }

  std::shared_ptr<Group> root_ = make<Group>();
};

TEST_F(ExportGltf, InstancesAreOnePlainNodeEach) {
  const auto item = addRow(*root_, 50, 1e7)->add<Lod>();
  item->setName("pine");
  const auto level = make<Group>();
  level->add<Shape>(oneTriangle());
  item->addLevel(level, 0);
  const Bytes saved = glbOf(root_);
  const nlohmann::json json = jsonOfGlb(saved);
  EXPECT_EQ(json["extensionsUsed"], nlohmann::json::array({"COPPICE_scene"}));
  ASSERT_EQ(json["nodes"].size(), 51U);
  for (std::size_t entry = 0; entry < 50; ++entry) {
    const nlohmann::json& node = json["nodes"][1 + entry];
    EXPECT_EQ(node["mesh"], 0);
    EXPECT_EQ(node["name"], "pine");
    EXPECT_EQ(node["translation"][0], 1e7 + 0.1 * static_cast<double>(entry));
  }
  EXPECT_EQ(listScene(*loadGlb(saved).root), listScene(*root_));
}

TEST_F(ExportGltf, GpuInstancesAreRequiredWhenAskedFor) {
  addRow(*root_, 50, 1e7)->add<Transform>(Trs{.scale = Vec3(2)})->add<Shape>(oneTriangle());
  const Bytes saved = glbOf(root_, {.gpuInstances = true});
  EXPECT_TRUE(requiresInstancing(saved));
  const Model instanced = loadAsStranger(saved);
  EXPECT_EQ(first<Instances>(instanced)->transforms().size(), 50);
  EXPECT_TRUE(isNear(localBounds(instanced.root), localBounds(root_), 1e-5));
  const auto askForBoth = [&] { glbOf(root_, {.plainInstances = true, .gpuInstances = true}); };
  EXPECT_THAT(askForBoth, throwsWith("not both"));
}

// The inner copies are empty, so they count but are quick to write.
TEST_F(ExportGltf, GpuInstancesTakeOverAboveAHundredThousandCopies) {
  addRow(*addRow(*root_, 9), 11'111);
  const auto last = addRow(*root_, 1);
  last->add<Shape>(oneTriangle());
  EXPECT_FALSE(requiresInstancing(glbOf(root_)));
  last->setTransforms(std::vector<InstanceTransform>(2));
  EXPECT_TRUE(requiresInstancing(glbOf(root_)));
  EXPECT_FALSE(requiresInstancing(glbOf(root_, {.plainInstances = true})));
  root_->child(0)->setVisible(false);
  EXPECT_FALSE(requiresInstancing(glbOf(root_)));
}

TEST_F(ExportGltf, MeshesAndImagesGetNamesThatDoNotComeBack) {
  const auto mesh = make<Mesh>(oneTriangle());
  for (const char* name : {"left", "right"}) {
    const auto holder = root_->add<Transform>();
    holder->setName(name);
    holder->add<Shape>(mesh);
  }
  root_->addChild(nodesFromGeometry(texturedGeometry(grayFloats(0.2F), grayFloats(0.5F))));
  const Bytes saved = glbOf(root_);
  const nlohmann::json json = jsonOfGlb(saved);
  ASSERT_EQ(json["meshes"].size(), 2U);
  EXPECT_EQ(json["meshes"][0]["name"], "left");
  EXPECT_EQ(json["meshes"][1]["name"], "clay");
  EXPECT_EQ(json["images"][0]["name"], "clay_baseColor");
  EXPECT_EQ(json["images"][1]["name"], "clay_normal");
  const auto shape = findAll<Shape>(loadGlb(saved).root).back();
  EXPECT_EQ(shape->mesh()->name(), "");
  EXPECT_EQ(shape->material()->texture(TextureSlot::Normal)->image()->name(), "");
}

TEST_F(ExportGltf, AProceduresImagesAreHeldOnce) {
  const Bytes saved =
      glbOf(nodesFromGeometry(texturedGeometry(grayFloats(0.2F), grayFloats(0.6F))));
  EXPECT_LT(saved.size(), 64 * 64 * sizeof(float));
  const Model model = loadGlb(saved);
  const double encoded = 1.055 * std::pow(0.2, 1 / 2.4) - 0.055;
  EXPECT_NEAR(imageIn(model, TextureSlot::BaseColor).pixel(3, 3).r, encoded, 0.5 / 255);
  EXPECT_NEAR(imageIn(model, TextureSlot::Normal).pixel(3, 3).r, 0.6, 0.5 / 255);
}

TEST_F(ExportGltf, FloatsThatNoOneFileHoldsComeBackExactly) {
  const ImageData bright = grayFloats(4, 2);
  const Model clipped = loadGlb(glbOf(nodesFromGeometry(texturedGeometry(bright, {}))));
  EXPECT_EQ(imageIn(clipped, TextureSlot::BaseColor), bright);

  const ImageData both = grayFloats(0.2F, 2);
  const Bytes saved = glbOf(nodesFromGeometry(texturedGeometry(both, both)));
  EXPECT_EQ(imageIn(loadGlb(saved), TextureSlot::Normal), both);
  const Model plain = loadAsStranger(saved);
  EXPECT_NEAR(imageIn(plain, TextureSlot::Normal).pixel(0, 0).r, 0.2, 0.5 / 255);
  EXPECT_NEAR(imageIn(plain, TextureSlot::BaseColor).pixel(0, 0).r, 0.4845, 0.5 / 255);
}

TEST_F(ExportGltf, WarnsThatHiddenNodesAreShipped) {
  root_->add<Shape>(oneTriangle());
  EXPECT_EQ(causesOf(saveToMemory(root_, "a.glb").warnings), "");
  root_->add<Group>()->setEnabled(false);
  const auto draft = root_->add<Shape>(oneTriangle());
  draft->setName("draft");
  draft->setVisible(false);
  EXPECT_THAT(causesOf(saveToMemory(root_, "a.glb").warnings),
              AllOf(HasSubstr("hidden"), HasSubstr("draft"), HasSubstr("1 more")));
}

class SaveDuringClip : public testing::Test {
 protected:
  SaveDuringClip() {
    MeshData mesh = oneTriangle();
    mesh.targets = {{.positions = firstTriangle()}};
    const auto shape = arm_->add<Shape>(mesh);
    shape->setMorphWeights({0.25F});
    const Clip clip{"wave",
                    {translationTrack(arm_, {0, 1}, {Vec3(10), Vec3(20)}),
                     rotationTrack(arm_, {0}, {Quat(0, 0, 0, 1)}), scaleTrack(arm_, {0}, {Vec3(7)}),
                     morphTrack(shape, {0}, {{1.0}})}};
    animator_ = root_->attach<Animator>(std::vector{clip});
  }

  std::shared_ptr<Group> root_ = make<Group>();
  std::shared_ptr<Transform> arm_ =
      root_->add<Transform>(Trs{{1, 2, 3}, glm::angleAxis(1.0, Vec3(0, 1, 0)), Vec3(2)});
  std::shared_ptr<Animator> animator_;
};

TEST_F(SaveDuringClip, GivesTheBytesOfASaveAtRest) {
  const Bytes atRest = glbOf(root_);
  animator_->play(0, {.loop = false, .fade = 0.2});
  for (const double step : {0.1, 0.4, 5.0}) {
    animator_->advance(step);
    const Vec3 posed = arm_->translation();
    ASSERT_NE(posed, Vec3(1, 2, 3));
    EXPECT_TRUE(glbOf(root_) == atRest) << step;
    EXPECT_EQ(arm_->translation(), posed);
  }
}

TEST_F(SaveDuringClip, KeepsTheCurrentPoseOnRequest) {
  animator_->play(0);
  animator_->seek(0.5);
  const Bytes saved = glbOf(root_, {.currentPose = true});
  for (const Model& model : {loadGlb(saved), loadAsStranger(saved)}) {
    EXPECT_EQ(first<Transform>(model)->translation(), Vec3(15));
    EXPECT_EQ(first<Shape>(model)->morphWeights(), std::vector{1.0F});
  }
}

TEST_F(SaveDuringClip, APartIsAtRestAndSaysThatItsClipsStayBehind) {
  animator_->play(0);
  const SavedFile saved = saveToMemory(arm_, "a.glb");
  EXPECT_THAT(causesOf(saved.warnings), HasSubstr("clips"));
  EXPECT_EQ(first<Transform>(loadGlb(saved.bytes))->translation(), Vec3(1, 2, 3));
}

}  // namespace
}  // namespace coppice::test
