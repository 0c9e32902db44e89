#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "codecs/codecs.h"

namespace coppice::detail::ktx {

using ByteSpan = std::span<const std::uint8_t>;

[[noreturn]] inline void throwTruncated() { throwTruncatedImage("KTX2"); }
[[noreturn]] inline void throwBroken(std::string_view cause) { throwBrokenImage("KTX2", cause); }

/// Throws unless the range is within `bytes`.
inline ByteSpan rangeOf(ByteSpan bytes, std::uint64_t offset, std::uint64_t length) {
  if (offset > bytes.size() || length > bytes.size() - offset) throwTruncated();
  return bytes.subspan(offset, length);
}

/// A little-endian number, or a struct of them.
template <class T>
T valueAt(ByteSpan bytes, std::uint64_t offset) {
  T value;
  std::memcpy(&value, rangeOf(bytes, offset, sizeof value).data(), sizeof value);
  return value;
}

/// Reads fields of up to 32 bits, from the lowest bit of each byte. Throws past the end.
class BitReader {
 public:
  explicit BitReader(ByteSpan bytes) : bytes_(bytes) {}

  /// Bits past the end are 0.
  std::uint32_t peek(unsigned count) const {
    const std::size_t first = position_ / 8;
    std::uint64_t word = 0;
    if (bytes_.size() - first >= sizeof word) [[likely]] {
      std::memcpy(&word, &bytes_[first], sizeof word);
    } else {
      std::ranges::copy(bytes_.subspan(first), reinterpret_cast<std::uint8_t*>(&word));
    }
    return static_cast<std::uint32_t>((word >> position_ % 8) & ((std::uint64_t{1} << count) - 1));
  }

  void skip(unsigned count) {
    position_ += count;
    if (position_ > 8 * bytes_.size()) throwTruncated();
  }

  std::uint32_t read(unsigned count) {
    const std::uint32_t value = peek(count);
    skip(count);
    return value;
  }

 private:
  ByteSpan bytes_;
  std::size_t position_ = 0;
};

}  // namespace coppice::detail::ktx
