#include "io/points/number_bits.h"

#include <cmath>
#include <limits>

namespace coppice::detail {
namespace {

template <class Integer>
Integer nearestInteger(double value) {
  using Range = std::numeric_limits<Integer>;
  const double whole = std::round(value);
  if (std::isnan(whole)) return 0;
  if (whole >= static_cast<double>(Range::max())) return Range::max();
  return whole <= static_cast<double>(Range::min()) ? Range::min() : static_cast<Integer>(whole);
}

}  // namespace

NumberBits takeBits(Words& words, NumberType type, bool& rounded) {
  NumberBits bits = 0;
  if (words.takeWordTo(scanBits(words.position(), words.end(), type, bits))) return bits;
  const double value = words.number("a number");
  return withNumberType(type, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      const T nearest = nearestInteger<T>(value);
      // PCL writes `nan` in every field of a point that is missing.
      rounded |= static_cast<double>(nearest) != value && !std::isnan(value);
      return bitsOfNumber(nearest);
    } else {
      return bitsOfNumber(static_cast<T>(value));
    }
  });
}

}  // namespace coppice::detail
