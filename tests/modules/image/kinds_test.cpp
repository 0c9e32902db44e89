// Whether images are colour or data, through the nodes.
#include "coppice/geometry/geometry.h"

#include "support/expect.h"
#include "support/grey_images.h"
#include "support/nodes.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;

ImageData mapInSlot(const char* input, const ImageData& image, TextureSlot slot) {
  return runNode<MaterialData>("Scene::Material", {{input, image}})
      .textures.at(static_cast<std::size_t>(slot))
      .image;
}

float heightOfGround(const ImageData& image) {
  return runNode<Geometry>("Terrain::MeshFromHeights", {{"image", image}, {"size", Vec3f(1)}})
      .surface.positions[0]
      .y;
}

TEST(ImageKinds, AllThatIsDerivedFromHeightsIsData) {
  const ImageData heights = greyImage({8, 8}, [](int x, int y) { return x * y / 64.0; });
  int images = 0;
  for (const char* type : {"Image::Distance", "Image::NormalMap", "Image::Occlusion",
                           "Terrain::Flow", "Terrain::Slope", "Terrain::Curvature",
                           "Terrain::HydraulicErosion", "Terrain::ThermalErosion"}) {
    for (const auto& [name, output] : runNode(type, {{"image", heights}}).outputs) {
      if (!output.is<ImageData>()) continue;
      EXPECT_EQ(output.as<ImageData>().kind(), ImageKind::Data) << type << " " << name;
      ++images;
    }
  }
  EXPECT_EQ(images, 15);
}

TEST(ImageKinds, AFieldsTypeDecidesUnlessTheKindIsChosen) {
  const auto kind = [](const char* type, const char* content) {
    return runNode<ImageData>("Image::FromField", {{"content", content}}, {{"type", type}}).kind();
  };
  EXPECT_EQ(kind("Maths::Float", "auto"), ImageKind::Data);
  EXPECT_EQ(kind("Maths::Vector", "auto"), ImageKind::Data);
  EXPECT_EQ(kind("Maths::Color", "auto"), ImageKind::Colors);
  EXPECT_EQ(kind("Maths::Vector", "color"), ImageKind::Colors);
  EXPECT_EQ(kind("Maths::Color", "data"), ImageKind::Data);
}

TEST(ImageKinds, BlurAndToBytesKeepTheKind) {
  for (const char* type : {"Image::Blur", "Image::ToBytes"}) {
    for (const ImageKind kind : {ImageKind::Unspecified, ImageKind::Colors, ImageKind::Data}) {
      for (const ImageData& image :
           {ImageData({1, 1}, 1, Array<float>{0.5F}), ImageData({1, 1}, 1, Array<std::uint8_t>{9}),
            ImageData({1, 1}, 1, Array<std::uint16_t>{9})}) {
        EXPECT_EQ(runNode<ImageData>(type, {{"image", image.as(kind)}}).kind(), kind) << type;
      }
    }
  }
}

TEST(ImageKinds, ABlurredFileSuitsEitherUse) {
  ImageData image({2, 1}, 1, Array<std::uint8_t>{0, 102});
  for (int times = 1; times <= 2; ++times) {
    image = runNode<ImageData>("Image::Blur", {{"image", image}, {"radius", 1}});
    EXPECT_NEAR(heightOfGround(image), 0.4 / 2, 2e-3);
    EXPECT_NEAR(mapInSlot("normalMap", image, TextureSlot::Normal).floats()[0], 0.4 / 2, 2e-3);
    EXPECT_NEAR(mapInSlot("roughnessMap", image, TextureSlot::MetallicRoughness).bytes()[1], 51, 1);
    const double linear = std::pow((0.4 + 0.055) / 1.055, 2.4);
    EXPECT_NEAR(mapInSlot("colorMap", image, TextureSlot::BaseColor).floats()[0], linear / 2, 2e-3);
  }
}

TEST(ImageKinds, RoundedDataStaysDataButMayStillTintAMaterial) {
  const ImageData half = ImageData({1, 1}, 1, Array<float>{0.5F}).as(ImageKind::Data);
  const auto bytes = runNode<ImageData>("Image::ToBytes", {{"image", half}});
  EXPECT_THAT(bytes.bytes(), ElementsAre(128));
  EXPECT_THAT(mapInSlot("colorMap", bytes, TextureSlot::BaseColor).bytes(), ElementsAre(188));
}

TEST(ImageKinds, SixteenBitsAreReadInFull) {
  const ImageData image({1, 1}, 2, Array<std::uint16_t>{30001, 1000});
  const double share = 30001 / 65535.0;
  EXPECT_NEAR(heightOfGround(image), share, 1e-7);
  const auto sampled = runNode("Image::Sample", {{"image", image}, {"uv", Vec3f(0.5F)}});
  EXPECT_NEAR(sampled.get<float>("value"), share, 1e-7);
  EXPECT_NEAR(sampled.get<Rgba>("color").r, std::pow((share + 0.055) / 1.055, 2.4), 1e-7);
  EXPECT_NEAR(sampled.get<Rgba>("color").a, 1000 / 65535.0, 1e-7);
  EXPECT_EQ(runNode<ImageData>("Image::ToBytes", {{"image", image}}),
            ImageData({1, 1}, 2, Array<std::uint8_t>{117, 4}));
}

}  // namespace
}  // namespace coppice::test
