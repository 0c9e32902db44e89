#pragma once

#include "io/xacro/expression/object.h"

namespace coppice::detail::xacro {

struct Token {
  enum class Kind { End, Constant, Name, Sign };

  Kind kind = Kind::End;
  std::string_view text{};  // A keyword is a sign.
  Object constant{};
};

/// They view `text`, and the last is the end.
std::vector<Token> splitTokens(Heap& heap, std::string_view text);

/// Whether Python takes it as a variable's name.
bool isIdentifier(std::string_view text);

}  // namespace coppice::detail::xacro
