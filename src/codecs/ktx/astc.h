#pragma once

#include <array>
#include <cstdint>
#include <string_view>

/// The formulas that UASTC takes from ASTC, from which its tables are made at compile time. See the
/// chapter on ASTC in the Khronos Data Format Specification.
namespace coppice::detail::ktx {

/// Widens a number by repeating its bits.
constexpr unsigned replicateBits(unsigned value, unsigned from, unsigned to) {
  unsigned filled = 0;
  unsigned wide = 0;
  for (; filled < to; filled += from) wide = (wide << from) | value;
  return wide >> (filled - to);
}

/// From 0 to 64.
constexpr unsigned unquantizeWeight(unsigned value, unsigned bits) {
  const unsigned weight = replicateBits(value, bits, 6);
  return weight > 32 ? weight + 1 : weight;
}

/// How an endpoint's channel is quantized: to some bits, and perhaps a trit or a quint above them.
struct EndpointRange {
  unsigned bits;
  unsigned radix = 1;
  /// The specification's parameters B and C. Each letter is one of the bits, and `a` the lowest.
  std::string_view layout{};
  unsigned step = 0;
};

/// From 0 to 255.
constexpr unsigned unquantizeEndpoint(unsigned value, const EndpointRange& range) {
  if (range.radix == 1) return replicateBits(value, range.bits, 8);
  unsigned scattered = 0;
  for (const char letter : range.layout) {
    scattered = (scattered << 1) | (letter == '0' ? 0 : (value >> (letter - 'a')) & 1);
  }
  // The lowest bit mirrors the value into the upper half of the range.
  const unsigned lowerHalf = ((value >> range.bits) * range.step + scattered) >> 2;
  return value % 2 == 0 ? lowerHalf : 255 - lowerHalf;
}

constexpr std::uint32_t partitionHash(std::uint32_t value) {
  value ^= value >> 15;
  value *= 0xEEDE0891;
  value ^= value >> 5;
  value += value << 16;
  value ^= value >> 7;
  value ^= value >> 3;
  value ^= value << 6;
  return value ^ (value >> 17);
}

/// How a block of 4 × 4 texels is divided into subsets, which have endpoints of their own.
struct Partition {
  std::array<std::uint8_t, 16> subsetOfTexel{};
  /// A bit for the first texel of each subset.
  unsigned anchors = 1;
};

/// Each subset has a sawtooth wave of random slope and phase, and a texel goes to the highest.
constexpr Partition partitionOf(unsigned seed, unsigned subsets) {
  const std::uint32_t random = partitionHash(seed + 1024 * (subsets - 1));
  const std::array shifts{subsets == 3 ? 6U : 5U, (seed & 2) != 0 ? 4U : 5U};
  const auto slope = [&](unsigned subset, unsigned axis) {
    const unsigned nibble = (random >> (8 * subset + 4 * axis)) & 15;
    return 2 * (nibble * nibble >> shifts[(seed + axis) % 2]);  // Small blocks take double steps.
  };

  Partition partition;
  unsigned seen = 0;
  for (unsigned texel = 0; texel < 16; ++texel) {
    std::uint8_t& chosen = partition.subsetOfTexel[texel];
    unsigned highest = 0;
    for (unsigned subset = 0; subset < subsets; ++subset) {
      const unsigned phase = random >> (14 - 4 * subset);
      const unsigned wave =
          (slope(subset, 0) * (texel % 4) + slope(subset, 1) * (texel / 4) + phase) % 64;
      if (wave <= highest) continue;
      highest = wave;
      chosen = static_cast<std::uint8_t>(subset);
    }
    if ((seen & (1U << chosen)) == 0) partition.anchors |= 1U << texel;
    seen |= 1U << chosen;
  }
  return partition;
}

}  // namespace coppice::detail::ktx
