#include "coppice/codecs/image_file.h"
#include "coppice/scene/animator.h"
#include "coppice/scene/clone.h"

#include "io/save/saving.h"

// What a file holds beyond the scene is saved again, or named.
namespace coppice::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class SaveAgain : public testing::Test {
 protected:
  /// Loads and saves twice, the second time through Coppice's extension and a clone.
  Bytes converted(const testing::Matcher<std::string>& warnings = "") {
    const Model model = file_.load();
    EXPECT_THAT(model, hasNoWarnings());
    const SavedFile once = saveToMemory(model.root, "a.glb");
    EXPECT_THAT(causesOf(once.warnings), warnings);
    const Model again = loadGlb(once.bytes);
    EXPECT_THAT(again, hasNoWarnings());
    const SavedFile twice = saveToMemory(clone(again.root, {.meshes = true}), "a.glb");
    EXPECT_THAT(causesOf(twice.warnings), warnings);
    return twice.bytes;
  }

  static std::string warningsOfSaving(const Model& model, const char* name = "a.glb") {
    EXPECT_THAT(model, hasNoWarnings());
    return causesOf(saveToMemory(model.root, name).warnings);
  }

  static std::vector<float> attributeOf(const Bytes& glb, const char* name) {
    const json document = jsonOfGlb(glb);
    const std::size_t index = document["meshes"][0]["primitives"][0]["attributes"].at(name);
    const json& view =
        document["bufferViews"][document["accessors"][index]["bufferView"].get<int>()];
    std::uint32_t jsonLength = 0;
    std::memcpy(&jsonLength, &glb[12], sizeof jsonLength);
    std::vector<float> values(view["byteLength"].get<std::size_t>() / sizeof(float));
    std::memcpy(values.data(), &glb[28 + jsonLength + view["byteOffset"].get<std::size_t>()],
                values.size() * sizeof(float));
    return values;
  }

  void addSecondScene() {
    file_.set("/nodes", R"([{"name": "day", "mesh": 0}, {"name": "night", "children": [2]},
                            {"name": "moon", "mesh": 0}])");
    file_.set("/scenes", R"([{"name": "dark", "nodes": [1]}, {"name": "light", "nodes": [0]}])");
    file_.set("/scene", 1).set("/meshes/0/name", R"("ball")");
  }

  void addAnimation(const std::string& channels) {
    const int times = file_.addAccessor<float>("SCALAR", {0, 1, 2});
    file_.set("/animations", R"([{"name": "rise", "samplers": [{"output": 0}]}])");
    file_.set("/animations/0/samplers/0/input", times).set("/animations/0/channels", channels);
  }

  GltfFile file_;
};

TEST_F(SaveAgain, KeepsTheCopyrightAndExtrasAtEachLevel) {
  const Bytes png = encodePng(ImageData({1, 1}, 1, Array<std::uint8_t>{9}));
  file_.setImage(R"({"uri": "data:image/png;base64,)" + base64(png) + "\"}");
  file_.set("@/attributes/TEXCOORD_0", file_.addAccessor<float>("VEC2", {0, 0, 1, 0, 0, 1}));
  file_.set("/samplers", "[{}]").set("/textures/0/sampler", 0).set("/nodes/0/camera", 0);
  file_.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}])");
  addAnimation(R"([{"sampler": 0, "target": {"node": 0, "path": "translation"}}])");
  const std::vector<std::string> places{"/asset/copyright",
                                        "/asset/extras",
                                        "/extras",
                                        "/scenes/0/extras",
                                        "/nodes/0/extras",
                                        "/meshes/0/extras",
                                        "/meshes/0/primitives/0/extras",
                                        "/materials/0/extras",
                                        "/materials/0/pbrMetallicRoughness/extras",
                                        "/materials/0/pbrMetallicRoughness/baseColorTexture/extras",
                                        "/textures/0/extras",
                                        "/samplers/0/extras",
                                        "/samplers/0/name",
                                        "/images/0/extras",
                                        "/cameras/0/extras",
                                        "/cameras/0/perspective/extras",
                                        "/animations/0/extras"};
  for (const std::string& place : places) file_.set(place, '"' + place + '"');
  const json saved = jsonOfGlb(converted());
  for (const std::string& place : places) {
    EXPECT_EQ(saved.value(json::json_pointer(place), "nothing"), place);
  }
}

TEST_F(SaveAgain, TheCopyrightFollowsAMeshIntoAnotherScene) {
  const auto root = make<Group>();
  for (const char* notice : {R"("Ann")", R"("Bob")", R"("Ann")"}) {
    root->add<Shape>(first<Shape>(file_.set("/asset/copyright", notice).load())->mesh());
  }
  EXPECT_EQ(jsonOfGlb(glbOf(root))["asset"]["copyright"], "Ann; Bob");
  EXPECT_THAT(causesOf(saveToMemory(root, "a.stl").warnings), HasSubstr("copyright"));
}

TEST_F(SaveAgain, KeepsTheAspectRatiosOfCameras) {
  file_.set("/nodes", R"([{"camera": 0, "mesh": 0, "children": [1]}, {"camera": 1}])");
  file_.set("/cameras", R"([
      {"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "aspectRatio": 2}},
      {"type": "orthographic", "orthographic": {"xmag": 3, "ymag": 2, "znear": 1, "zfar": 9}}])");
  const json cameras = jsonOfGlb(converted())["cameras"];
  EXPECT_EQ(cameras[0]["perspective"]["aspectRatio"], 2);
  EXPECT_EQ(cameras[1]["orthographic"]["xmag"], 3);
}

TEST_F(SaveAgain, KeepsTheOtherScenesInOrderWithTheirClips) {
  addSecondScene();
  addAnimation(R"([{"sampler": 0, "target": {"node": 0, "path": "translation"}},
                   {"sampler": 0, "target": {"node": 2, "path": "scale"}}])");
  const Bytes saved = converted(HasSubstr("also holds the other scenes"));
  const json document = jsonOfGlb(saved);
  EXPECT_EQ(document["scene"], 1);
  EXPECT_EQ(document["meshes"].size(), 1U);
  ASSERT_EQ(document["animations"].size(), 1U);
  EXPECT_EQ(document["animations"][0]["channels"].size(), 2U);
  EXPECT_EQ(listScene(*loadGlb(saved).root), listScene(*file_.load().root));

  const Model night = loadGlb(saved, {.scene = 0});
  EXPECT_EQ(night.root->name(), "dark");
  night.root->behaviour<Animator>()->play("rise");
  night.root->behaviour<Animator>()->seek(1);
  EXPECT_EQ(first<Transform>(night, "night/moon")->scale(), Vec3(1, 0, 0));
}

TEST_F(SaveAgain, NamesTheScenesThatItCannotKeep) {
  addSecondScene();
  EXPECT_THAT(warningsOfSaving(file_.load({.scene = 0})), HasSubstr("all but scene 0 of its 2"));
  EXPECT_THAT(warningsOfSaving(file_.load(), "a.ply"), HasSubstr("several scenes"));
  const Model holder{.root = make<Group>()};
  holder.root->addChild(file_.load().root);
  EXPECT_THAT(warningsOfSaving(holder), HasSubstr("other scenes"));
  EXPECT_THAT(warningsOfSaving(file_.set("/nodes/2/mesh", 7).load()),
              AllOf(HasSubstr("scene 0"), HasSubstr("meshes[7]")));
}

TEST_F(SaveAgain, KeepsFurtherAttributes) {
  file_.set("@/attributes/_ID", file_.addAccessor<std::uint16_t>("SCALAR", {7, 8, 60'000}));
  file_.set("@/attributes/COLOR_0", 0).set("@/attributes/COLOR_1", 0);
  for (const int set : {0, 1, 2}) {
    file_.set("@/attributes/TEXCOORD_" + std::to_string(set),
              file_.addAccessor("VEC2", std::vector(6, static_cast<float>(set))));
  }
  const Bytes saved = converted();
  EXPECT_THAT(attributeOf(saved, "_ID"), ElementsAre(7, 8, 60'000));
  EXPECT_THAT(attributeOf(saved, "COLOR_1"), ElementsAre(0, 0, 0, 1, 0, 0, 0, 1, 0));
  EXPECT_EQ(attributeOf(saved, "TEXCOORD_2"), std::vector(6, 2.0F));

  const Model edited = file_.load();
  MeshData larger = oneTriangle();
  larger.positions.edit().emplace_back(5);
  first<Shape>(edited)->mesh()->setData(larger);
  EXPECT_THAT(warningsOfSaving(edited), AllOf(HasSubstr("'_ID'"), HasSubstr("have changed")));
}

TEST_F(SaveAgain, PointsKeepTheirAttributesInTheirOrder) {
  file_.set("@/mode", 0).set("@/indices", file_.addAccessor<std::uint16_t>("SCALAR", {2, 0}));
  file_.set("@/attributes/_HEAT", file_.addAccessor<float>("SCALAR", {10, 11, 12}));
  file_.set("@/attributes/NORMAL", file_.addAccessor<float>("VEC3", {2, 0, 0, 0, 1, 0, 0, 0, 1}));
  const Bytes saved = converted();
  EXPECT_THAT(attributeOf(saved, "_HEAT"), ElementsAre(12, 10));
  EXPECT_THAT(attributeOf(saved, "NORMAL"), ElementsAre(0, 0, 1, 1, 0, 0));
}

TEST_F(SaveAgain, NamesWhatGltfHeldBesideItsScenes) {
  file_.set("/nodes/-", "{}").set("/materials", "[{}, {}]").set("@/material", 1);
  file_.set("@/attributes/_BROKEN", 99).set("/accessors/0/extras", 1);
  file_.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/_ID", 0);
  EXPECT_THAT(warningsOfSaving(file_.load()),
              AllOf(HasSubstr("'test.glb'"), HasSubstr("1 of its 2 nodes"),
                    HasSubstr("1 of its 2 materials"), HasSubstr("'_BROKEN'"),
                    HasSubstr("extras of accessors"), HasSubstr("'_ID' of instances")));
}

TEST_F(SaveAgain, NamesWhatPlyHeld) {
  const std::string start =
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n";
  EXPECT_EQ(warningsOfSaving(loadText(start + "end_header\n1 2\n", "a.ply")), "");
  const Model scan = loadText(start +
                                  "property float intensity\nproperty float nx\nproperty float ny\n"
                                  "property float nz\nelement camera 1\nproperty float focal\n"
                                  "element edge 1\nproperty int v1\nproperty int v2\n"
                                  "end_header\n1 2 3 0 0 1\n35\n0 0\n",
                              "scan.ply");
  EXPECT_THAT(warningsOfSaving(scan, "a.ply"),
              AllOf(HasSubstr("'scan.ply'"), HasSubstr(": 'intensity' of the element 'vertex'"),
                    HasSubstr("element 'camera'"), HasSubstr("normals")));
}

TEST_F(SaveAgain, ReplacesOnlyAnOriginalThatWasWhollyRead) {
  const ScratchFolder folder;
  const std::map<std::string, std::string> richer{
      {"scan.ply",
       "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
       "element camera 1\nproperty float focal\nend_header\n1 2\n3\n"},
      {"noted.ply",
       "ply\nformat ascii 1.0\ncomment CC-BY\nelement vertex 1\nproperty float x\n"
       "property float y\nend_header\n1 2\n"},
      {"bare.gltf", GltfFile().setImage(R"({"uri": "gone.png"})").gltf()},
      {"bare.obj", "mtllib gone.mtl\nv 0 0 0\n"},
      {"a.gltf", GltfFile().set("/extensionsUsed", R"(["ACME_physics"])").gltf()}};
  for (const auto& [name, text] : richer) {
    writeFile(folder / name, text);
    const Model model = load(folder / name);
    const std::filesystem::path file = folder / name;
    EXPECT_THAT([&] { save(model.root, file); }, throwsWith(name, "would lose data"));
    EXPECT_EQ(detail::asText(readFile(file)), text);
    const std::filesystem::path copy = folder / ("copy of " + name);
    save(model.root, copy);
    EXPECT_NO_THROW(save(load(copy).root, copy));
  }
}

TEST_F(SaveAgain, NamesTheMapsThatMtlHeld) {
  const ScratchFolder folder;
  writeFile(folder / "a.mtl", "newmtl m\nKa 1 1 1\nKd 1 0 0\nmap_Ks shine.png\n");
  writeFile(folder / "a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n");
  EXPECT_THAT(warningsOfSaving(load(folder / "a.obj")), HasSubstr("map_ks"));
}

}  // namespace
}  // namespace coppice::test
