#pragma once

#include "io/xacro/evaluator.h"

namespace coppice::detail::xacro {

/// One of xacro's own elements, whose attributes are evaluated in a scope.
class Directive {
 public:
  /// Warns of an attribute that looks like a misspelling of one of those that are `known`.
  Directive(Evaluator& evaluator, Scope& scope, pugi::xml_node element,
            std::initializer_list<const char*> known);

  bool has(const char* name) const { return !element_.attribute(name).empty(); }
  /// As it was written. This and the next three throw if it is missing.
  const char* written(const char* name) const;
  std::string_view text(const char* name) const;
  bool condition(const char* name) const;
  /// One that can name an element or an attribute.
  std::string xmlName(const char* name) const;

 private:
  Evaluator* evaluator_;
  Scope* scope_;
  pugi::xml_node element_;
};

/// Carries out a `<xacro:property>`.
void defineProperty(Evaluator& evaluator, Scope& scope, pugi::xml_node element);

}  // namespace coppice::detail::xacro
