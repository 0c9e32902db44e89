#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "codecs/ktx/bit_reader.h"

namespace coppice::detail::ktx {

/// A canonical Huffman code, which is decoded with one look-up.
class HuffmanCode {
 public:
  /// From the length of each symbol's code: at most 16, and 0 for one that is never sent.
  explicit HuffmanCode(std::span<const std::uint8_t> lengths);

  /// From those lengths as BasisLZ compresses them.
  static HuffmanCode read(BitReader& bits);

  std::uint32_t decode(BitReader& bits) const {
    const Entry entry = entries_[bits.peek(longest_)];
    if (entry.length == 0) throwBroken("it has a Huffman code that is not in its table");
    bits.skip(entry.length);
    return entry.symbol;
  }

 private:
  struct Entry {
    std::uint16_t symbol = 0;
    std::uint16_t length = 0;
  };

  unsigned longest_ = 0;
  std::vector<Entry> entries_;  ///< For each value of the next `longest_` bits.
};

}  // namespace coppice::detail::ktx
