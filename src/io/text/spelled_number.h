#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace coppice::detail {

/// One word as a number, in any spelling that exporters use, whatever the locale: `+1.5e3`, `1,5`,
/// `1,234.5`, `1.5D+03`, `1.5f`, `1.5,`, a typographic minus, `1.#INF`, `-1.#IND` or `-nan(ind)`.
/// The result may be infinite or not a number.
std::optional<double> parseSpelledNumber(std::string_view word);

inline bool isDigit(char letter) { return static_cast<unsigned char>(letter - '0') < 10; }

/// Adds the digits at `at` to `value`, which may wrap round, and gives their end.
inline const char* scanDigits(const char* at, const char* end, std::uint64_t& value) {
  for (; at != end && isDigit(*at); ++at) value = 10 * value + static_cast<unsigned>(*at - '0');
  return at;
}

/// The same, but it takes the first eight characters at once, which pays from about four digits.
inline const char* scanManyDigits(const char* at, const char* end, std::uint64_t& value) {
  static constexpr std::array<std::uint32_t, 9> scales{1,      10,      100,      1000,     10000,
                                                       100000, 1000000, 10000000, 100000000};
  if (std::endian::native != std::endian::little || end - at < 8) return scanDigits(at, end, value);
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  word ^= 0x3030303030303030;
  // The top bit of each byte over 9. A carry spoils only the bytes after the first of those.
  const std::uint64_t others = ((word + 0x7676767676767676) | word) & 0x8080808080808080;
  const int count = std::countr_zero(others) / 8;
  if (count == 0) return at;
  // Neighbours are joined into pairs, then fours, then the whole.
  word <<= 64 - 8 * count;
  word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
  value = value * scales[count] + ((word * 10000 + (word >> 32)) & 0xFFFFFFFF);
  return count < 8 ? at + count : scanDigits(at + 8, end, value);
}

/// The fast way for what nearly every number in a file is: a decimal of up to fifteen digits, with
/// at most a small exponent. Gives its end, or null for anything else. Both the digits and the
/// power of ten are exact doubles, so one operation rounds correctly (Clinger, "How to Read
/// Floating Point Numbers Accurately", 1990).
inline const char* scanPlainNumber(const char* at, const char* end, double& value) {
  static constexpr std::array<double, 23> powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  const bool negative = at != end && *at == '-';
  const char* first = at + int{negative};
  std::uint64_t digits = 0;
  at = scanDigits(first, end, digits);
  std::int64_t power = 0;
  std::int64_t count = at - first;
  if (at != end && *at == '.') {
    first = at + 1;
    at = scanManyDigits(first, end, digits);
    power = first - at;
    count -= power;
  }
  if (count == 0 || count > 15) return nullptr;
  if (end - at > 2 && (*at | ' ') == 'e' && (at[1] == '-' || at[1] == '+')) {
    std::uint64_t exponent = 0;
    first = at + 2;
    at = scanDigits(first, end, exponent);
    if (at == first || at - first > 3) return nullptr;
    power += (first[-1] == '-' ? -1 : 1) * static_cast<std::int64_t>(exponent);
    if (power < -22 || power > 22) return nullptr;
  }
  const auto whole = static_cast<double>(static_cast<std::int64_t>(digits));
  const double size = power > 0 ? whole * powers[power] : whole / powers[-power];
  value = negative ? -size : size;
  return at;
}

/// The same for a whole number of up to eighteen digits.
inline const char* scanPlainInteger(const char* at, const char* end, std::int64_t& value) {
  const bool negative = at != end && *at == '-';
  const char* first = at + int{negative};
  std::uint64_t digits = 0;
  at = scanManyDigits(first, end, digits);
  if (at == first || at - first > 18) return nullptr;
  value = negative ? -static_cast<std::int64_t>(digits) : static_cast<std::int64_t>(digits);
  return at;
}

}  // namespace coppice::detail
