#include <fmt/core.h>
#include <webp/encode.h>

#include "coppice/codecs/image_file.h"
#include "coppice/core/parallel.h"

#include "io/loading.h"

namespace coppice::test {
namespace {

ImageData dotOf(int red) { return {{1, 1}, 3, Bytes{static_cast<std::uint8_t>(red), 100, 30}}; }

std::string embeddedDot(int red) {
  return fmt::format(R"({{"uri": "data:image/png;base64,{}"}})", base64(encodePng(dotOf(red))));
}

template <class T = Material>
std::shared_ptr<T> firstMaterial(const Model& model) {
  return std::dynamic_pointer_cast<T>(first<Shape>(model)->material());
}

std::shared_ptr<Texture> baseTexture(const Model& model) {
  return firstMaterial(model)->texture(TextureSlot::BaseColor);
}

TEST(GltfMaterial, IsWhiteAndSingleSidedByDefault) {
  const auto material = firstMaterial<PbrMaterial>(GltfFile().load());
  ASSERT_TRUE(material);
  EXPECT_EQ(material->factors(), (PbrFactors{.baseColor = Rgba(1), .metallic = 1, .roughness = 1}));
  EXPECT_EQ(material->sidedness(), Sidedness::Front);
}

TEST(GltfMaterial, ReadsEveryFactorAndTexture) {
  GltfFile file;
  file.setImage(embeddedDot(200)).set("/materials/0", R"({
      "name": "paint", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
      "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 0, 0.75], "metallicFactor": 0.125,
          "roughnessFactor": 0.375, "baseColorTexture": {"index": 0},
          "metallicRoughnessTexture": {"index": 1}},
      "normalTexture": {"index": 2, "scale": 2}, "occlusionTexture": {"index": 3, "strength": 0.5},
      "emissiveTexture": {"index": 4}, "emissiveFactor": [1, 0.5, 0],
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})");
  for (int index = 0; index < 5; ++index) {
    file.set(fmt::format("/images/{}", index), embeddedDot(index));
    file.set(fmt::format("/textures/{}/source", index), index);
  }
  const auto material = firstMaterial<PbrMaterial>(file.load());
  ASSERT_TRUE(material);
  EXPECT_EQ(material->factors(),
            (PbrFactors{{0.5F, 1, 0, 0.75F}, 0.125F, 0.375F, {4, 2, 0}, 2, 0.5F}));
  EXPECT_EQ(material->name(), "paint");
  EXPECT_EQ(material->alphaMode(), AlphaMode::Mask);
  EXPECT_EQ(material->alphaCutoff(), 0.25F);
  EXPECT_EQ(material->sidedness(), Sidedness::Both);
  for (int slot = 0; slot < 5; ++slot) {
    EXPECT_EQ(material->texture(static_cast<TextureSlot>(slot))->image()->data(), dotOf(slot));
  }
}

TEST(GltfMaterial, ReadsUnlit) {
  GltfFile file;
  file.setImage(embeddedDot(200)).set("/materials/0/extensions/KHR_materials_unlit", "{}");
  file.set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0, 1, 0, 1]");
  const Model model = file.load();
  ASSERT_TRUE(firstMaterial<UnlitMaterial>(model));
  EXPECT_EQ(firstMaterial<UnlitMaterial>(model)->color(), Rgba(0, 1, 0, 1));
  EXPECT_EQ(baseTexture(model)->image()->data(), dotOf(200));
}

TEST(GltfMaterial, ReadsSamplersAndTextureTransforms) {
  GltfFile file;
  file.setImage(embeddedDot(200)).set("/textures/0/sampler", 0);
  file.set("/samplers/0",
           R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9985})");
  file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
           R"({"offset": [1, 2], "rotation": 0.5, "scale": [3, 4], "texCoord": 1})");
  file.set("/materials/0/emissiveTexture/index", 0);
  const Model model = file.load();
  const auto base = baseTexture(model);
  EXPECT_EQ(base->sampler(), (Sampler{Wrap::Clamp, Wrap::Mirror, Filter::Nearest, Filter::Linear,
                                      MipFilter::Nearest}));
  EXPECT_EQ(base->transform(), (UvTransform{{1, 2}, 0.5F, {3, 4}}));
  EXPECT_EQ(base->uvSet(), 1);
  const auto emissive = firstMaterial(model)->texture(TextureSlot::Emissive);
  EXPECT_EQ(emissive->transform(), UvTransform());
  EXPECT_EQ(emissive->image(), base->image());
}

TEST(GltfMaterial, MovesLaterTextureCoordinatesToAFreeSet) {
  GltfFile file;
  file.setImage(embeddedDot(200));
  for (int set = 0; set < 4; ++set) {
    file.set(fmt::format("@/attributes/TEXCOORD_{}", set),
             file.addAccessor("VEC2", std::vector(6, static_cast<float>(set))));
  }
  file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", 3);
  file.set("/materials/0/emissiveTexture", R"({"index": 0})");
  file.set("/materials/0/occlusionTexture", R"({"index": 0, "texCoord": 2})");
  const Model model = file.load();
  EXPECT_EQ(baseTexture(model)->uvSet(), 1);
  EXPECT_EQ(firstMesh(model).uv1, std::vector(3, Vec2f(3)));
  EXPECT_EQ(firstMaterial(model)->texture(TextureSlot::Emissive)->uvSet(), 0);
  EXPECT_EQ(firstMesh(model).uv0, std::vector(3, Vec2f(0)));
  EXPECT_THAT(model, warnsOnceWith("materials[0].occlusionTexture", "two sets"));
}

TEST(GltfMaterial, PrefersWebpAndDecodesOnlyWhatItUses) {
  std::uint8_t* data = nullptr;
  const std::size_t length = WebPEncodeLosslessRGB(dotOf(7).bytes().data(), 1, 1, 3, &data);
  GltfFile file;
  file.setImage(R"({"uri": "absent.png"})")
      .set("/images/1/bufferView", file.addView({data, data + length}));
  WebPFree(data);
  file.set("/extensionsRequired", R"(["EXT_texture_webp"])");
  const Model model = file.set("/textures/0/extensions/EXT_texture_webp/source", 1).load();
  EXPECT_EQ(baseTexture(model)->image()->data(), dotOf(7));
  EXPECT_THAT(model, hasNoWarnings());
}

TEST(GltfMaterial, SurvivesAnImageThatCannotBeHad) {
  const auto with = [](std::string_view image) { return GltfFile().setImage(image).load(); };
  EXPECT_THAT(with(R"({"uri": "absent.png"})"), warnsOnceWith("images[0].uri", "absent.png"));
  EXPECT_THAT(with(R"({"bufferView": 0})"), warnsOnceWith("images[0]", "is not a PNG"));
  EXPECT_THAT(with(R"({"uri": "data:;base64,*"})"), warnsOnceWith("images[0]", "base64"));
  EXPECT_THAT(with("{}"), warnsOnceWith("images[0]", "neither"));
  EXPECT_TRUE(baseTexture(with("{}"))->image()->data().empty());
  EXPECT_THAT(GltfFile().setImage("{}").remove("/textures/0/source").load(),
              warnsOnceWith("textures[0]", "no image"));
}

TEST(GltfThreads, LoadSideBySide) {
  GltfFile file;
  file.setImage(embeddedDot(1)).set("/images/1", embeddedDot(2)).set("/textures/1/source", 1);
  const Bytes glb = file.set("/materials/0/normalTexture/index", 1).glb();
  parallelFor(16, 1, [&](std::size_t /*begin*/, std::size_t /*end*/) {
    const Model model = loadFromMemory(glb, "test.glb");
    EXPECT_EQ(baseTexture(model)->image()->data(), dotOf(1));
    EXPECT_EQ(firstMaterial(model)->texture(TextureSlot::Normal)->image()->data(), dotOf(2));
  });
}

}  // namespace
}  // namespace coppice::test
