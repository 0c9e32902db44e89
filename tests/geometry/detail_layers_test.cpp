#include "coppice/geometry/detail_layers.h"

#include "coppice/core/error.h"

#include "support/expect.h"

namespace coppice::test {
namespace {

ImageData rowOf(int channels, Array<float> samples) {
  const Size size{static_cast<int>(samples.size()) / channels, 1};
  return {size, channels, std::move(samples)};
}

template <class Data>
auto& mapOf(Data& material, TextureSlot slot) {
  return material.textures.at(static_cast<std::size_t>(slot));
}

Color colorOfTexel(const MaterialData& material, int x) {
  const Vec4f texel = mapOf(material, TextureSlot::BaseColor).image.pixel(x, 0);
  return Color(linearFromSrgb(texel.r), linearFromSrgb(texel.g), linearFromSrgb(texel.b)) *
         Color(material.factors.baseColor);
}

/// Red on the left, and blue and glossy on the right.
MaterialData redAndBlue(const MaterialData& below = {}) {
  return withDetailLayer(
      withDetailLayer(below, {.color = rowOf(3, {1, 0, 0})}),
      {.color = rowOf(3, {0, 0, 1}), .roughness = 0.4F, .coverage = rowOf(1, {0, 1})});
}

TEST(DetailLayerData, EachCoversThoseBelowUntilThereAreFour) {
  const ImageData grey = rowOf(1, {0.5});
  MaterialData material = withDetailLayer({}, {.color = grey});
  EXPECT_TRUE(mapOf(material, TextureSlot::DetailWeights).image.empty());
  for (const float cover : {0.2F, 0.5F, 0.6F}) {
    material = withDetailLayer(material, {.normal = grey, .coverage = rowOf(1, {cover})});
  }
  EXPECT_TRUE(isNear(mapOf(material, TextureSlot::DetailWeights).image.pixel(0, 0),
                     Vec4f(0.16, 0.04, 0.2, 0.6), 1.0 / 255));
  EXPECT_THROW(withDetailLayer(material, {.color = grey}), UsageError);
  EXPECT_THROW(withDetailLayer({}, {.coverage = grey}), UsageError);
}

TEST(DetailLayerData, AHeightMapGoesIntoAlpha) {
  const MaterialData material =
      withDetailLayer({}, {.color = rowOf(3, {1, 0, 1}), .height = rowOf(1, {0, 0.2})});
  EXPECT_THAT(mapOf(material, TextureSlot::Detail1Color).image.bytes(),
              testing::ElementsAre(255, 0, 255, 0, 255, 0, 255, 51));
}

TEST(DetailStandIn, OneLayerBecomesFactors) {
  const ImageData blackAndWhite({2, 1}, 1, Array<std::uint8_t>{0, 255});
  const MaterialData layered = withDetailLayer({}, {.color = blackAndWhite, .roughness = 0.5F});
  EXPECT_EQ(withDetailBaked(layered),
            MaterialData{.factors = dielectricPbrFactors({0.5, 0.5, 0.5, 1}, 0.4F)});
  EXPECT_EQ(withDetailBaked({}), MaterialData());
}

TEST(DetailStandIn, WeightsBecomeMapsThatMultiplyTheMaterialsOwn) {
  MaterialData below;
  mapOf(below, TextureSlot::BaseColor).image = rowOf(4, {0.5, 1, 0.25, 0.2});
  const MaterialData baked = withDetailBaked(redAndBlue(below));
  EXPECT_FALSE(hasDetail(baked));
  EXPECT_TRUE(isNear(colorOfTexel(baked, 0), Color(0.5, 0, 0), 0.005));
  EXPECT_TRUE(isNear(colorOfTexel(baked, 1), Color(0, 0, 0.25), 0.005));
  EXPECT_FLOAT_EQ(mapOf(baked, TextureSlot::BaseColor).image.pixel(1, 0).a, 0.2F);
  EXPECT_THAT(mapOf(baked, TextureSlot::MetallicRoughness).image.bytes(),
              testing::ElementsAre(255, 255, 255, 255, 255, 102, 255, 255));
}

TEST(DetailStandIn, ItBlendsByHeightAsPicturesDo) {
  MaterialData material;
  material.factors.detailBlend = 0.5F;
  mapOf(material, TextureSlot::Detail1Color).image = rowOf(4, {1, 0, 0, 0.25});
  mapOf(material, TextureSlot::Detail4Color).image = rowOf(3, {0, 0, 1});
  mapOf(material, TextureSlot::DetailWeights).image = rowOf(3, {0.6, 0.9, 0});
  EXPECT_TRUE(isNear(colorOfTexel(withDetailBaked(material), 0), Color(1, 0, 5) / 6.0F, 0.005));
}

TEST(DetailStandIn, ATiledMapGivesWayUnlessItCutsTheSurfaceOut) {
  MaterialData below;
  const TextureData tiled{.image = rowOf(1, {0.2, 0.6}), .transform = {.scale = Vec2f(9)}};
  mapOf(below, TextureSlot::BaseColor) = tiled;
  const MaterialData opaque = withDetailBaked(redAndBlue(below));
  EXPECT_EQ(mapOf(opaque, TextureSlot::BaseColor).transform, UvTransform());
  EXPECT_TRUE(isNear(colorOfTexel(opaque, 1), Color(0, 0, 0.4), 0.005));

  below.alphaMode = AlphaMode::Mask;
  const MaterialData masked = withDetailBaked(redAndBlue(below));
  EXPECT_EQ(mapOf(masked, TextureSlot::BaseColor), tiled);
  EXPECT_TRUE(isNear(masked.factors.baseColor, Rgba(0.5, 0, 0.5, 1), 0.005));
}

}  // namespace
}  // namespace coppice::test
