#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "coppice/scene/point_property.h"

/// Numbers whose type a file chooses, for code that need only move their bytes.
namespace coppice::detail {

/// In the order of `NumberArray`'s alternatives.
enum class NumberType { Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float, Double };

inline std::size_t bytesPerNumber(NumberType type) {
  if (type == NumberType::Float) return 4;
  return type == NumberType::Double ? 8 : std::size_t{1} << (static_cast<int>(type) / 2);
}

inline NumberType numberTypeOf(const NumberArray& values) {
  return static_cast<NumberType>(values.index());
}

/// Gives `visit(T{})`, where `T` is the type in C++.
template <class Visit>
auto withNumberType(NumberType type, const Visit& visit) {
  switch (type) {
      // clang-format off
    case NumberType::Int8: return visit(std::int8_t{});
    case NumberType::Uint8: return visit(std::uint8_t{});
    case NumberType::Int16: return visit(std::int16_t{});
    case NumberType::Uint16: return visit(std::uint16_t{});
    case NumberType::Int32: return visit(std::int32_t{});
    case NumberType::Uint32: return visit(std::uint32_t{});
    case NumberType::Int64: return visit(std::int64_t{});
    case NumberType::Uint64: return visit(std::uint64_t{});
    case NumberType::Float: return visit(float{});
    case NumberType::Double: break;
      // clang-format on
  }
  return visit(double{});
}

NumberArray emptyNumbers(NumberType type);
/// For an array that is about to be filled.
void reserveNumbers(NumberArray& values, std::size_t count);
void resizeNumbers(NumberArray& values, std::size_t count);
/// `bytes` holds whole numbers of the array's type.
void appendNumbers(NumberArray& values, std::span<const std::uint8_t> bytes);

std::span<const std::uint8_t> bytesOfNumbers(const NumberArray& values);
std::uint8_t* editNumbers(NumberArray& values);

/// `T` is `float`, `double`, or `int` for integers that fit one.
template <class T>
Array<T> numbersAs(const NumberArray& values);

/// What the property holds for these points.
PointProperty propertyAt(const PointProperty& property, std::span<const std::uint32_t> points);

/// Whether it is `normal`, with three floats for each point.
bool holdsNormals(const PointProperty& property);

}  // namespace coppice::detail
