#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "coppice/core/math.h"

#include "codecs/ktx/bit_reader.h"

namespace coppice::detail::ktx {

template <class Number>
struct ByteRange {
  Number offset;
  Number length;

  ByteSpan within(ByteSpan bytes) const { return rangeOf(bytes, offset, length); }
};

enum class Encoding { Bytes, Etc1s, Uastc };

/// What a KTX2 file says of its largest mip level. The spans are within the file.
struct Container {
  Size size{};
  std::uint32_t levelCount = 1;
  ByteSpan level{};
  ByteSpan globalData{};
  bool usesZstandard = false;

  Encoding encoding = Encoding::Bytes;
  /// How many a texel has, or for blocks how many are worth decoding, which is 3 or 4.
  int storedChannels = 0;
  /// Where red, green, blue and alpha come from: each is a stored channel, from `rgba`, or 0 or 1.
  std::string swizzle{};
  bool isLinear = false;
  bool isPremultiplied = false;
  bool runsLeft = false;
  bool runsUp = false;
};

/// Throws if the file is broken, past the limit on pixels, or of a kind that cannot be decoded.
Container readContainer(ByteSpan bytes);

/// `what` is such as "a cube map".
[[noreturn]] void throwUnsupported(std::string_view what);

}  // namespace coppice::detail::ktx
