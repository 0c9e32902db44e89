#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "coppice/core/array.h"
#include "coppice/core/math.h"

namespace coppice {

/// A float, an integer, a Boolean (0 or 1), a vector or a colour for each element.
using AttributeArray =
    std::variant<Array<float>, Array<int>, Array<std::uint8_t>, Array<Vec3f>, Array<Rgba>>;

struct Attribute {
  std::string name{};
  AttributeArray values{};

  bool operator==(const Attribute&) const = default;
};

/// Named arrays of one length, in the order of their names. These names have a meaning:
///
/// | Name | Type | On | Where it is missing |
/// |---|---|---|---|
/// | `normal` | vector | points, corners | Smooth, with creases from 35 degrees. |
/// | `uv` | vector, whose z is unused | points, corners | Zero. |
/// | `uv1` | the same, for textures on the second set | points, corners | Zero. |
/// | `color` | colour | anything but edges | White. |
/// | `material` | integer | faces | The first. One that is out of range is the default. |
/// | `radius` | float | points | 1. |
/// | `id` | integer | anything | The index. It seeds random values. |
///
/// An instance's `color`, held between 0 and 1, multiplies the colours of all that it shows, unless
/// its point only picked that up from the surface that it lay on.
///
/// A name that starts with a dot is hidden: it serves a node's field output.
class Attributes {
 public:
  /// Null if there is none.
  const AttributeArray* find(std::string_view name) const;

  /// Null if there is none of that type.
  template <class T>
  const Array<T>* find(std::string_view name) const {
    return std::get_if<Array<T>>(find(name));
  }

  void set(std::string name, AttributeArray values);
  void remove(std::string_view name);

  bool empty() const { return attributes_.empty(); }
  std::size_t size() const { return attributes_.size(); }
  std::vector<Attribute>::const_iterator begin() const { return attributes_.begin(); }
  std::vector<Attribute>::const_iterator end() const { return attributes_.end(); }

  bool operator==(const Attributes&) const = default;

 private:
  std::vector<Attribute> attributes_;
};

}  // namespace coppice
