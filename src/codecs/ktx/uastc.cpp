// "Universal ASTC Compressed Texture Images", in the Khronos Data Format Specification. A block
// holds its mode, hints for transcoders, a partition or a second plane, endpoints, and weights that
// blend the endpoints. Each mode is compiled apart, so that the sizes of its fields are constants.

#include "codecs/ktx/uastc.h"

#include <array>
#include <bit>
#include <span>
#include <utility>

#include "codecs/ktx/astc.h"
#include "codecs/ktx/blocks.h"

namespace coppice::detail::ktx {
namespace {

/// What is left to read of a block's 128 bits.
struct BlockBits {
  std::uint64_t low;
  std::uint64_t high;

  unsigned read(unsigned count) {
    const auto value = static_cast<unsigned>(low & ((std::uint64_t{1} << count) - 1));
    low = (low >> count) | (high << 1 << (63 - count));  // Two shifts, as `count` may be 0.
    high >>= count;
    return value;
  }
};

template <unsigned Subsets, unsigned... Seeds>
constexpr std::array partitionsOf{partitionOf(Seeds, Subsets)...};

constexpr std::array<Partition, 1> undivided{};
constexpr auto halves =
    partitionsOf<2, 28, 20, 16, 29, 91, 9, 107, 72, 149, 204, 50, 114, 496, 17, 78, 39, 252, 828,
                 43, 156, 116, 210, 476, 273, 684, 359, 246, 195, 694, 524>;
constexpr auto otherHalves = partitionsOf<2, 36, 48, 61, 137, 161, 183, 226, 281, 302, 307, 479,
                                          495, 593, 594, 605, 799, 812, 988, 993>;
constexpr auto thirds = partitionsOf<3, 260, 74, 32, 156, 183, 15, 745, 0, 335, 902, 254>;

constexpr EndpointRange levels12{2, 3, "b000b0bb0", 93};
constexpr EndpointRange levels16{4};
constexpr EndpointRange levels32{5};
constexpr EndpointRange levels40{3, 5, "cb0000cbc", 26};
constexpr EndpointRange levels48{4, 3, "dcb000dcb", 22};
constexpr EndpointRange levels160{5, 5, "edcb0000e", 6};
constexpr EndpointRange levels192{6, 3, "fedcb000f", 5};
constexpr EndpointRange levels256{8};

struct Mode {
  unsigned code;
  unsigned codeBits;
  unsigned hintBits = 0;
  unsigned channels = 0;  ///< Luminance and alpha, RGB, or RGBA.
  EndpointRange range = levels256;
  unsigned weightBits = 0;
  unsigned planes = 1;
  unsigned subsets = 1;
  std::span<const Partition> partitions = undivided;
};

constexpr std::size_t solidMode = 8;
constexpr std::size_t reservedMode = 19;
constexpr std::array<Mode, 20> modes{{
    {0x01, 4, 15, 3, levels192, 4},
    {0x35, 6, 15, 3, levels256, 2},
    {0x1D, 5, 15, 3, levels16, 3, 1, 2, halves},
    {0x03, 5, 15, 3, levels12, 2, 1, 3, thirds},
    {0x13, 5, 15, 3, levels40, 2, 1, 2, halves},
    {0x0B, 5, 15, 3, levels256, 3},
    {0x1B, 5, 15, 3, levels160, 2, 2},
    {0x07, 5, 15, 3, levels40, 2, 1, 2, otherHalves},
    {0x17, 5},
    {0x0F, 5, 23, 4, levels16, 2, 1, 2, halves},
    {0x02, 3, 17, 4, levels48, 4},
    {0x00, 2, 17, 4, levels48, 2, 2},
    {0x06, 3, 17, 4, levels192, 3},
    {0x1F, 5, 23, 4, levels256, 1, 2},
    {0x0D, 5, 23, 4, levels256, 2},
    {0x05, 7, 23, 2, levels256, 4},
    {0x15, 6, 23, 2, levels256, 2, 1, 2, halves},
    {0x25, 6, 23, 2, levels256, 2, 2},
    {0x09, 4, 15, 3, levels32, 5},
    {0x45, 7},
}};

/// The bits that it takes to choose among so many values.
constexpr unsigned bitsToChoose(std::size_t count) {
  return static_cast<unsigned>(std::bit_width(count - 1));
}

template <std::size_t Count, class Formula>
constexpr std::array<std::uint8_t, Count> byteTable(const Formula& formula) {
  std::array<std::uint8_t, Count> table{};
  for (unsigned at = 0; at < Count; ++at) table[at] = static_cast<std::uint8_t>(formula(at));
  return table;
}

template <std::size_t Index>
constexpr auto endpointLevels = byteTable<(modes[Index].range.radix << modes[Index].range.bits)>(
    [](unsigned value) { return unquantizeEndpoint(value, modes[Index].range); });

template <unsigned Bits>
constexpr auto weightLevels =
    byteTable<(1U << Bits)>([](unsigned value) { return unquantizeWeight(value, Bits); });

/// A color with 16 bits for each channel, so that one multiplication scales all four. Their order,
/// RBGA, lets one shift pack them into a texel.
using WideColor = std::uint64_t;
constexpr WideColor everyChannel = 0x0001'0001'0001'0001;
constexpr std::array<WideColor, 4> channelUnits{1, 1ULL << 32, 1ULL << 16, 1ULL << 48};

struct EndpointPair {
  WideColor low;
  WideColor high;

  /// ASTC blends endpoints that are widened to 16 bits, and keeps the top 8. That comes to
  /// (257 · sum + 32) >> 14, which is taken in two steps to fit. GPUs widen sRGB in another way,
  /// and may differ by 1; this is the result that encoders aim for.
  WideColor blend(unsigned weight) const {
    const WideColor sum = low * (64 - weight) + high * weight;
    const WideColor carry = ((sum + 32 * everyChannel) >> 8) & (255 * everyChannel);
    return ((sum + carry) >> 6) & (255 * everyChannel);
  }
};

/// The trits or quints of `Count` values, which are packed five or three to a number.
template <unsigned Radix, unsigned Count>
std::array<unsigned, Count> readDigits(BlockBits& bits) {
  std::array<unsigned, Count> digits{};
  if constexpr (Radix > 1) {
    constexpr unsigned perNumber = Radix == 3 ? 5 : 3;
    constexpr std::array powers{1U, Radix, Radix * Radix, Radix * Radix * Radix, 81U, 243U};
    for (unsigned first = 0; first < Count; first += perNumber) {
      const unsigned length = std::min(perNumber, Count - first);
      unsigned packed = bits.read(bitsToChoose(powers[length]));
      for (unsigned at = 0; at < length; ++at, packed /= Radix) digits[first + at] = packed % Radix;
    }
  }
  return digits;
}

template <std::size_t Index>
auto readEndpointPairs(BlockBits& bits) {
  constexpr Mode mode = modes[Index];
  const auto digits = readDigits<mode.range.radix, 2 * mode.channels * mode.subsets>(bits);
  unsigned next = 0;
  const auto readLevel = [&] {
    constexpr unsigned count = modes[Index].range.bits;
    return endpointLevels<Index>[(digits[next++] << count) | bits.read(count)];
  };
  constexpr WideColor alpha = channelUnits[3];
  constexpr std::array luminanceUnits{everyChannel - alpha, alpha};
  std::array<EndpointPair, mode.subsets> pairs{};
  for (EndpointPair& pair : pairs) {
    if (mode.channels == 3) pair = {255 * alpha, 255 * alpha};
    for (unsigned channel = 0; channel < mode.channels; ++channel) {
      const WideColor unit = mode.channels == 2 ? luminanceUnits[channel] : channelUnits[channel];
      pair.low += unit * readLevel();
      pair.high += unit * readLevel();
    }
  }
  return pairs;
}

TexelBlock solidBlock(Texel color) {
  TexelBlock texels;
  texels.fill(color);
  return texels;
}

TexelBlock errorBlock() { return solidBlock(0xFFFF00FF); }

template <std::size_t Index>
TexelBlock decodeBlendedBlock(BlockBits bits) {
  constexpr Mode mode = modes[Index];
  const unsigned pattern = bits.read(bitsToChoose(mode.partitions.size()));
  if (pattern >= mode.partitions.size()) return errorBlock();
  const Partition& partition = mode.partitions[pattern];
  const bool choosesChannel = mode.planes == 2 && mode.channels > 2;
  const WideColor secondPlane = 255 * channelUnits[choosesChannel ? bits.read(2) : 3];
  const auto pairs = readEndpointPairs<Index>(bits);

  TexelBlock texels;
  for (unsigned texel = 0; texel < 16; ++texel) {
    const EndpointPair& pair = pairs[mode.subsets == 1 ? 0 : partition.subsetOfTexel[texel]];
    // The highest bit of an anchor's weight is 0, and is not stored.
    const unsigned count = mode.weightBits - ((partition.anchors >> texel) & 1);
    WideColor color = pair.blend(weightLevels<mode.weightBits>[bits.read(count)]);
    if constexpr (mode.planes == 2) {
      const WideColor second = pair.blend(weightLevels<mode.weightBits>[bits.read(count)]);
      color = (color & ~secondPlane) | (second & secondPlane);
    }
    texels[texel] = static_cast<Texel>(color | (color >> 24));
  }
  return texels;
}

template <std::size_t Index>
TexelBlock decodeMode(BlockBits bits) {
  bits.read(modes[Index].codeBits + modes[Index].hintBits);
  if constexpr (Index == reservedMode) {
    return errorBlock();
  } else if constexpr (Index == solidMode) {
    return solidBlock(bits.read(32));
  } else {
    return decodeBlendedBlock<Index>(bits);
  }
}

/// By a block's first seven bits, each value of which starts with one mode's code.
constexpr auto modeDecoders = []<std::size_t... Index>(std::index_sequence<Index...>) {
  const std::array byMode{&decodeMode<Index>...};
  std::array<TexelBlock (*)(BlockBits), 128> decoders{};
  for (std::size_t index = 0; index < modes.size(); ++index) {
    for (unsigned start = modes[index].code; start < 128; start += 1U << modes[index].codeBits) {
      decoders[start] = byMode[index];
    }
  }
  return decoders;
}(std::make_index_sequence<modes.size()>());

}  // namespace

ImageData decodeUastc(ByteSpan blocks, Size size, bool withAlpha) {
  const auto blockAt = [blocks](std::size_t index) {
    const auto bits = valueAt<BlockBits>(blocks, index * uastcBlockBytes);
    return modeDecoders[bits.low % modeDecoders.size()](bits);
  };
  return withAlpha ? imageOfBlocks<4>(size, blockAt) : imageOfBlocks<3>(size, blockAt);
}

}  // namespace coppice::detail::ktx
