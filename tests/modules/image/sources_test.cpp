#include <limits>
#include <set>

#include "coppice/procgeo/domains.h"

#include "support/expect.h"
#include "support/grey_images.h"
#include "support/nodes.h"

#ifdef COPPICE_WITH_CODECS
#include "coppice/codecs/image_file.h"
#endif

namespace coppice::test {
namespace {

using proc::Field;

Field<Vec3f> pixelPlaces() { return proc::attributeField<Vec3f>("uv"); }

template <class T>
auto overPixels(const proc::Data& field, Size size) {
  return proc::evaluate(proc::PixelDomain(size), field.field<T>());
}

TEST(ImageFromField, HoldsTheFieldAtEachPixelsCenter) {
  const auto image = runNode<ImageData>("Image::FromField",
                                        {{"value", pixelPlaces()}, {"width", 4}, {"height", 2}},
                                        {{"type", "Maths::Vector"}});
  ASSERT_EQ(image.size(), (Size{4, 2}));
  EXPECT_EQ(image.channels(), 3);
  EXPECT_EQ(image.pixel(0, 0), Vec4f(0.125F, 0.25F, 0, 1));
  EXPECT_EQ(image.pixel(3, 1), Vec4f(0.875F, 0.75F, 0, 1));

  const Rgba color(0.1F, 2, 0.3F, 0.4F);
  EXPECT_EQ(runNode<ImageData>("Image::FromField", {{"value", color}}, {{"type", "Maths::Color"}})
                .pixel(200, 100),
            color);
}

TEST(ImageFromField, MakesNanZeroAndRefusesHugeSizes) {
  const auto nan =
      proc::mapField([](Vec3f) { return std::numeric_limits<float>::quiet_NaN(); }, pixelPlaces());
  EXPECT_EQ(sumOfSamples(runNode<ImageData>("Image::FromField", {{"value", nan}, {"width", 3}})),
            0);
  const auto huge = [] { runNode("Image::FromField", {{"width", 65536}, {"height", 65536}}); };
  EXPECT_THAT(huge, throwsWith("pixels"));
}

float sampledAt(const ImageData& image, float u, const char* wrap, const char* filter) {
  return runNode("Image::Sample",
                 {{"image", image}, {"uv", Vec3f(u, 0.5F, 0)}, {"wrap", wrap}, {"filter", filter}})
      .get<float>("value");
}

TEST(ImageSample, BlendsAndWrapsAsAsked) {
  const ImageData ramp = greyImage({4, 1}, [](int x, int) { return 10 * x; });
  EXPECT_FLOAT_EQ(sampledAt(ramp, 0.4375F, "clamp", "linear"), 12.5F);
  EXPECT_EQ(sampledAt(ramp, 0.4375F, "clamp", "nearest"), 10);
  EXPECT_EQ(sampledAt(ramp, 0, "repeat", "linear"), 15);
  EXPECT_EQ(sampledAt(ramp, 0, "clamp", "linear"), 0);
  EXPECT_EQ(sampledAt(ramp, -2.375F, "repeat", "nearest"), 20);
  EXPECT_EQ(sampledAt(ramp, 1, "clamp", "nearest"), 30);
  EXPECT_EQ(sampledAt(ramp, 1e30F, "clamp", "linear"), 30);
  EXPECT_EQ(sampledAt({}, 0.5F, "clamp", "linear"), 0);
}

TEST(ImageSample, GivesEachPixelBackAtItsOwnPlace) {
  const ImageData image = greyImage({32, 16}, [](int x, int y) { return x * x - y; });
  const auto values =
      overPixels<float>(runNode("Image::Sample", {{"image", image}})["value"], {32, 16});
  EXPECT_EQ(Array<float>(values), image.floats());
}

TEST(ImageSample, ReadsBytesAsColorOrAsData) {
  const ImageData image({1, 1}, 2, Array<std::uint8_t>{128, 51});
  const auto result = runNode("Image::Sample", {{"image", image}, {"uv", Vec3f(0.5F)}});
  EXPECT_TRUE(isNear(result.get<Rgba>("color"), Rgba(Vec3f(0.2158605F), 0.2F), 1e-6));
  EXPECT_TRUE(isNear(result.get<Vec3f>("vector"), Vec3f(128 / 255.0F), 1e-6));
}

TEST(ImageToBytes, EncodesColorsButNotDataOrAlpha) {
  const ImageData image({1, 1}, 4, Array<float>{0.2F, -1, 7, 0.2F});
  const auto bytes = [&](const char* content) {
    return runNode<ImageData>("Image::ToBytes", {{"image", image}, {"content", content}}).bytes();
  };
  EXPECT_THAT(bytes("color"), testing::ElementsAre(124, 0, 255, 51));
  EXPECT_THAT(bytes("data"), testing::ElementsAre(51, 0, 255, 51));
}

#ifdef COPPICE_WITH_CODECS
TEST(ImageLoad, ReadsColorsAsBytesAndDataAsFloats) {
  const ScratchFolder folder;
  const ImageData image({2, 1}, 3, Array<std::uint8_t>{1, 2, 3, 51, 102, 255});
  writeImage(folder / "two.png", image);
  const auto loaded = [&](const char* name, const char* content) {
    return runNode<ImageData>("Image::Load",
                              {{"file", proc::File{folder / name}}, {"content", content}});
  };
  EXPECT_FALSE(loaded("two.png", "color").isFloat());
  EXPECT_EQ(loaded("two.png", "color").pixel(1, 0), image.pixel(1, 0));
  EXPECT_TRUE(loaded("two.png", "data").isFloat());
  EXPECT_EQ(loaded("two.png", "data").pixel(1, 0), Vec4f(0.2F, 0.4F, 1, 1));
  EXPECT_THAT([&] { loaded("missing.png", "color"); }, throwsWith("missing.png"));
}
#endif

TEST(ImagePatterns, RepeatOverTheUnitSquare) {
  const auto moved = proc::mapField([](Vec3f uv) { return uv + Vec3f(-3, 2, 0); }, pixelPlaces());
  for (const char* type :
       {"Image::Bricks", "Image::Hexagons", "Image::Checker", "Image::Stripes"}) {
    const auto here = overPixels<float>(runNode(type)["mask"], {64, 64});
    EXPECT_EQ(here, overPixels<float>(runNode(type, {{"uv", moved}})["mask"], {64, 64})) << type;
    EXPECT_EQ(std::set(here.begin(), here.end()), (std::set{0.0F, 1.0F})) << type;
  }
}

TEST(ImagePatterns, CellsAreEqualAndKeepTheirRandomValueAcrossTheSeam) {
  for (const char* type : {"Image::Bricks", "Image::Hexagons"}) {
    const auto result = runNode(type, {{"columns", 3}, {"rows", 4}});
    const auto indices = overPixels<int>(result["index"], {96, 96});
    const auto randoms = overPixels<float>(result["random"], {96, 96});
    for (int cell = 0; cell < 12; ++cell) {
      EXPECT_NEAR(std::ranges::count(indices, cell), 96 * 96 / 12.0, 16) << type;
    }
    EXPECT_EQ(std::set(randoms.begin(), randoms.end()).size(), 12U) << type;
  }
}

TEST(ImagePatterns, BricksMeasureFromTheMortar) {
  const auto at = [](float u, float v) {
    return runNode("Image::Bricks",
                   {{"uv", Vec3f(u, v, 0)}, {"columns", 2}, {"rows", 4}, {"mortar", 0.04}});
  };
  EXPECT_NEAR(at(0.25F, 0.125F).get<float>("distance"), 0.125 - 0.02, 1e-6);
  EXPECT_NEAR(at(0.47F, 0.125F).get<float>("distance"), 0.03 - 0.02, 1e-6);
  EXPECT_EQ(at(0.25F, 0.375F).get<float>("mask"), 0);  // The second course has a joint here.
  EXPECT_TRUE(isNear(at(0, 0.375F).get<Vec3f>("local"), Vec3f(0.5F, 0.5F, 0), 1e-6));
}

TEST(ImagePatterns, JointsAndStripesCoverTheirShare) {
  const auto covered = [](const char* type, const proc::Inputs& inputs) {
    const auto mask = overPixels<float>(runNode(type, inputs)["mask"], {199, 211});
    return std::accumulate(mask.begin(), mask.end(), 0.0) / mask.size();
  };
  // A hexagon a seventh wide loses 7% of that to the joints.
  EXPECT_NEAR(covered("Image::Hexagons", {{"mortar", 0.01}}), 0.93 * 0.93, 0.01);
  EXPECT_NEAR(covered("Image::Stripes", {{"columns", 3}, {"rows", -2}, {"width", 0.3}}), 0.3, 0.01);
}

}  // namespace
}  // namespace coppice::test
