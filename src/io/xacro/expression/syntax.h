#pragma once

#include "io/xacro/expression/object.h"

namespace coppice::detail::xacro {

/// A node of a parsed expression.
struct Syntax {
  enum class Kind {
    Constant,
    Name,           // word
    Unary,          // word operand
    Binary,         // left word right
    Logic,          // left word right, with `and` or `or`
    Chain,          // first, and a Comparison for each further operand
    Comparison,     // word operand
    Conditional,    // value if test else other
    Attribute,      // object.word
    Index,          // object[index]
    Slice,          // object[start:stop:step]
    Call,           // function(arguments...)
    Keyword,        // word=value
    Unpacking,      // *values or **entries
    Entry,          // key: value
    Collection,     // items..., within the bracket that is its word
    Comprehension,  // the same, with an item and its For and If clauses
    For,            // for target in values
    If,             // if test
    Lambda,         // lambda target: body
  };

  Kind kind = Kind::Constant;
  std::string_view word{};
  std::vector<const Syntax*> parts{};
  Object constant{};
};

/// The tree views `text`, and its nodes are added to `nodes`.
const Syntax& parseExpression(Heap& heap, std::string_view text, std::deque<Syntax>& nodes);

}  // namespace coppice::detail::xacro
