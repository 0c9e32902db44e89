#pragma once

#include "io/xacro/expression/object.h"

/// Python's ways of writing values, to the last digit.
namespace coppice::detail::xacro {

std::string strOf(Heap& heap, const Object& object);
std::string reprOf(Heap& heap, const Object& object);

/// How one value is written, as in `{:+08.3f}` or `%+08.3f`.
struct FormatSpec {
  std::string_view fill = " ";
  char align = 0;
  char sign = 0;
  char grouping = 0;
  char type = 0;
  bool hasPrefix = false;
  std::size_t width = 0;
  std::optional<std::size_t> precision{};
};

std::string formatBySpec(Heap& heap, const Object& object, const FormatSpec& spec);

/// `pattern % values`.
std::string formatByPercent(Heap& heap, std::string_view pattern, const Object& values);
/// `pattern.format(*values, **keywords)`.
std::string formatByBraces(Heap& heap, std::string_view pattern, const Items& values,
                           const Object& keywords);

}  // namespace coppice::detail::xacro
