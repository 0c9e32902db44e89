#pragma once

#include "io/xacro/expression/object.h"

namespace coppice::detail::xacro {

/// Python's operators, by their signs. An integer that would pass 64 bits becomes a float.
Object applyUnary(std::string_view sign, const Object& operand);
[[gnu::noinline]] Object applyBinary(Heap& heap, std::string_view sign, const Object& left,
                                     const Object& right);
/// Also `in`, `not in`, `is` and `is not`.
bool applyComparison(Heap& heap, std::string_view sign, const Object& left, const Object& right);

}  // namespace coppice::detail::xacro
