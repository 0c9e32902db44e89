// KTX 2.0, "BasisLZ Global Data" and "BasisLZ/ETC1S Bitstream Specification". Each block names an
// endpoint, which gives it four colors, and a selector, which picks one of them for each texel.

#include "codecs/ktx/etc1s.h"

#include <algorithm>
#include <array>
#include <vector>

#include "codecs/ktx/astc.h"
#include "codecs/ktx/blocks.h"
#include "codecs/ktx/etc1s_slice.h"

namespace coppice::detail::ktx {
namespace {

struct GlobalHeader {
  std::uint16_t endpointCount;
  std::uint16_t selectorCount;
  std::uint32_t endpointsLength;
  std::uint32_t selectorsLength;
  std::uint32_t tablesLength;
  std::uint32_t extendedLength;
};

struct ImageDescriptor {
  std::uint32_t flags;
  std::array<ByteRange<std::uint32_t>, 2> slices;
};

/// An endpoint's colors, from the darkest. Their alpha is 0.
using Palette = std::array<Texel, 4>;

Palette paletteOf(const std::array<unsigned, 3>& base, unsigned intensity) {
  constexpr std::array smallSteps{2, 5, 9, 13, 18, 24, 33, 47};
  constexpr std::array largeSteps{8, 17, 29, 42, 60, 80, 106, 183};
  const std::array steps{-largeSteps[intensity], -smallSteps[intensity], smallSteps[intensity],
                         largeSteps[intensity]};
  Palette palette{};
  for (unsigned channel = 0; channel < 3; ++channel) {
    const auto level = static_cast<int>(replicateBits(base[channel], 5, 8));
    for (unsigned at = 0; at < 4; ++at) {
      palette[at] |= static_cast<Texel>(std::clamp(level + steps[at], 0, 255)) << (8 * channel);
    }
  }
  return palette;
}

/// Each is sent as its difference from the last, in a code that depends on how bright that was.
std::vector<Palette> readEndpointCodebook(ByteSpan bytes, std::size_t count) {
  BitReader bits(bytes);
  const HuffmanCode afterDark = HuffmanCode::read(bits);
  const HuffmanCode afterMiddle = HuffmanCode::read(bits);
  const HuffmanCode afterBright = HuffmanCode::read(bits);
  const HuffmanCode intensityDeltas = HuffmanCode::read(bits);
  const bool isGray = bits.read(1) != 0;

  std::array base{16U, 16U, 16U};
  unsigned intensity = 0;
  std::vector<Palette> palettes(count);
  for (Palette& palette : palettes) {
    intensity = (intensity + intensityDeltas.decode(bits)) % 8;
    for (unsigned& level : std::span(base).first(isGray ? 1 : 3)) {
      const HuffmanCode& deltas = level < 10 ? afterDark : level < 22 ? afterMiddle : afterBright;
      level = (level + deltas.decode(bits)) % 32;
    }
    if (isGray) base[1] = base[2] = base[0];
    palette = paletteOf(base, intensity);
  }
  return palettes;
}

/// Two bits for each texel, and so a byte for each row. `count` is not 0.
std::vector<std::uint32_t> readSelectorCodebook(ByteSpan bytes, std::size_t count) {
  BitReader bits(bytes);
  if (bits.read(2) != 0) throwBroken("its ETC1S selectors come from a codebook outside the file");
  std::vector<std::uint32_t> selectors(count);
  if (const bool isRaw = bits.read(1) != 0; isRaw) {
    for (std::uint32_t& selector : selectors) selector = bits.read(32);
    return selectors;
  }
  const HuffmanCode changes = HuffmanCode::read(bits);
  selectors[0] = bits.read(32);
  for (std::size_t index = 1; index < count; ++index) {
    selectors[index] = selectors[index - 1];
    for (unsigned row = 0; row < 4; ++row) {
      selectors[index] ^= (changes.decode(bits) & 255) << (8 * row);
    }
  }
  return selectors;
}

struct Codebooks {
  std::vector<Palette> endpoints;
  std::vector<std::uint32_t> selectors;

  TexelBlock texelsOf(BlockIndices block) const {
    const Palette& palette = endpoints[block.endpoint];
    const std::uint32_t selector = selectors[block.selector];
    TexelBlock texels;
    for (unsigned at = 0; at < 16; ++at) texels[at] = palette[(selector >> (2 * at)) & 3];
    return texels;
  }
};

}  // namespace

ImageData decodeEtc1s(const Container& file) {
  const auto header = valueAt<GlobalHeader>(file.globalData, 0);
  const auto image = valueAt<ImageDescriptor>(file.globalData, sizeof header);
  constexpr std::uint32_t isPFrame = 2;
  if ((image.flags & isPFrame) != 0) throwUnsupported("a video frame");

  std::uint64_t offset = sizeof header + sizeof image * std::uint64_t{file.levelCount};
  const auto nextSection = [&](std::uint32_t length) {
    offset += length;
    return rangeOf(file.globalData, offset - length, length);
  };
  const ByteSpan endpoints = nextSection(header.endpointsLength);
  const ByteSpan selectors = nextSection(header.selectorsLength);
  const SliceModel model =
      readSliceModel(nextSection(header.tablesLength), header.endpointCount, header.selectorCount);
  const Codebooks codebooks{readEndpointCodebook(endpoints, header.endpointCount),
                            readSelectorCodebook(selectors, header.selectorCount)};

  const bool withAlpha = file.storedChannels == 4;
  std::array<std::vector<BlockIndices>, 2> slices;
  parallelFor(withAlpha ? 2 : 1, 1, [&](std::size_t index, std::size_t /*end*/) {
    slices[index] = decodeSlice(image.slices[index].within(file.level), model, file.size);
  });

  const auto colorsAt = [&](std::size_t index) { return codebooks.texelsOf(slices[0][index]); };
  if (!withAlpha) return imageOfBlocks<3>(file.size, colorsAt);
  return imageOfBlocks<4>(file.size, [&](std::size_t index) {
    TexelBlock texels = colorsAt(index);
    const TexelBlock alphaInGreen = codebooks.texelsOf(slices[1][index]);
    for (unsigned at = 0; at < 16; ++at) texels[at] |= (alphaInGreen[at] & 0xFF00) << 16;
    return texels;
  });
}

}  // namespace coppice::detail::ktx
