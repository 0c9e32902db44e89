#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "coppice/core/array.h"

namespace coppice {

/// Numbers of one of the types that PLY and PCD have.
using NumberArray =
    std::variant<Array<std::int8_t>, Array<std::uint8_t>, Array<std::int16_t>, Array<std::uint16_t>,
                 Array<std::int32_t>, Array<std::uint32_t>, Array<std::int64_t>,
                 Array<std::uint64_t>, Array<float>, Array<double>>;

struct ValueRange {
  double min = 0;
  double max = 0;

  bool operator==(const ValueRange&) const = default;
};

/// What each point of a cloud has besides its position and colour, such as an intensity. One name
/// has a meaning: `normal`, of three floats, is turned with its points when they are saved.
struct PointProperty {
  std::string name{};
  /// `components` numbers for each point in turn.
  NumberArray values{};
  std::size_t components = 1;

  /// Of numbers, and not of points.
  std::size_t size() const;
  /// As in NumPy: `uint16`, `float32` and so on.
  std::string_view typeName() const;
  /// Of all its finite numbers, if it has any.
  std::optional<ValueRange> range() const;

  bool operator==(const PointProperty&) const = default;
};

}  // namespace coppice
