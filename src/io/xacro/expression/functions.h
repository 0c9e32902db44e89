#pragma once

#include <span>

#include "io/xacro/expression/object.h"

namespace coppice::detail::xacro {

class Interpreter;

/// What a function is given.
struct Call {
  Interpreter& interpreter;
  Heap& heap;
  Object self{};  // Of a method.
  Items values{};
  Object keywords{};  // A dict, or None.

  const Object& operator[](std::size_t index) const { return values[index]; }
  /// One that may be given by place or by name. None if it is not.
  Object option(std::size_t index, std::string_view name) const;
  /// One that is only given by name.
  Object option(std::string_view name) const { return option(values.size(), name); }
};

struct Function {
  static constexpr std::size_t any = ~std::size_t{0};

  std::string_view name;
  std::size_t fewest;  // Of the values that are given by place.
  std::size_t most;
  Object (*run)(const Call& call);
  /// The names that it takes, each between spaces, or `*` for all.
  std::string_view keywords{};
};

/// Null if there is none of that name.
const Function* findFunction(std::span<const Function> functions, std::string_view name);

std::span<const Function> pythonFunctions();
std::span<const Function> mathFunctions();
std::span<const Function> stringMethods();
/// Those of a tuple are the first two.
std::span<const Function> listMethods();
std::span<const Function> dictMethods();

/// Python's `sorted`, with the call's `key` and `reverse`.
Items sortedItems(const Call& call, const Object& sequence);

}  // namespace coppice::detail::xacro
