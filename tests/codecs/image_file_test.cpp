#include "coppice/codecs/image_file.h"

#include <cstdio>
#include <cstdlib>
#include <numeric>

#include <jpeglib.h>
#include <png.h>
#include <stb_image_write.h>
#include <webp/encode.h>

#include "coppice/core/file.h"
#include "coppice/core/limits.h"

#include "core/text/text.h"
#include "support/expect.h"

namespace coppice {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Words = std::vector<std::uint16_t>;
using test::isNear;
using test::throwsWith;
using testing::ElementsAre;

constexpr Size rampSize{19, 11};

/// Smooth, and different in each direction and channel.
ImageData ramp(int channels) {
  Bytes samples;
  for (int y = 0; y < rampSize.height; ++y) {
    for (int x = 0; x < rampSize.width; ++x) {
      for (int channel = 0; channel < channels; ++channel) {
        samples.push_back(static_cast<std::uint8_t>(10 + 3 * x + 5 * y + 40 * channel));
      }
    }
  }
  return {rampSize, channels, samples};
}

double largestError(const ImageData& actual, const ImageData& expected) {
  EXPECT_EQ(actual.size(), expected.size());
  double largest = 0;
  for (int y = 0; y < expected.size().height; ++y) {
    for (int x = 0; x < expected.size().width; ++x) {
      largest =
          std::max(largest, test::largestDifference(actual.pixel(x, y), expected.pixel(x, y)));
    }
  }
  return largest;
}

void appendTo(void* file, void* data, int length) {
  std::copy_n(static_cast<std::uint8_t*>(data), length,
              std::back_inserter(*static_cast<Bytes*>(file)));
}

template <class Write>
Bytes writtenByStb(const ImageData& image, Write write) {
  Bytes file;
  write(appendTo, &file, image.size().width, image.size().height, image.channels(),
        image.bytes().data());
  return file;
}

/// A palette has red at index 0, transparent, and blue at index 1.
Bytes pngFile(Size size, int depth, int colorType, int interlace, Bytes rows) {
  Bytes file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto write = [](png_structp self, png_bytep data, std::size_t length) {
    appendTo(png_get_io_ptr(self), data, static_cast<int>(length));
  };
  png_set_write_fn(png, &file, write, nullptr);
  png_set_IHDR(png, info, size.width, size.height, depth, colorType, interlace, 0, 0);
  if (colorType == PNG_COLOR_TYPE_PALETTE) {
    const std::array<png_color, 2> palette{{{255, 0, 0}, {0, 0, 255}}};
    const png_byte transparent = 0;
    png_set_PLTE(png, info, palette.data(), 2);
    png_set_tRNS(png, info, &transparent, 1, nullptr);
  }
  std::vector<png_bytep> starts(size.height);
  for (int y = 0; y < size.height; ++y) starts[y] = &rows[y * rows.size() / size.height];
  png_set_rows(png, info, starts.data());
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

Bytes samplesOf(const ImageData& image) { return {image.bytes().begin(), image.bytes().end()}; }

Bytes jpegFile(const ImageData& image, J_COLOR_SPACE given, J_COLOR_SPACE stored,
               bool progressive) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* data = nullptr;
  unsigned long length = 0;
  jpeg_mem_dest(&jpeg, &data, &length);
  jpeg.image_width = image.size().width;
  jpeg.image_height = image.size().height;
  jpeg.input_components = image.channels();
  jpeg.in_color_space = given;
  jpeg_set_defaults(&jpeg);
  jpeg_set_colorspace(&jpeg, stored);
  jpeg_set_quality(&jpeg, 100, TRUE);
  if (progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  Bytes samples = samplesOf(image);
  while (jpeg.next_scanline < jpeg.image_height) {
    JSAMPROW row = &samples[jpeg.next_scanline * samples.size() / jpeg.image_height];
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  const std::unique_ptr<unsigned char, void (*)(void*)> owner(data, std::free);
  return {data, data + length};
}

Bytes webpFile(const ImageData& image) {
  std::uint8_t* data = nullptr;
  const auto encode = image.channels() == 4 ? WebPEncodeLosslessRGBA : WebPEncodeLosslessRGB;
  const std::size_t length = encode(image.bytes().data(), image.size().width, image.size().height,
                                    image.size().width * image.channels(), &data);
  Bytes file(data, data + length);
  WebPFree(data);
  return file;
}

Bytes writtenAs(const char* name, const ImageData& image) {
  const test::ScratchFolder folder;
  writeImage(folder / name, image);
  return readFile(folder / name);
}

std::vector<Bytes> oneFileOfEachKind() {
  return {encodePng(ramp(3)),
          jpegFile(ramp(3), JCS_RGB, JCS_YCbCr, false),
          jpegFile(ramp(3), JCS_RGB, JCS_YCbCr, true),
          webpFile(ramp(3)),
          writtenByStb(ramp(3), stbi_write_tga_to_func),
          writtenByStb(ramp(4), stbi_write_bmp_to_func),
          writtenAs("a.hdr", ramp(3)),
          writtenAs("a.exr", ramp(3))};
}

TEST(ImageFile, KeepsEverySampleOfAPng) {
  for (int channels = 1; channels <= 4; ++channels) {
    EXPECT_EQ(decodeImage(encodePng(ramp(channels))), ramp(channels));
  }
}

TEST(ImageFile, ReadsPaletteDeepAndInterlacedPngs) {
  EXPECT_EQ(decodeImage(pngFile({2, 1}, 1, PNG_COLOR_TYPE_PALETTE, 0, {0b0100'0000})),
            ImageData({2, 1}, 4, Bytes{255, 0, 0, 0, 0, 0, 255, 255}));
  EXPECT_EQ(decodeImage(pngFile({2, 1}, 16, PNG_COLOR_TYPE_GRAY, 0, {0x40, 0x40, 0xFF, 0xFF})),
            ImageData({2, 1}, 1, Words{0x4040, 0xFFFF}));
  EXPECT_EQ(decodeImage(pngFile({2, 1}, 2, PNG_COLOR_TYPE_GRAY, 0, {0b0111'0000})),
            ImageData({2, 1}, 1, Bytes{85, 255}));
  EXPECT_EQ(decodeImage(
                pngFile(rampSize, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_ADAM7, samplesOf(ramp(3)))),
            ramp(3));
}

TEST(ImageFile, KeepsSixteenBitsOnRequest) {
  for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
    const Bytes file = pngFile({3, 1}, 16, PNG_COLOR_TYPE_GRAY, interlace, {0, 1, 1, 2, 255, 255});
    EXPECT_EQ(decodeImage(file, {}, {.fullPrecision = true}),
              ImageData({3, 1}, 1, Array<float>{1.0F / 65535, 258.0F / 65535, 1.0F}));
  }
  EXPECT_EQ(decodeImage(encodePng(ramp(3)), {}, {.fullPrecision = true}), ramp(3));
}

TEST(ImageFile, KeepsSixteenBitsBesideTheirBytes) {
  const Bytes file = pngFile({3, 1}, 16, PNG_COLOR_TYPE_GRAY, 0, {0, 128, 0, 129, 0x12, 0x34});
  const ImageData image = decodeImage(file);
  EXPECT_THAT(image.words(), ElementsAre(128, 129, 0x1234));
  EXPECT_THAT(image.bytes(), ElementsAre(0, 1, 18));  // Divided by 257.
  EXPECT_EQ(image.kind(), ImageKind::Data);
  EXPECT_EQ(image.pixel(2, 0).r, 0x1234 / 65535.0F);
  EXPECT_EQ(decodeImage(file, {}, {.roundToBytes = true}), ImageData({3, 1}, 1, Bytes{0, 1, 18}));
  EXPECT_EQ(decodeImage(encodePng(image)), image);
}

TEST(ImageFile, EveryWordSurvivesFloats) {
  Words all(65536);
  std::iota(all.begin(), all.end(), 0);
  const ImageData heights({256, 256}, 1, all);
  const ImageData floats = decodeImage(encodePng(heights), {}, {.fullPrecision = true});
  EXPECT_EQ(decodeImage(encodePng(floats)), heights);
  EXPECT_EQ(decodeImage(encodePng(decodeImage(writtenAs("a.exr", heights)))), heights);
}

TEST(ImageFile, WritesDataWithoutACurve) {
  const ImageData floats({1, 1}, 3, std::vector<float>{0.25F, 0.5F, 1});
  const ImageData data = floats.as(ImageKind::Data);
  EXPECT_THAT(decodeImage(encodePng(data)).words(), ElementsAre(16384, 32768, 65535));
  EXPECT_EQ(decodeImage(encodePng(data, {.bits = 8})), ImageData({1, 1}, 3, Bytes{64, 128, 255}));
  EXPECT_TRUE(isNear(decodeImage(writtenAs("a.jpg", data)).pixel(0, 0), data.pixel(0, 0), 0.01));
  EXPECT_NEAR(decodeImage(encodePng(floats, {.bits = 16})).words()[1], 0.735357 * 65535, 0.6);

  const ImageData bytes = ImageData({1, 1}, 1, Bytes{51}).as(ImageKind::Data);
  EXPECT_THAT(decodeImage(encodePng(bytes, {.bits = 16})).words(), ElementsAre(51 * 257));
  EXPECT_THAT(decodeImage(writtenAs("a.exr", bytes)).floats(), ElementsAre(0.2F));
  EXPECT_NEAR(decodeImage(writtenAs("a.hdr", bytes)).pixel(0, 0).g, 0.2, 0.002);
}

TEST(ImageFile, DataIsStillDataWhenReadBack) {
  for (int channels = 1; channels <= 4; ++channels) {
    for (const char* name : {"a.png", "a.jpg", "a.hdr", "a.exr"}) {
      const ImageData plain = ramp(channels);
      EXPECT_EQ(decodeImage(writtenAs(name, plain.as(ImageKind::Data))).kind(), ImageKind::Data)
          << name;
      EXPECT_EQ(decodeImage(writtenAs(name, plain)).kind(), ImageKind::Unspecified) << name;
    }
  }
}

TEST(ImageFile, GreyOfSixteenBitsIsDataOnlyIfItWas) {
  const ImageData half({1, 1}, 1, std::vector<float>{0.5F});
  for (const ImageKind kind : {ImageKind::Unspecified, ImageKind::Colors, ImageKind::Data}) {
    const ImageData read = decodeImage(encodePng(half.as(kind), {.bits = 16}));
    EXPECT_EQ(read.kind(), kind);
    EXPECT_NEAR(decodeImage(writtenAs("a.exr", read)).floats()[0], 0.5, 1e-4);
  }
}

TEST(ImageFile, UnspecifiedBytesSuitEitherUseAfterFilesOfFloats) {
  for (const auto& [name, error] : {std::pair("a.exr", 1e-5), std::pair("a.hdr", 2e-3)}) {
    ImageData image({1, 1}, 1, Bytes{128});
    for (int trip = 0; trip < 2; ++trip) {
      image = decodeImage(writtenAs(name, image));
      EXPECT_NEAR(image.as(ImageKind::Colors).floats()[0], 0.215861, error) << name;
      EXPECT_NEAR(image.as(ImageKind::Data).floats()[0], 128 / 255.0, error) << name;
    }
  }
  // These took no curve, so there is none to undo.
  const ImageData floats({1, 1}, 1, std::vector<float>{0.5F});
  const ImageData rounded =
      ImageData({1, 1}, 1, Bytes{188})
          .withAlternative(ImageData({1, 1}, 1, Bytes{128}).as(ImageKind::Data));
  for (const ImageData& image : {floats, rounded}) {
    const ImageData read = decodeImage(writtenAs("a.exr", image));
    EXPECT_EQ(read.kind(), ImageKind::Unspecified);
    EXPECT_NEAR(read.as(ImageKind::Data).floats()[0], 0.5, 0.004);
  }
}

TEST(ImageFile, WarnsOfClampedDataAndRefusesImpossibleBits) {
  const test::ScratchFolder folder;
  const ImageData plain({2, 1}, 1, std::vector<float>{-2, 1e5F});
  const ImageData light = plain.as(ImageKind::Colors);
  const ImageData meters = plain.as(ImageKind::Data);
  for (const char* name : {"a.png", "a.jpg", "a.hdr"}) {
    EXPECT_THAT(writeImage(folder / name, meters).at(0).message(),
                testing::AllOf(testing::HasSubstr(name), testing::HasSubstr("-2 to 100000")));
    EXPECT_TRUE(writeImage(folder / name, light).empty());
    EXPECT_EQ(writeImage(folder / name, plain).size(), 1U);
    EXPECT_THAT([&] { writeImage(folder / name, meters, {.bits = 32}); }, throwsWith(name, "32"));
  }
  EXPECT_TRUE(writeImage(folder / "a.exr", meters).empty());
  EXPECT_EQ(writeImage(folder / "a.exr", meters, {.bits = 16}).size(), 1U);
  EXPECT_THAT(readImage(folder / "a.exr").floats(), ElementsAre(-2, 65504));
}

TEST(ImageFile, ReadsGreyAndProgressiveJpegs) {
  EXPECT_LT(largestError(decodeImage(jpegFile(ramp(3), JCS_RGB, JCS_YCbCr, true)), ramp(3)), 0.02);
  const ImageData grey = decodeImage(jpegFile(ramp(1), JCS_GRAYSCALE, JCS_GRAYSCALE, false));
  EXPECT_EQ(grey.channels(), 1);
  EXPECT_LT(largestError(grey, ramp(1)), 0.02);
}

TEST(ImageFile, TurnsCmykJpegsIntoRgb) {
  const ImageData inks({1, 1}, 4, Bytes{255, 102, 0, 204});  // Inverted, as Adobe stores them.
  for (const J_COLOR_SPACE stored : {JCS_CMYK, JCS_YCCK}) {
    EXPECT_TRUE(isNear(decodeImage(jpegFile(inks, JCS_CMYK, stored, false)).pixel(0, 0),
                       {0.8F, 0.32F, 0, 1}, 0.02));
  }
}

TEST(ImageFile, ReadsWebpTgaAndBmp) {
  for (const int channels : {3, 4}) {
    EXPECT_EQ(decodeImage(webpFile(ramp(channels))), ramp(channels));
    EXPECT_EQ(decodeImage(writtenByStb(ramp(channels), stbi_write_tga_to_func)), ramp(channels));
    EXPECT_EQ(decodeImage(writtenByStb(ramp(channels), stbi_write_bmp_to_func)), ramp(channels));
  }
  const ImageData dot({1, 1}, 3, Bytes{1, 2, 3});
  EXPECT_EQ(decodeImage(writtenByStb(dot, stbi_write_tga_to_func)), dot);
}

TEST(ImageFile, WritesByExtensionAndReadsByContent) {
  const test::ScratchFolder folder;
  writeImage(folder / "a.JPG", ramp(4));
  EXPECT_EQ(readFile(folder / "a.JPG")[0], 0xFF);
  std::filesystem::rename(folder / "a.JPG", folder / "a.png");
  EXPECT_LT(largestError(readImage(folder / "a.png"), ramp(3)), 0.03);
  EXPECT_THAT([&] { writeImage(folder / "a.gif", ramp(3)); }, throwsWith("a.gif", ".png"));
  EXPECT_THROW(encodePng({}), UsageError);
}

TEST(ImageFile, ConvertsBetweenLinearFloatsAndSrgbBytes) {
  const ImageData light({1, 1}, 4, std::vector<float>{0.5F, 4, -1, 0.5F});
  EXPECT_EQ(decodeImage(encodePng(light)), ImageData({1, 1}, 4, Bytes{188, 255, 0, 128}));
  EXPECT_EQ(decodeImage(writtenAs("a.hdr", light)),
            ImageData({1, 1}, 3, std::vector<float>{0.5F, 4, 0}));
  const ImageData grey({1, 1}, 1, Bytes{188});
  EXPECT_NEAR(decodeImage(writtenAs("a.hdr", grey)).pixel(0, 0).g, 0.5, 0.01);
}

TEST(ImageFile, RefusesEveryTruncationInSilence) {
  testing::internal::CaptureStderr();
  for (const Bytes& file : oneFileOfEachKind()) {
    EXPECT_EQ(decodeImage(file).size(), rampSize);
    for (auto end = file.begin(); end != file.end(); ++end) {
      EXPECT_THAT([&] { decodeImage(Bytes(file.begin(), end), "cut.img"); }, throwsWith("cut.img"))
          << end - file.begin() << " of " << file.size();
    }
    EXPECT_THAT([&] { decodeImage(std::span(file).first(file.size() - 8)); },
                throwsWith("truncated"));
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(ImageFile, KeepsToTheLimitOnPixels) {
  const auto files = oneFileOfEachKind();
  setLimits({.imagePixels = 19 * 11 - 1});
  for (const Bytes& file : files) {
    EXPECT_THAT([&] { decodeImage(file); }, throwsWith("19x11", "imagePixels"));
  }
  setLimits({});
}

TEST(ImageFile, SaysWhatAnotherFileIs) {
  const auto decoding = [](std::string_view text) {
    return [text] { decodeImage(detail::asBytes(text), "a.png"); };
  };
  EXPECT_THAT(decoding(""), throwsWith("a.png", "empty"));
  EXPECT_THAT(decoding("\n<!DOCTYPE html><html>"), throwsWith("web page"));
  EXPECT_THAT(decoding("version https://git-lfs.github.com/spec/v1\n"), throwsWith("LFS"));
  EXPECT_THAT(decoding("8BPS"), throwsWith("Photoshop"));
  EXPECT_THAT(decoding("some words"), throwsWith("is not a PNG"));
}

}  // namespace
}  // namespace coppice
