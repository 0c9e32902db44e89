#pragma once

#include "io/xacro/evaluator.h"

namespace coppice::detail::xacro {

struct Macro {
  struct Parameter {
    std::string_view name;  // That of a block has its stars.
    bool isForwarded = false;
    std::string_view byDefault{};  // Empty for none.
  };

  std::string_view name;
  pugi::xml_node body;
  std::vector<Parameter> parameters{};
};

Macro parseMacro(Heap& heap, std::string_view name, pugi::xml_node element);

/// A call, whose parameters are bound before and after its blocks are expanded.
struct MacroCall {
  const Macro* macro = nullptr;
  pugi::xml_node element{};
  Scope* caller = nullptr;
  Scope* own = nullptr;

  /// `skipped` names the macro of a `<xacro:call>`.
  void bindAttributes(Evaluator& evaluator, pugi::xml_attribute skipped) const;
  /// The children of `blocks` are the call's, expanded.
  void bindBlocksAndDefaults(Evaluator& evaluator, pugi::xml_node blocks) const;
};

}  // namespace coppice::detail::xacro
