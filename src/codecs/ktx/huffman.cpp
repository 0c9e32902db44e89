// KTX 2.0, "BasisLZ/ETC1S Bitstream Specification". Codes are assigned as in RFC 1951, 3.2.2.

#include "codecs/ktx/huffman.h"

#include <algorithm>
#include <array>

namespace coppice::detail::ktx {
namespace {

constexpr unsigned longestCode = 16;

std::uint32_t reversedBits(std::uint32_t value, unsigned count) {
  std::uint32_t reversed = 0;
  for (unsigned bit = 0; bit < count; ++bit) reversed = (reversed << 1) | ((value >> bit) & 1);
  return reversed;
}

/// The code in which the lengths of another are sent.
HuffmanCode readLengthCode(BitReader& bits) {
  constexpr std::array order{17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                             11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
  const std::uint32_t count = bits.read(5);
  if (count == 0 || count > order.size()) throwBroken("a Huffman table has a wrong header");
  std::array<std::uint8_t, order.size()> lengths{};
  for (std::uint32_t index = 0; index < count; ++index) {
    lengths[order[index]] = static_cast<std::uint8_t>(bits.read(3));
  }
  return HuffmanCode(lengths);
}

/// What the four symbols after `longestCode` stand for.
struct LengthRun {
  bool repeatsLast;  ///< Otherwise the lengths are 0.
  unsigned least;
  unsigned extraBits;
};
constexpr std::array<LengthRun, 4> lengthRuns{
    {{false, 3, 3}, {false, 11, 7}, {true, 3, 2}, {true, 7, 7}}};

}  // namespace

HuffmanCode::HuffmanCode(std::span<const std::uint8_t> lengths) {
  std::array<std::uint32_t, longestCode + 1> counts{};
  for (const unsigned length : lengths) {
    if (length > 0) ++counts[length];
    longest_ = std::max(longest_, length);
  }
  std::array<std::uint32_t, longestCode + 1> nextCodes{};
  for (unsigned length = 1; length <= longest_; ++length) {
    nextCodes[length] = 2 * (nextCodes[length - 1] + counts[length - 1]);
    if (nextCodes[length] + counts[length] > 1U << length) {
      throwBroken("a Huffman table has more codes than fit their lengths");
    }
  }

  entries_.resize(std::size_t{1} << longest_);
  for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
    const std::uint16_t length = lengths[symbol];
    if (length == 0) continue;
    // A code arrives from its highest bit down, and any bits may follow it.
    const std::size_t first = reversedBits(nextCodes[length]++, length);
    for (std::size_t index = first; index < entries_.size(); index += std::size_t{1} << length) {
      entries_[index] = {static_cast<std::uint16_t>(symbol), length};
    }
  }
}

HuffmanCode HuffmanCode::read(BitReader& bits) {
  const std::size_t symbolCount = bits.read(14);
  std::vector<std::uint8_t> lengths;
  // The specification has no empty table, but encoders write one for a code that is never used.
  if (symbolCount == 0) return HuffmanCode(lengths);

  const HuffmanCode lengthCode = readLengthCode(bits);
  while (lengths.size() < symbolCount) {
    const std::uint32_t symbol = lengthCode.decode(bits);
    if (symbol <= longestCode) {
      lengths.push_back(static_cast<std::uint8_t>(symbol));
      continue;
    }
    const LengthRun& run = lengthRuns[symbol - longestCode - 1];
    const std::uint8_t length = run.repeatsLast && !lengths.empty() ? lengths.back() : 0;
    if (run.repeatsLast && length == 0) throwBroken("a Huffman table repeats a missing length");
    lengths.insert(lengths.end(), run.least + bits.read(run.extraBits), length);
  }
  if (lengths.size() > symbolCount) throwBroken("a Huffman table has more lengths than symbols");
  return HuffmanCode(lengths);
}

}  // namespace coppice::detail::ktx
