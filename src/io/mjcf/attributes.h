#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "coppice/core/math.h"

#include "io/robot/robot_file.h"

namespace coppice::detail::mjcf {

/// The attributes of an element, and those that it inherits from its default class. A fault is
/// reported where the value was written.
class Attributes {
 public:
  explicit Attributes(RobotElement element, const Attributes* inherited = nullptr);

  RobotElement element() const { return element_; }
  /// The nearest element that has one of these attributes, or null.
  RobotElement holderOf(std::initializer_list<const char*> names) const;
  bool has(const char* name) const { return static_cast<bool>(holderOf({name})); }

  std::string_view text(const char* name) const { return holderOf({name}).attribute(name); }
  /// One of `words`. The first is the default.
  std::string_view choice(const char* name, std::initializer_list<std::string_view> words) const;
  bool flag(const char* name, bool fallback = false) const;

  /// The numbers that an element leaves off the end are inherited, if it has the `least`.
  template <std::size_t Count>
  std::array<double, Count> numbers(const char* name, std::array<double, Count> fallback = {},
                                    std::size_t least = Count) const {
    fill(name, fallback, least);
    return fallback;
  }
  double number(const char* name, double fallback = 0) const {
    return numbers<1>(name, {fallback})[0];
  }
  /// A whole number within these bounds.
  int integer(const char* name, int fallback, int least, int most) const;
  Vec2 pair(const char* name, const Vec2& fallback = Vec2(0)) const;
  Vec3 vector(const char* name, const Vec3& fallback = Vec3(0)) const;
  /// Of unit length.
  Vec3 direction(const char* name, const Vec3& fallback) const;
  /// Any number of groups of `multiple` numbers.
  std::vector<double> list(const char* name, std::size_t multiple = 1) const;

 private:
  void fill(const char* name, std::span<double> values, std::size_t least) const;

  RobotElement element_;
  const Attributes* inherited_;
  int depth_ = 0;
};

}  // namespace coppice::detail::mjcf
