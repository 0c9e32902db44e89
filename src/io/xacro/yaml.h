#pragma once

#include "io/xacro/expression/interpreter.h"

namespace coppice::detail::xacro {

/// The first document, with the types that PyYAML gives it, which are those of YAML 1.1. An alias
/// shares its anchor's value. After a unit, such as `!degrees`, comes an expression over `names`.
Object parseYaml(Interpreter& interpreter, Names& names, std::string text,
                 std::string_view fileName);

}  // namespace coppice::detail::xacro
