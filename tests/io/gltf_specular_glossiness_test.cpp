#include <fmt/core.h>

#include "coppice/codecs/image_file.h"

#include "io/save/saving.h"

namespace coppice::test {
namespace {

class GltfSpecularGlossiness : public testing::Test {
 protected:
  GltfSpecularGlossiness() {
    file_.set("@/material", 0);
    file_.set("/extensionsRequired", R"(["KHR_materials_pbrSpecularGlossiness"])");
    for (const char* set : {"@/attributes/TEXCOORD_0", "@/attributes/TEXCOORD_1"}) {
      file_.set(set, file_.addAccessor("VEC2", std::vector(6, 0.5F)));
    }
  }

  void setExtension(std::string_view json) {
    file_.set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness", json);
  }

  void setTexture(int index, const ImageData& pixels) {
    file_.set(fmt::format("/images/{}/bufferView", index), file_.addView(encodePng(pixels)));
    file_.set(fmt::format("/textures/{}/source", index), index);
  }

  static std::shared_ptr<PbrMaterial> materialOf(const Model& model) {
    return std::dynamic_pointer_cast<PbrMaterial>(first<Shape>(model)->material());
  }

  GltfFile file_;
};

TEST_F(GltfSpecularGlossiness, KeepsTheReflectanceAndWinsOverTheFallback) {
  setExtension(R"({"diffuseFactor": [0.5, 0.25, 0, 0.75], "specularFactor": [1, 0.5, 0.04],
                   "glossinessFactor": 0.75})");
  setTexture(0, {{1, 1}, 1, Bytes{9}});
  file_.set("/materials/0/pbrMetallicRoughness", R"({"baseColorFactor": [0, 0, 1, 1],
      "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}})");
  file_.set("/materials/0/normalTexture/index", 0);
  const Model model = file_.load();
  EXPECT_THAT(model, hasNoWarnings());
  const auto material = materialOf(model);
  const PbrFactors& factors = material->factors();
  EXPECT_EQ(factors.baseColor, Rgba(0.5F, 0.25F, 0, 0.75F));
  EXPECT_EQ(factors.metallic, 0);
  EXPECT_EQ(factors.roughness, 0.25F);
  const float root = (factors.ior - 1) / (factors.ior + 1);
  EXPECT_TRUE(
      isNear(root * root * factors.specularColor * factors.specular, Color(1, 0.5F, 0.04F), 0.005));
  EXPECT_FALSE(material->texture(TextureSlot::BaseColor));
  EXPECT_FALSE(material->texture(TextureSlot::MetallicRoughness));
  EXPECT_TRUE(material->texture(TextureSlot::Normal));
}

TEST_F(GltfSpecularGlossiness, EachTextureKeepsItsSizeAndCoordinatesThroughASave) {
  const ImageData diffuse({1, 1}, 4, Bytes{10, 20, 30, 40});
  const ImageData specular({3, 1}, 4, Bytes{1, 2, 3, 0, 4, 5, 6, 100, 7, 8, 9, 255});
  setTexture(0, diffuse);
  setTexture(1, specular);
  file_.set("/textures/1/sampler", 0).set("/samplers/0/wrapS", 33071);
  setExtension(R"({"glossinessFactor": 0.8, "diffuseTexture": {"index": 0},
      "specularGlossinessTexture": {"index": 1, "texCoord": 1,
          "extensions": {"KHR_texture_transform": {"scale": [2, 3]}}}})");
  const Model model = file_.load();
  for (const Model& each : {model, loadGlb(glbOf(model.root)), loadAsStranger(glbOf(model.root))}) {
    const auto material = materialOf(each);
    EXPECT_EQ(material->factors().roughness, 1);
    EXPECT_EQ(material->texture(TextureSlot::BaseColor)->image()->data(), diffuse);
    EXPECT_EQ(material->texture(TextureSlot::BaseColor)->uvSet(), 0);
    EXPECT_EQ(material->texture(TextureSlot::SpecularColor)->image()->data(), specular);
    // 255 − 0.8 · alpha.
    EXPECT_EQ(material->texture(TextureSlot::MetallicRoughness)->image()->data(),
              ImageData({3, 1}, 1, Bytes{255, 175, 51}));
    for (const auto slot : {TextureSlot::SpecularColor, TextureSlot::MetallicRoughness}) {
      EXPECT_EQ(material->texture(slot)->uvSet(), 1);
      EXPECT_EQ(material->texture(slot)->transform().scale, Vec2f(2, 3));
      EXPECT_EQ(material->texture(slot)->sampler().wrapU, Wrap::Clamp);
    }
  }
}

TEST_F(GltfSpecularGlossiness, AnImageWithoutAlphaOrPixelsLeavesTheFactor) {
  setExtension(R"({"glossinessFactor": 0.25, "specularGlossinessTexture": {"index": 0}})");
  setTexture(0, {{1, 1}, 3, Bytes{1, 2, 3}});
  const Model opaque = file_.load();
  const Model broken = file_.set("/images/0/bufferView", 0).load();
  EXPECT_THAT(broken, warnsOnceWith("images[0]"));
  for (const Model& model : {opaque, broken}) {
    EXPECT_EQ(materialOf(model)->factors().roughness, 0.75F);
    EXPECT_FALSE(materialOf(model)->texture(TextureSlot::MetallicRoughness));
  }
}

TEST_F(GltfSpecularGlossiness, GivesAnUnlitMaterialItsColorOnlyIfTheCoreDoesNot) {
  setExtension(R"({"diffuseFactor": [1, 0, 0, 1]})");
  file_.set("/materials/0/extensions/KHR_materials_unlit", "{}");
  const auto color = [&] {
    const auto material = first<Shape>(file_.load())->material();
    return dynamic_cast<const UnlitMaterial&>(*material).color();
  };
  EXPECT_EQ(color(), Rgba(1, 0, 0, 1));
  file_.set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0, 1, 0, 1]");
  EXPECT_EQ(color(), Rgba(0, 1, 0, 1));
}

TEST_F(GltfSpecularGlossiness, NamesThePlaceOfAFault) {
  setExtension(R"({"specularFactor": 1})");
  EXPECT_THAT([&] { file_.load(); },
              throwsWith("KHR_materials_pbrSpecularGlossiness.specularFactor", "3 numbers"));
}

}  // namespace
}  // namespace coppice::test
