#include <fmt/core.h>

#include "coppice/codecs/image_file.h"
#include "coppice/io/page_file.h"
#include "coppice/scene/paged_group.h"
#include "coppice/scene/variants.h"
#include "coppice/scene/vertex_sets.h"

#include "io/save/saving.h"

namespace coppice::test {
namespace {

/// The first primitive is white, red in `sport` and `night`, and blue in `sea`. The second is a
/// line, which is white, and blue at `night`. Nothing is mapped in `stock`.
class GltfVariants : public testing::Test {
 protected:
  GltfVariants() {
    file_.set("/extensionsRequired", R"(["KHR_materials_variants"])");
    file_.set(names,
              R"([{"name": "stock"}, {"name": "sea"}, {"name": "sport"}, {"name": "night"}])");
    file_.set("/materials", R"([{"name": "white"}, {"name": "red"}, {"name": "blue"}])");
    file_.set("@/material", 0).set(mappings, R"([{"material": 1, "variants": [3, 2]},
                                                 {"material": 2, "variants": [1]}])");
    file_.set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 2, "material": 0,
        "extensions": {"KHR_materials_variants": {"mappings": [{"material": 2, "variants": [3]}]}}})");
  }

  static std::string shown(const Model& model) {
    return first<Shape>(model)->material()->name() + " " +
           first<LineSet>(model)->material()->name();
  }

  static void expectEachVariant(const Model& model) {
    EXPECT_THAT(variantNames(model.root), testing::ElementsAre("stock", "sea", "sport", "night"));
    for (const auto& [name, look] :
         {std::pair("night", "red blue"), std::pair("sea", "blue white"),
          std::pair("stock", "white white"), std::pair("sport", "red white")}) {
      selectVariant(model.root, name);
      EXPECT_EQ(shown(model), look) << name;
    }
  }

  static constexpr const char* names = "/extensions/KHR_materials_variants/variants";
  static constexpr const char* mappings = "@/extensions/KHR_materials_variants/mappings";
  GltfFile file_;
};

TEST_F(GltfVariants, AreAllReadAndOneCanBeAskedFor) {
  const Model model = file_.load();
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_EQ(shown(model), "white white");
  expectEachVariant(model);
  EXPECT_EQ(shown(file_.load({.variant = "night"})), "red blue");
  EXPECT_THAT([&] { file_.load({.variant = "day"}); },
              throwsWith("test.glb", "'day'", "'stock', 'sea', 'sport', 'night'"));
}

TEST_F(GltfVariants, ComeBackFromBothDescriptionsOfASavedFile) {
  for (const std::string variant : {"", "stock", "night"}) {
    SCOPED_TRACE(variant);
    const Model model = file_.load({.variant = variant});
    const SavedFile saved = saveToMemory(model.root, "saved.glb");
    EXPECT_EQ(causesOf(saved.warnings), "");
    const Model exact = loadGlb(saved.bytes);
    EXPECT_EQ(listScene(*exact.root), listScene(*model.root));
    EXPECT_EQ(selectedVariant(exact.root), variant);
    selectVariant(exact.root, "");
    EXPECT_EQ(shown(exact), "white white");

    const Model plain = loadAsStranger(saved.bytes);
    EXPECT_EQ(shown(plain), shown(model));
    expectEachVariant(plain);
  }
}

TEST_F(GltfVariants, CanBeRenamedInASavedFile) {
  const Bytes renamed =
      withReplaced(glbOf(file_.load().root), R"({"name":"sea"})", R"({"name":"sky"})");
  const Model model = loadGlb(renamed, {.variant = "sky"});
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_EQ(shown(model), "blue white");
}

TEST_F(GltfVariants, GetNamesThatTellThemApart) {
  file_.set(names, R"([{"name": "a"}, {"name": "a.1"}, {"name": "a"}, {"name": ""}])");
  const Model model = file_.load({.variant = "a.2"});
  EXPECT_THAT(variantNames(model.root), testing::ElementsAre("a", "a.1", "a.2", "variant"));
  EXPECT_EQ(shown(model), "red white");
}

TEST_F(GltfVariants, ShareTheMeshsTwoSetsOfCoordinates) {
  file_.set("/images/0/bufferView", file_.addView(encodePng({{1, 1}, 1, Bytes{9}})));
  file_.set("/textures/0/source", 0);
  for (int set = 0; set < 4; ++set) {
    file_.set(fmt::format("@/attributes/TEXCOORD_{}", set),
              file_.addAccessor("VEC2", std::vector(6, static_cast<float>(set))));
  }
  file_.set("/materials/0/emissiveTexture", R"({"index": 0, "texCoord": 2})");
  file_.set("/materials/1/emissiveTexture", R"({"index": 0, "texCoord": 3})");
  for (const auto& [variant, set] : {std::pair("", 2.0F), std::pair("sport", 3.0F)}) {
    const Model model = file_.load({.variant = variant});
    const int uvSet = first<Shape>(model)->material()->texture(TextureSlot::Emissive)->uvSet();
    EXPECT_EQ((uvSet == 0 ? firstMesh(model).uv0 : firstMesh(model).uv1)[0], Vec2f(set));
  }
}

TEST_F(GltfVariants, NameThePlaceOfAFault) {
  const auto loading = [&](const char* json) {
    return [=, this] { file_.set(mappings, json).load(); };
  };
  EXPECT_THAT(loading(R"([{"material": 1, "variants": [4]}])"),
              throwsWith("mappings[0].variants[0]", "only 4"));
  EXPECT_THAT(loading(R"([{"material": 3, "variants": [0]}])"),
              throwsWith("mappings[0].material", "only 3"));
  EXPECT_THAT(loading(R"([{"variants": [0]}])"), throwsWith("mappings[0].material"));
  file_.set(mappings, R"([{"material": 1, "variants": [0]}, {"material": 2, "variants": [0]}])");
  const Model model = file_.load({.variant = "stock"});
  EXPECT_THAT(model, warnsOnceWith("mappings[1].variants[0]", "twice"));
  EXPECT_EQ(shown(model), "red white");
}

TEST_F(GltfVariants, APageKeepsItsChoiceThroughASave) {
  const ScratchFolder folder;
  writeFile(folder / "car.glb", file_.glb());
  save(make<PagedGroup>(pageFromFile(folder / "car.glb", {.variant = "sea"})), folder / "all.glb");
  const Model model = load(folder / "all.glb");
  EXPECT_THAT(loadPages(model.root), testing::IsEmpty());
  EXPECT_EQ(shown(model), "blue white");
}

TEST_F(GltfVariants, OtherFormatsWarnThatTheyHoldOnlyOne) {
  EXPECT_THAT(causesOf(saveToMemory(file_.load().root, "a.ply").warnings),
              testing::HasSubstr("cannot hold material variants"));
}

}  // namespace
}  // namespace coppice::test
