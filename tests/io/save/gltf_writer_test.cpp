#include <cstdlib>

#include <fmt/core.h>

#include "coppice/codecs/image_file.h"
#include "coppice/scene/animator.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/controllers.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/label.h"
#include "coppice/scene/light.h"
#include "coppice/scene/path.h"
#include "coppice/scene/scene.h"

#include "io/save/saving.h"

namespace coppice::detail {
std::string_view embeddedFont(std::string_view fileName);
}

namespace coppice::test {
namespace {

using testing::HasSubstr;

constexpr std::uint32_t savedSceneCount = 40;

class SaveGltf : public testing::Test {
 protected:
  SaveGltf() { registerTestNodeTypes(); }

  std::shared_ptr<Group> root_ = make<Group>();
  ScratchFolder folder_;
};

// With COPPICE_SAVED_SCENES set to a folder, the files stay there for the Khronos validator.
TEST_F(SaveGltf, RandomScenesComeBackEqual) {
  const char* keptIn = std::getenv("COPPICE_SAVED_SCENES");
  for (std::uint32_t seed = 0; seed < savedSceneCount; ++seed) {
    SCOPED_TRACE(seed);
    const std::shared_ptr<Group> scene = randomScene(seed);
    const SaveOptions options{.gpuInstances = seed % 2 == 1};
    const SavedFile saved = saveToMemory(scene, "saved.glb", options);
    for (const Warning& warning : saved.warnings) {
      EXPECT_THAT(warning.cause, testing::ContainsRegex("hidden nodes|get it clamped"));
    }
    if (keptIn != nullptr) writeFile(fmt::format("{}/random-{}.glb", keptIn, seed), saved.bytes);
    const Model loaded = loadGlb(saved.bytes);
    EXPECT_THAT(loaded, hasNoWarnings());
    ASSERT_EQ(listScene(*loaded.root), listScene(*scene));
    ASSERT_TRUE(glbOf(loaded.root, options) == saved.bytes) << "equal scenes gave other bytes";
  }
}

TEST_F(SaveGltf, RandomScenesComeBackEqualFromText) {
  const auto anyFile = [](const std::filesystem::path& /*page*/, bool /*byDefault*/) {
    return true;
  };
  for (std::uint32_t seed = 100; seed < 103; ++seed) {
    const std::shared_ptr<Group> scene = randomScene(seed);
    save(scene, folder_ / "my #1 100%.GLTF");
    const Model loaded = load(folder_ / "my #1 100%.GLTF", {.mayRead = anyFile});
    EXPECT_THAT(loaded, hasNoWarnings());
    EXPECT_EQ(listScene(*loaded.root), listScene(*scene)) << seed;
  }
}

// Each child of the root is saved alone, so that no large one hides the others' bounds.
TEST_F(SaveGltf, OtherReadersSeeTheSameShapesInTheSamePlaces) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    const std::shared_ptr<Group> scene = randomScene(seed, false);
    for (std::size_t child = 0; child < 20; ++child) {
      SCOPED_TRACE(fmt::format("seed {}, child {}", seed, child));
      root_->clearChildren();
      root_->addChild(scene->child(child));
      const Model plain = loadAsStranger(glbOf(root_, {.gpuInstances = seed % 2 == 1}));
      ASSERT_THAT(plain, warnsOnceWith("UNKNOWN_scene"));
      ASSERT_EQ(countContents(plain.root).triangles, countContents(root_).triangles);
      ASSERT_TRUE(
          isNear(localBounds(plain.root, Fit::Vertices), localBounds(root_, Fit::Vertices), 2e-3));
    }
  }
}

TEST_F(SaveGltf, OtherReadersSeeEachPlacementOfASkinMove) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const std::shared_ptr<Group> scene = randomScene(seed, false);
    const auto root = make<Group>();
    root->add<Transform>(Trs{.translation = {-9, 0, 0}})->addChild(scene->child(0));
    root->add<Transform>(Trs{.translation = {9, 9, 9}})->addChild(scene->child(0));
    root->attach<Animator>(std::vector{scene->behaviour<Animator>()->clips()[0]});
    const Model plain = loadAsStranger(glbOf(root));
    for (const auto& model : {root, plain.root}) {
      model->behaviour<Animator>()->play(0, {.loop = false});
      model->behaviour<Animator>()->seek(0.6);
    }
    EXPECT_TRUE(
        isNear(localBounds(plain.root, Fit::Vertices), localBounds(root, Fit::Vertices), 1e-3));
  }
}

TEST_F(SaveGltf, OtherReadersSeeTheNearestMaterialsAndLights) {
  auto red = make<PhongMaterial>(
      PhongFactors{.diffuse = {1, 0, 0}, .specular = Color(1), .specularExponent = 30});
  root_->add<TransparentGroup>(0.75F)->add<Shape>(oneTriangle(), red);
  root_->add<DirectionalLight>()->setDirection({0, -1, 0});
  root_->add<Text>("Hi", LabelStyle{.space = LabelSpace::World})->setName("sign");
  const Model plain = loadAsStranger(glbOf(root_));

  const auto material = std::dynamic_pointer_cast<PbrMaterial>(first<Shape>(plain)->material());
  EXPECT_EQ(material->factors(),
            (PbrFactors{.baseColor = {1, 0, 0, 0.25F}, .metallic = 0, .roughness = 0.5F}));
  EXPECT_EQ(material->alphaMode(), AlphaMode::Blend);
  EXPECT_EQ(material->sidedness(), Sidedness::Both);
  const auto sun = first<DirectionalLight>(plain);
  EXPECT_FLOAT_EQ(sun->intensity(), static_cast<float>(pi));
  EXPECT_TRUE(isNear(transformVector(worldTransform(sun), sun->direction()), Vec3(0, -1, 0)));
  EXPECT_TRUE(isNear(first<Shape>(plain, "sign")->bounds(), find<Text>(root_)->rectangle(), 1e-6));
}

TEST_F(SaveGltf, TurnsAZUpScene) {
  Scene scene;
  scene.setUpAxis(Axis::Z);
  scene.root().add<Transform>(Trs{.translation = {0, 0, 5}})->add<Shape>(oneTriangle());
  const Bytes turned = glbOf(scene.root());
  for (const Model& model : {loadGlb(turned), loadAsStranger(turned)}) {
    EXPECT_EQ(model.upAxis, Axis::Y);
    EXPECT_TRUE(isNear(localBounds(model.root), Box{{0, 5, -1}, {1, 5, 0}}));
  }
  EXPECT_EQ(listScene(*loadGlb(turned, {.upAxis = Axis::Z}).root), listScene(scene.root()));

  const Bytes kept = glbOf(scene.root(), {.keepAxes = true});
  EXPECT_EQ(loadGlb(kept).upAxis, Axis::Z);
  EXPECT_TRUE(isNear(localBounds(loadAsStranger(kept).root), Box{{0, 0, 5}, {1, 1, 5}}));
}

TEST_F(SaveGltf, ARootThatIsNoPlainGroupComesBackInsideOne) {
  auto top = make<Transform>(Trs{.translation = {1, 2, 3}});
  top->attach<Animator>(std::vector<Clip>{{"rise", {translationTrack(top, {0}, {Vec3(7)})}}});
  const Model model = loadGlb(glbOf(top));
  EXPECT_EQ(first<Transform>(model)->translation(), Vec3(1, 2, 3));
  model.root->behaviour<Animator>()->play("rise");
  EXPECT_EQ(first<Transform>(model)->translation(), Vec3(7));
}

TEST_F(SaveGltf, StoresBulkDataOnceAndKeepsAJpegAsItWas) {
  std::vector<std::uint8_t> pixels(64 * 64 * 3);
  for (std::size_t index = 0; index < pixels.size(); ++index) pixels[index] = index * index % 251;
  writeImage(folder_ / "noise.jpg", ImageData({64, 64}, 3, pixels));
  const Bytes jpeg = readFile(folder_ / "noise.jpg");
  const Model model =
      GltfFile().setImage(R"({"uri": "data:image/jpeg;base64,)" + base64(jpeg) + "\"}").load();
  MeshData large = oneTriangle();
  for (int vertex = 0; vertex < 10'000; ++vertex) large.positions.edit().emplace_back(vertex);
  model.root->add<Shape>(large);
  model.root->add<Shape>(large);

  const Bytes saved = glbOf(clone(model.root, {.images = true}));
  EXPECT_FALSE(std::ranges::search(saved, jpeg).empty());
  EXPECT_LT(saved.size(), jpeg.size() + 10'003 * sizeof(Vec3f) + 3000);

  const ImageData repainted({1, 1}, 3, Array<std::uint8_t>{1, 2, 3});
  const auto imageOf = [](const Model& it) {
    return first<Shape>(it)->material()->texture(TextureSlot::BaseColor)->image();
  };
  imageOf(model)->setData(repainted);
  EXPECT_EQ(imageOf(loadGlb(glbOf(model.root)))->data(), repainted);
}

std::shared_ptr<Shape> shapeWearing(const ImageData& pixels,
                                    const std::vector<TextureSlot>& slots) {
  MeshData mesh = oneTriangle();
  mesh.uv0 = {{0, 0}, {1, 0}, {0, 1}};
  const auto material = make<PbrMaterial>();
  const auto texture = make<Texture>(pixels);
  for (const TextureSlot slot : slots) material->setTexture(slot, texture);
  return make<Shape>(make<Mesh>(mesh), material);
}

ImageData pixelsInSlot(const Model& model, TextureSlot slot) {
  return first<Shape>(model)->material()->texture(slot)->image()->data();
}

TEST_F(SaveGltf, KeepsAnImagesKindAndItsSixteenBits) {
  const ImageData words({1, 1}, 3, Array<std::uint16_t>{1000, 30000, 65535});
  for (const ImageData& pixels : {words, ImageData({1, 1}, 1, Array<float>{0.3F})}) {
    for (const ImageKind kind : {ImageKind::Unspecified, ImageKind::Colors, ImageKind::Data}) {
      const Bytes saved = glbOf(shapeWearing(pixels.as(kind), {TextureSlot::Normal}));
      EXPECT_EQ(pixelsInSlot(loadGlb(saved), TextureSlot::Normal), pixels);
      EXPECT_EQ(pixelsInSlot(loadGlb(saved), TextureSlot::Normal).kind(), kind);
    }
  }

  // Another program's texture is held as bytes, and saved again as the file that it was.
  const Model foreign = loadAsStranger(glbOf(shapeWearing(words, {TextureSlot::Normal})));
  EXPECT_EQ(pixelsInSlot(foreign, TextureSlot::Normal),
            ImageData({1, 1}, 3, Array<std::uint8_t>{4, 117, 255}));
  const Bytes again = glbOf(foreign.root);
  EXPECT_FALSE(std::ranges::search(again, encodePng(words)).empty());
}

TEST_F(SaveGltf, FloatsThatAreBothColorAndDataAreEncodedForEach) {
  const auto shape =
      shapeWearing({{1, 1}, 1, Array<float>{0.5F}}, {TextureSlot::BaseColor, TextureSlot::Normal});
  save(shape, folder_ / "both.obj");
  for (const Model& model : {loadAsStranger(glbOf(shape)), load(folder_ / "both.obj")}) {
    EXPECT_EQ(pixelsInSlot(model, TextureSlot::BaseColor).bytes()[0], 188);
    EXPECT_EQ(pixelsInSlot(model, TextureSlot::Normal).bytes()[0], 128);
  }
}

TEST_F(SaveGltf, ANewerOrOutdatedExtensionGivesThePlainSceneAndAWarning) {
  root_->add<Transform>(Trs{.translation = {123, 0, 0}})->add<HighlightGroup>();
  const Bytes saved = glbOf(root_);
  const Model newer = loadGlb(withReplaced(saved, R"("version":1)", R"("version":2)"));
  EXPECT_THAT(newer, warnsOnceWith("COPPICE_scene.version", "newer Coppice"));
  EXPECT_EQ(find<HighlightGroup>(newer.root), nullptr);

  const Model edited = loadGlb(withReplaced(saved, "[123,0,0]}", "[456,0,0]}"));
  EXPECT_THAT(edited, warnsOnceWith("edited"));
  EXPECT_EQ(first<Transform>(edited)->translation().x, 456);

  const Model respelt = loadGlb(
      withReplaced(glbOf(make<Transform>(Trs{.translation = {100, 0, 0}})), "[100,", "[1e2,"));
  EXPECT_THAT(respelt, hasNoWarnings());
}

TEST_F(SaveGltf, ABrokenExtensionIsAnErrorWithItsPlace) {
  root_->add<Shape>(oneTriangle());
  const Bytes saved = glbOf(root_);
  const auto loading = [&](std::string_view from, std::string_view to) {
    return [bytes = withReplaced(saved, from, to)] { loadGlb(bytes); };
  };
  EXPECT_THAT(loading(R"("children":[0])", R"("children":[1])"),
              throwsWith("nodes[1].children[0]", "before its parent"));
  EXPECT_THAT(loading(R"("Shape")", R"("Shade")"), throwsWith("nodes[0].type", "Shade"));
  EXPECT_THAT(loading(R"("u16")", R"("f32")"), throwsWith("meshes[0].triangles", "multiple"));
  EXPECT_THAT(loading(R"("mesh":0,"type")", R"("mesh":7,"type")"), throwsWith("meshes[7]"));
}

TEST_F(SaveGltf, AnyChangeOfADigitGivesAnErrorOrAScene) {
  const Bytes saved = glbOf(randomScene(1));
  const std::string_view text = detail::asText(saved);
  int errors = 0;
  for (std::size_t at = text.find("\"fingerprint\""); at < text.find("\"buffers\""); at += 29) {
    if (text[at] < '0' || text[at] > '8') continue;
    Bytes changed = saved;
    ++changed[at];
    try {
      loadGlb(changed);
    } catch (const Error&) {
      ++errors;
    }
  }
  EXPECT_GT(errors, 0);
}

TEST_F(SaveGltf, AnUnknownNodeKeepsItsDataAndSavesItAgain) {
  const auto mesh = make<Mesh>(oneTriangle());
  const auto beacon = root_->add<Beacon>();
  beacon->channel = 7;
  beacon->setTranslation({0, 0, 4});
  beacon->add<Twins>(mesh, 3);
  root_->add<Shape>(mesh);

  const Model unknown = loadGlb(withReplaced(glbOf(root_), "test::", "else::"));
  EXPECT_THAT(causesOf(unknown.warnings),
              testing::AllOf(HasSubstr("else::Twins"), HasSubstr("else::Beacon")));
  EXPECT_EQ(unknown.root->child(0)->behaviour<UnknownType>()->data()["channel"], Value(7));
  EXPECT_TRUE(isNear(localBounds(unknown.root, Fit::Vertices), localBounds(root_, Fit::Vertices)));

  const Model known = loadGlb(withReplaced(glbOf(clone(unknown.root)), "else::", "test::"));
  EXPECT_EQ(listScene(*known.root), listScene(*root_));
}

TEST_F(SaveGltf, ARegisteredGroupLearnsItsFolderAndChoosesWhatOthersSee) {
  struct Levels : Group {
    Levels() { add<Group>(); }
  };
  std::vector<std::filesystem::path> folders;
  registerNodeType<Levels>(
      "test::Levels",
      [&](const Levels&, NodeContext& context) {
        folders.push_back(context.folder);
        context.shownChild = 1;
        return Value();
      },
      [&](const Value&, const NodeContext& context) {
        folders.push_back(context.folder);
        return make<Levels>();
      });
  const auto levels = root_->add<Levels>();
  levels->add<Shape>(oneTriangle());
  levels->add<Shape>(oneTriangle());
  save(root_, folder_ / "a.glb");
  EXPECT_EQ(first<Levels>(load(folder_ / "a.glb"))->childCount(), 3);
  EXPECT_THAT(folders, testing::ElementsAre(folder_.path(), folder_.path()));
  EXPECT_EQ(countContents(loadAsStranger(readFile(folder_ / "a.glb")).root).triangles, 1);
}

TEST_F(SaveGltf, DataThatATypeRefusesIsAnErrorWithItsPlace) {
  root_->add<Beacon>();
  EXPECT_THAT([&] { loadGlb(withReplaced(glbOf(root_), "channel", "chattel")); },
              throwsWith("saved.glb", "nodes[0].custom", "test::Beacon"));
}

TEST_F(SaveGltf, WarnsOfWhatItCannotSave) {
  struct Unregistered : Transform {};
  const auto outside = make<Transform>();
  outside->setName("outside");
  root_->add<Unregistered>()->attach<Spin>(Axis::Y, 1);
  root_->attach<Animator>(std::vector<Clip>{{"walk", {translationTrack(outside, {0}, {Vec3(0)})}}});
  root_->add<Shape>()->setSkin(make<Skin>(std::vector<std::shared_ptr<Group>>{outside}));
  root_->setUserData(std::numeric_limits<double>::infinity());
  root_->setName("caf\xE9");
  const SavedFile saved = saveToMemory(root_, "a.glb");
  EXPECT_THAT(
      causesOf(saved.warnings),
      testing::AllOf(HasSubstr("will load as a Transform"), HasSubstr("behaviours"),
                     HasSubstr("'walk'"), HasSubstr("skin's joint"), HasSubstr("not finite")));
  const Model loaded = loadGlb(saved.bytes);
  EXPECT_THAT(loaded, hasNoWarnings());
  EXPECT_EQ(loaded.root->name(), "café");

  Value deep;
  for (int level = 0; level < 300; ++level) deep = Value::List{deep};
  root_->setUserData(deep);
  EXPECT_THAT([&] { glbOf(root_); }, throwsWith("saved.glb", "nests"));
}

TEST_F(SaveGltf, FindsAFontBesideAFileThatHasMoved) {
  std::filesystem::create_directory(folder_ / "old");
  writeFile(folder_ / "old" / "sans.ttf", detail::embeddedFont("DejaVuSans.ttf"));
  root_->add<Text>("Hi")->setFont(Font(folder_ / "old" / "sans.ttf"));
  save(root_, folder_ / "old" / "a.glb");
  std::filesystem::rename(folder_ / "old", folder_ / "new");
  EXPECT_EQ(first<Text>(load(folder_ / "new" / "a.glb"))->font().file(),
            folder_ / "new" / "sans.ttf");
  std::filesystem::remove(folder_ / "new" / "sans.ttf");
  EXPECT_THAT(load(folder_ / "new" / "a.glb"), warnsOnceWith("sans.ttf"));
}

}  // namespace
}  // namespace coppice::test
