// tests/oracles compares the decoders with Binomial's. These tests work out pixels by hand.

#include <algorithm>
#include <array>

#include <zstd.h>

#include "coppice/codecs/image_file.h"
#include "coppice/core/limits.h"

#include "support/expect.h"
#include "support/ktx_file.h"

namespace coppice::test {
namespace {

using Samples = std::vector<std::uint8_t>;

ImageData decodeKtx(const KtxFile& file) { return decodeImage(file.bytes(), "a.ktx2"); }

auto decodingKtx(const KtxFile& file) {
  return [file] { decodeKtx(file); };
}

Samples texelAt(const ImageData& image, int x, int y) {
  const std::uint8_t* first = &image.bytes()[(y * image.size().width + x) * image.channels()];
  return {first, first + image.channels()};
}

KtxFile withZstandard(KtxFile file) {
  Samples packed(ZSTD_compressBound(file.level.size()));
  packed.resize(
      ZSTD_compress(packed.data(), packed.size(), file.level.data(), file.level.size(), 3));
  file.level = packed;
  file.supercompression = 2;
  return file;
}

KtxFile uastcFile(std::uint32_t width, std::uint32_t height, std::vector<BitWriter> blocks,
                  std::uint8_t channelType = 3) {
  BitWriter level;
  for (BitWriter& block : blocks) {
    block.bytes.resize(16);
    level.append(block.bytes);
  }
  return {.vkFormat = 0,
          .width = width,
          .height = height,
          .colorModel = 166,
          .channelTypes = {channelType},
          .level = level.bytes};
}

BitWriter solidUastc(const Samples& color) { return BitWriter().put(0x17, 5).append(color); }

/// A table in which each of 2^`bits` symbols has a code of `bits` bits: its own number.
void putFlatTable(BitWriter& out, unsigned bits) {
  constexpr std::array order{17U, 18U, 19U, 20U, 0U, 8U,  7U, 9U,  6U, 10U,
                             5U,  11U, 4U,  12U, 3U, 13U, 2U, 14U, 1U};
  out.put(1U << bits, 14).put(order.size(), 5);
  for (const unsigned length : order) out.put(length == bits ? 1 : 0, 3);
  for (unsigned symbol = 0; symbol < 1U << bits; ++symbol) out.put(0, 1);
}

/// Each symbol with the bits of its flat table.
Samples flatCodes(std::initializer_list<std::pair<unsigned, unsigned>> symbols,
                  BitWriter out = {}) {
  for (const auto& [symbol, bits] : symbols) {
    for (unsigned bit = bits; bit-- > 0;) out.put(symbol >> bit, 1);
  }
  return out.bytes;
}

/// Of 8 × 8 pixels. Endpoint 0 is (16, 8, 31) with intensity 1, and endpoint 1 is (0, 16, 16) with
/// intensity 7. Selector 0 grows along each row, and selector 1 down each column. The history has
/// two places, so symbols 2 and 3 recall selectors, and 4 starts a run.
KtxFile etc1sFile(const Samples& colorSlice, const Samples& alphaSlice = {}) {
  BitWriter codes;
  for (const unsigned bits : {5, 5, 5, 3}) putFlatTable(codes, bits);
  const Samples endpoints = flatCodes(
      {{1, 3}, {0, 5}, {24, 5}, {15, 5}, {6, 3}, {16, 5}, {8, 5}, {17, 5}}, codes.put(0, 1));
  const Samples selectors = BitWriter().put(4, 3).put(0xE4E4E4E4, 32).put(0xFFAA5500, 32).bytes;
  BitWriter tables;
  for (const unsigned bits : {9, 2, 3, 6}) putFlatTable(tables, bits);
  tables.put(2, 13);

  BitWriter global;
  global.put(2, 16).put(2, 16).put(endpoints.size(), 32).put(selectors.size(), 32);
  global.put(tables.bytes.size(), 32).put(0, 32).put(0, 32).put(0, 32).put(colorSlice.size(), 32);
  global.put(colorSlice.size(), 32).put(alphaSlice.size(), 32);
  return {.vkFormat = 0,
          .width = 8,
          .height = 8,
          .supercompression = 1,
          .colorModel = 163,
          .channelTypes = alphaSlice.empty() ? Samples{0} : Samples{0, 15},
          .globalData = global.append(endpoints).append(selectors).append(tables.bytes).bytes,
          .level = BitWriter().append(colorSlice).append(alphaSlice).bytes};
}

/// Endpoints 0 and 1 by steps, then the one above and the one above and to the left. Selectors 1
/// and 0, then the history's second place, which holds 0, and 1 again.
Samples variedSlice() {
  return flatCodes({{0b10'01'11'11, 9}, {0, 2}, {1, 3}, {1, 2}, {0, 3}, {3, 3}, {1, 3}});
}

/// Endpoint 1 throughout, from the left or above. Selector 0, and then a run of three.
Samples evenSlice() { return flatCodes({{0b00'01'00'11, 9}, {1, 2}, {0, 3}, {4, 3}, {0, 6}}); }

TEST(Ktx, ReadsPlainBytesInEachLayout) {
  const auto texel = [](std::uint32_t format) {
    return texelAt(decodeKtx({.vkFormat = format, .level = {1, 2, 3, 4}}), 0, 0);
  };
  for (const std::uint32_t toSrgb : {0, 6}) {
    EXPECT_EQ(texel(9 + toSrgb), (Samples{1}));
    EXPECT_EQ(texel(16 + toSrgb), (Samples{1, 2, 0}));
    EXPECT_EQ(texel(23 + toSrgb), (Samples{1, 2, 3}));
    EXPECT_EQ(texel(30 + toSrgb), (Samples{3, 2, 1}));
    EXPECT_EQ(texel(37 + toSrgb), (Samples{1, 2, 3, 4}));
    EXPECT_EQ(texel(44 + toSrgb), (Samples{3, 2, 1, 4}));
  }
  EXPECT_EQ(decodeKtx(withZstandard({})), ImageData({1, 1}, 3, Samples{1, 2, 3}));
}

TEST(Ktx, IsDataIfItsTransferIsLinear) {
  EXPECT_EQ(decodeKtx({.transfer = 1}).kind(), ImageKind::Data);
  EXPECT_EQ(decodeKtx({.transfer = 2}).kind(), ImageKind::Unspecified);
}

TEST(Ktx, FollowsItsOrientationAndSwizzle) {
  const auto samples = [](const char* key, const char* value, std::uint32_t format = 9) {
    const std::uint32_t side = format == 9 ? 2 : 1;
    return decodeKtx({.vkFormat = format,
                      .width = side,
                      .height = side,
                      .metadata = {{"KTXs", "odd"}, {key, value}},
                      .level = {1, 2, 3, 4}})
        .bytes();
  };
  EXPECT_EQ(samples("KTXorientation", "rd"), (Samples{1, 2, 3, 4}));
  EXPECT_EQ(samples("KTXorientation", "ru"), (Samples{3, 4, 1, 2}));
  EXPECT_EQ(samples("KTXorientation", "ld"), (Samples{2, 1, 4, 3}));
  EXPECT_EQ(samples("KTXswizzle", "rrrg", 16), (Samples{1, 2}));
  EXPECT_EQ(samples("KTXswizzle", "a10r", 44), (Samples{4, 255, 0, 3}));
  EXPECT_THAT([&] { samples("KTXswizzle", "xyzw"); }, throwsWith("KTXswizzle"));
}

TEST(Ktx, DividesByPremultipliedAlphaInLinearLight) {
  KtxFile file{.vkFormat = 37, .transfer = 1, .flags = 1, .level = {10, 51, 99, 51}};
  EXPECT_EQ(decodeKtx(file).bytes(), (Samples{50, 255, 255, 51}));
  file.transfer = 2;
  EXPECT_NEAR(decodeKtx(file).bytes()[1], 255 * srgbFromLinear(5 * linearFromSrgb(0.2F)), 0.5);
}

TEST(Ktx, CropsUastcBlocksToTheImage) {
  std::vector<BitWriter> blocks(6);
  for (std::uint8_t index = 0; index < 6; ++index) blocks[index] = solidUastc({index, 2, 3, 4});
  const KtxFile file = uastcFile(9, 6, blocks);
  Samples expected;
  for (int at = 0; at < 9 * 6; ++at) {
    expected.insert(expected.end(), {static_cast<std::uint8_t>(at / 36 * 3 + at % 9 / 4), 2, 3, 4});
  }
  EXPECT_EQ(decodeKtx(file), ImageData({9, 6}, 4, expected));
  EXPECT_EQ(decodeKtx(withZstandard(file)), decodeKtx(file));
}

TEST(Ktx, GivesEachUastcLayoutItsChannels) {
  const auto texel = [](std::uint8_t type) {
    return decodeKtx(uastcFile(1, 1, {solidUastc({1, 2, 3, 4})}, type)).bytes();
  };
  EXPECT_EQ(texel(0), (Samples{1, 2, 3}));
  EXPECT_EQ(texel(4), (Samples{1}));
  EXPECT_EQ(texel(5), (Samples{1, 4, 0}));
  EXPECT_EQ(texel(6), (Samples{1, 2, 0}));
  EXPECT_THAT([&] { texel(7); }, throwsWith("channel type 7"));
}

TEST(Ktx, BlendsUastcEndpointsAsAstcDoes) {
  // Mode 15 has luminance and alpha. Each texel's weight is its number.
  BitWriter block;
  block.put(0x05, 7).put(0, 23).append(Samples{3, 250, 255, 17});
  for (unsigned texel = 0; texel < 16; ++texel) block.put(texel, texel == 0 ? 3 : 4);
  const ImageData image = decodeKtx(uastcFile(4, 4, {block}));
  constexpr std::array weights{0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64};
  for (int at = 0; at < 16; ++at) {
    const auto blend = [weight = weights[at]](int low, int high) {
      return static_cast<std::uint8_t>((257 * (low * (64 - weight) + high * weight) + 32) >> 14);
    };
    const std::uint8_t gray = blend(3, 250);
    EXPECT_EQ(texelAt(image, at % 4, at / 4), (Samples{gray, gray, gray, blend(255, 17)}));
  }
}

TEST(Ktx, PartitionsUastcBlocksAndUnpacksTheirTrits) {
  // In mode 3, partition 4 has the subsets 1, 1, 2 and 0 along each row. With every weight 0, they
  // show their low endpoints. Those have the bits 2 and their subset's number as a trit, which the
  // specification's table makes 69, 92 and 116.
  BitWriter block;
  block.put(0x03, 5).put(0, 15).put(4, 4);
  block.put(0, 8).put(3 + 9 + 27 + 81, 8).put(1 + 3 + 2 * (9 + 27 + 81), 8).put(2 * (1 + 3 + 9), 5);
  for (int value = 0; value < 18; ++value) block.put(2, 2);
  Samples expected;
  for (int at = 0; at < 16; ++at)
    expected.insert(expected.end(), 3, Samples{92, 92, 116, 69}[at % 4]);
  EXPECT_EQ(decodeKtx(uastcFile(4, 4, {block}, 0)).bytes(), expected);
}

TEST(Ktx, ShowsInvalidUastcBlocksAsMagenta) {
  const BitWriter reservedMode = BitWriter().put(0x45, 7);
  const BitWriter noSuchPartition = BitWriter().put(0x03, 5).put(0, 15).put(11, 4);
  for (const BitWriter& block : {reservedMode, noSuchPartition}) {
    EXPECT_EQ(decodeKtx(uastcFile(1, 1, {block})).bytes(), (Samples{255, 0, 255, 255}));
  }
}

TEST(Ktx, DecodesEtc1sFromItsCodebooks) {
  // The endpoints widen to (132, 66, 255) ± 5 or 17, and (0, 132, 132) ± 47 or 183.
  const ImageData image = decodeKtx(etc1sFile(variedSlice()));
  EXPECT_EQ(texelAt(image, 3, 0), (Samples{115, 49, 238}));
  EXPECT_EQ(texelAt(image, 0, 3), (Samples{149, 83, 255}));
  EXPECT_EQ(texelAt(image, 5, 0), (Samples{0, 85, 85}));
  EXPECT_EQ(texelAt(image, 7, 0), (Samples{183, 255, 255}));
  EXPECT_EQ(texelAt(image, 2, 4), (Samples{137, 71, 255}));
  EXPECT_EQ(texelAt(image, 7, 5), (Samples{127, 61, 250}));
}

TEST(Ktx, TakesAlphaOrGreenFromTheSecondEtc1sSlice) {
  KtxFile file = etc1sFile(variedSlice(), evenSlice());
  EXPECT_EQ(texelAt(decodeKtx(file), 2, 4), (Samples{137, 71, 255, 179}));
  EXPECT_EQ(texelAt(decodeKtx(file), 5, 0), (Samples{0, 85, 85, 85}));
  file.channelTypes = {3, 4};
  EXPECT_EQ(texelAt(decodeKtx(file), 2, 4), (Samples{137, 179, 0}));
  file.channelTypes = {3};
  EXPECT_EQ(texelAt(decodeKtx(file), 2, 4), (Samples{137}));
}

TEST(Ktx, RefusesEtc1sBlocksThatReferToNothing) {
  const auto decoding = [](const Samples& slice) { return decodingKtx(etc1sFile(slice)); };
  for (const unsigned neighbor : {0, 1, 2}) {
    EXPECT_THAT(decoding(flatCodes({{neighbor, 9}})), throwsWith("outside the image"));
  }
  EXPECT_THAT(decoding(flatCodes({{255, 9}, {1, 2}, {0, 3}, {3, 2}})), throwsWith("an endpoint"));
  EXPECT_THAT(decoding(flatCodes({{255, 9}, {0, 2}, {5, 3}})), throwsWith("a selector"));
}

TEST(Ktx, NamesWhatItCannotRead) {
  EXPECT_THAT(decodingKtx({.faces = 6}), throwsWith("a.ktx2", "cube map"));
  EXPECT_THAT(decodingKtx({.layers = 2}), throwsWith("array"));
  EXPECT_THAT(decodingKtx({.depth = 2}), throwsWith("3D"));
  EXPECT_THAT(decodingKtx({.layers = 2, .metadata = {{"KTXanimData", ""}}}), throwsWith("video"));
  EXPECT_THAT(decodingKtx({.vkFormat = 145}), throwsWith("BCn"));
  EXPECT_THAT(decodingKtx({.vkFormat = 97}), throwsWith("VkFormat 97"));
  EXPECT_THAT(decodingKtx({.vkFormat = 1'000'066'000, .colorModel = 167}), throwsWith("HDR UASTC"));
  EXPECT_THAT(decodingKtx({.supercompression = 3}), throwsWith("zlib"));
  EXPECT_THAT(decodingKtx({.supercompression = 1}), throwsWith("BasisLZ"));
}

TEST(Ktx, RefusesFilesThatAreCutShortOrClaimTooMuch) {
  const KtxFile uastc = uastcFile(4, 4, {solidUastc({1, 2, 3, 4})});
  for (KtxFile file : {KtxFile(), uastc, withZstandard(uastc), etc1sFile(variedSlice())}) {
    const Samples bytes = file.bytes();
    for (std::size_t length = 12; length < bytes.size(); ++length) {
      EXPECT_THAT([&] { decodeImage({bytes.data(), length}); }, throwsWith("truncated")) << length;
    }
    for (const std::uint32_t height : {12, 1 << 24}) {
      file.height = height;
      EXPECT_THAT(decodingKtx(file), throwsWith("truncated"));
    }
    setLimits({.imagePixels = 100});
    EXPECT_THAT(decodingKtx(file), throwsWith("x16777216", "imagePixels"));
    setLimits({});
  }
}

}  // namespace
}  // namespace coppice::test
