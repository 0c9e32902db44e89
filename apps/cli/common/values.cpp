#include "common/values.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <optional>

#include <fmt/format.h>

namespace coppice::cli {
namespace {

template <class Number>
std::optional<Number> toNumber(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole = result.ec == std::errc() && result.ptr == text.data() + text.size();
  return whole && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace

void refuse(std::string_view text, std::string_view expected) {
  throw WrongUsage(fmt::format("'{}' is not {}", text, expected));
}

int parseInteger(std::string_view text, int least, int most) {
  const auto number = toNumber<int>(text);
  if (number && *number >= least && *number <= most) return *number;
  refuse(text, fmt::format("a whole number from {} to {}", least, most));
}

double parseNumber(std::string_view text) {
  if (const auto number = toNumber<double>(text)) return *number;
  refuse(text, "a number");
}

float parseAmount(std::string_view text, double most) {
  const double amount = parseNumber(text);
  if (amount < 0 || amount > most) refuse(text, fmt::format("a number from 0 to {}", most));
  return static_cast<float>(amount);
}

std::vector<double> parseNumbers(std::string_view text, std::size_t least, std::size_t most,
                                 std::string_view form) {
  const std::string expected = fmt::format("numbers of the form {}", form);
  std::vector<double> numbers;
  for (std::size_t first = 0; first <= text.size();) {
    const std::size_t end = std::min(text.find(',', first), text.size());
    const auto number = toNumber<double>(text.substr(first, end - first));
    if (!number) refuse(text, expected);
    numbers.push_back(*number);
    first = end + 1;
  }
  if (numbers.size() < least || numbers.size() > most) refuse(text, expected);
  return numbers;
}

Vec3 parseVector(std::string_view text) {
  const std::vector<double> numbers = parseNumbers(text, 3, 3, "X,Y,Z");
  return {numbers[0], numbers[1], numbers[2]};
}

Size parseSize(std::string_view text) {
  if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
    const Size size{toNumber<int>(text.substr(0, cross)).value_or(0),
                    toNumber<int>(text.substr(cross + 1)).value_or(0)};
    if (size.width > 0 && size.height > 0) return size;
  }
  refuse(text, "a size in pixels, such as 1280x720");
}

std::pair<std::string, std::string> parseAssignment(std::string_view text, std::string_view form) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos) {
    refuse(text, fmt::format("of the form {}", form));
  }
  return {std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
}

int parseChoice(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) refuse(text, fmt::format("one of {}", fmt::join(names, ", ")));
  return static_cast<int>(found - names.begin());
}

std::string lowerCase(std::string text) {
  for (char& letter : text)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

bool hasExtension(const std::string& text, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions,
                            lowerCase(std::filesystem::path(text).extension().string())) > 0;
}

std::string parseFileName(const std::string& text,
                          std::initializer_list<std::string_view> extensions) {
  if (hasExtension(text, extensions)) return text;
  refuse(text, fmt::format("a name that ends in {}", fmt::join(extensions, " or ")));
}

}  // namespace coppice::cli
