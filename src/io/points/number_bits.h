#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/text/scan_number.h"
#include "io/common/number_arrays.h"
#include "io/text/words.h"

/// Reads text as numbers of a stated type. A double could not carry all of them.
namespace coppice::detail {

/// A number of any type, in the first of these bytes.
using NumberBits = std::uint64_t;

template <class T>
NumberBits bitsOfNumber(T number) {
  // In registers: a wide load after a narrow store would stall.
  if constexpr (std::is_integral_v<T>) {
    return static_cast<std::make_unsigned_t<T>>(number);
  } else {
    return std::bit_cast<std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>(number);
  }
}

template <class T>
T numberOfBits(NumberBits bits) {
  T number{};
  std::memcpy(&number, &bits, sizeof number);
  return number;
}

inline double numberOfBits(NumberBits bits, NumberType type) {
  return withNumberType(type,
                        [&]<class T>(T) { return static_cast<double>(numberOfBits<T>(bits)); });
}

/// As `scanNumber`. An integer must be plain, and within its type's range.
[[gnu::flatten]] inline const char* scanBits(const char* first, const char* last, NumberType type,
                                             NumberBits& bits) {
  return withNumberType(type, [&]<class T>(T number) {
    const char* end = nullptr;
    if constexpr (std::is_integral_v<T>) {
      end = scanInteger(first, last, number);
    } else {
      end = scanNumber(first, last, number);
    }
    bits = bitsOfNumber(number);
    return end;
  });
}

/// Takes a number, however it is spelt. If the type cannot hold it, this gives the nearest that it
/// can, and sets `rounded`.
NumberBits takeBits(Words& words, NumberType type, bool& rounded);

inline constexpr const char* roundedNumbersWarning =
    "some numbers do not fit the types that the header states, and are rounded to them";

}  // namespace coppice::detail
