#include "coppice/scene/point_property.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace coppice {

std::size_t PointProperty::size() const {
  return std::visit([](const auto& numbers) { return numbers.size(); }, values);
}

std::string_view PointProperty::typeName() const {
  constexpr std::array<std::string_view, std::variant_size_v<NumberArray>> names{
      "int8",   "uint8", "int16",  "uint16",  "int32",
      "uint32", "int64", "uint64", "float32", "float64"};
  return names[values.index()];
}

std::optional<ValueRange> PointProperty::range() const {
  const auto rangeOf = []<class T>(const Array<T>& numbers) -> std::optional<ValueRange> {
    T least = std::numeric_limits<T>::max();
    T greatest = std::numeric_limits<T>::lowest();
    for (const T number : numbers) {
      if (!std::isfinite(number)) continue;
      least = std::min(least, number);
      greatest = std::max(greatest, number);
    }
    if (least > greatest) return std::nullopt;
    return ValueRange{static_cast<double>(least), static_cast<double>(greatest)};
  };
  return std::visit(rangeOf, values);
}

}  // namespace coppice
