#include "io/common/number_arrays.h"

#include <cstring>

#include "geometry/tabulate.h"
#include "io/common/bytes.h"

namespace coppice::detail {

NumberArray emptyNumbers(NumberType type) {
  return withNumberType(type, []<class T>(T) { return NumberArray(Array<T>()); });
}

void reserveNumbers(NumberArray& values, std::size_t count) {
  std::visit([&](auto& numbers) { numbers.edit().reserve(count); }, values);
  adviseDenseUse(editNumbers(values), count * bytesPerNumber(numberTypeOf(values)));
}

void resizeNumbers(NumberArray& values, std::size_t count) {
  std::visit([&](auto& numbers) { numbers.edit().resize(count); }, values);
}

void appendNumbers(NumberArray& values, std::span<const std::uint8_t> bytes) {
  if (bytes.empty()) return;
  const std::size_t before = bytesOfNumbers(values).size();
  resizeNumbers(values, (before + bytes.size()) / bytesPerNumber(numberTypeOf(values)));
  std::memcpy(editNumbers(values) + before, bytes.data(), bytes.size());
}

std::span<const std::uint8_t> bytesOfNumbers(const NumberArray& values) {
  return std::visit([](const auto& numbers) { return rawBytes(numbers); }, values);
}

std::uint8_t* editNumbers(NumberArray& values) {
  return std::visit(
      [](auto& numbers) { return reinterpret_cast<std::uint8_t*>(numbers.edit().data()); }, values);
}

template <class T>
Array<T> numbersAs(const NumberArray& values) {
  if (const auto* same = std::get_if<Array<T>>(&values)) return *same;
  return std::visit(
      [](const auto& numbers) { return std::vector<T>(numbers.begin(), numbers.end()); }, values);
}

template Array<int> numbersAs(const NumberArray&);
template Array<float> numbersAs(const NumberArray&);
template Array<double> numbersAs(const NumberArray&);

PointProperty propertyAt(const PointProperty& property, std::span<const std::uint32_t> points) {
  const NumberType type = numberTypeOf(property.values);
  PointProperty chosen{property.name, emptyNumbers(type), property.components};
  reserveNumbers(chosen.values, points.size() * property.components);
  resizeNumbers(chosen.values, points.size() * property.components);
  const std::size_t each = property.components * bytesPerNumber(type);
  const std::uint8_t* from = bytesOfNumbers(property.values).data();
  std::uint8_t* to = editNumbers(chosen.values);
  parallelFor(points.size(), elementGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      std::memcpy(to + at * each, from + points[at] * each, each);
    }
  });
  return chosen;
}

bool holdsNormals(const PointProperty& property) {
  return property.name == "normal" && property.components == 3 &&
         numberTypeOf(property.values) == NumberType::Float;
}

}  // namespace coppice::detail
