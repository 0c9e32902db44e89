#include "io/xacro/macro.h"

#include <algorithm>

#include "core/text/suggest.h"

namespace coppice::detail::xacro {
namespace {

constexpr std::string_view xmlSpaces = " \t\r\n";

bool skipPrefix(std::string_view& text, std::string_view prefix) {
  const bool isThere = text.starts_with(prefix);
  if (isThere) text.remove_prefix(prefix.size());
  return isThere;
}

void skipSpaces(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(xmlSpaces), text.size()));
}

/// It ends at a space that is not within quotes or a substitution.
std::string_view takeDefault(Heap& heap, std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && xmlSpaces.find(text[end]) == std::string_view::npos) {
    const std::string_view rest = text.substr(end);
    std::size_t length = 1;
    if (rest.starts_with("${") || rest.starts_with("$(")) {
      length = lengthOfSubstitution(heap, rest);
    } else if (rest[0] == '\'' || rest[0] == '"') {
      length = rest.find(rest[0], 1) + 1;
    }
    if (length == 0) refuse("the default {} is not closed", quote(text));
    end += length;
  }
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(end);
  return taken;
}

/// `name`, `name:=default`, `name:=^` or `name:=^|default`. The colon may be left out.
Macro::Parameter takeParameter(Heap& heap, std::string_view& text) {
  std::string_view name = text.substr(0, text.find_first_of(" \t\r\n="));
  if (name.ends_with(':')) name.remove_suffix(1);
  if (name.empty()) refuse("a parameter has no name before {}", quote(text));
  Macro::Parameter parameter{name};
  text.remove_prefix(name.size());
  skipSpaces(text);
  if (!skipPrefix(text, ":=") && !skipPrefix(text, "=")) return parameter;
  skipSpaces(text);
  parameter.isForwarded = skipPrefix(text, "^|") || skipPrefix(text, "^");
  parameter.byDefault = takeDefault(heap, text);
  return parameter;
}

pugi::xml_node elementFrom(pugi::xml_node node) {
  while (node && node.type() != pugi::node_element) node = node.next_sibling();
  return node;
}

[[noreturn]] void refuseParameter(const Macro& macro, std::string_view name) {
  std::vector<std::string> names;
  names.reserve(macro.parameters.size());
  for (const Macro::Parameter& parameter : macro.parameters) names.emplace_back(parameter.name);
  refuse("macro {} has no parameter {}{}", quote(macro.name), quote(name), didYouMean(name, names));
}

}  // namespace

Macro parseMacro(Heap& heap, std::string_view name, pugi::xml_node element) {
  skipPrefix(name, "xacro:");
  if (name.empty() || name == "call" || name.find('.') != std::string_view::npos) {
    refuse("a macro cannot be called {}", quote(name));
  }
  Macro macro{name, element};
  std::string_view text = element.attribute("params").value();
  heap.spend(text.size() + 4, Heap::step);
  for (skipSpaces(text); !text.empty(); skipSpaces(text)) {
    macro.parameters.push_back(takeParameter(heap, text));
  }
  return macro;
}

void MacroCall::bindAttributes(Evaluator& evaluator, pugi::xml_attribute skipped) const {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    evaluator.heap().spend(macro->parameters.size() + 4, 1 + name.size() / 4);
    if (attribute == skipped || name.starts_with("xmlns:")) continue;
    evaluator.setPlace({element, attribute});
    if (std::ranges::count(macro->parameters, name, &Macro::Parameter::name) == 0) {
      refuseParameter(*macro, name);
    }
    own->set(name, evaluator.substitute(attribute.value(), *caller));
  }
}

void MacroCall::bindBlocksAndDefaults(Evaluator& evaluator, pugi::xml_node blocks) const {
  evaluator.setPlace({element});
  pugi::xml_node block = elementFrom(blocks.first_child());
  for (const auto& [name, isForwarded, byDefault] : macro->parameters) {
    evaluator.heap().spend(Heap::step + name.size());
    if (name.starts_with('*')) {
      if (!block) refuse("macro {} needs a block for {}", quote(macro->name), quote(name));
      own->setBlock(name, block);
      block = elementFrom(block.next_sibling());
    } else if (!own->hasOwn(name)) {
      const std::optional<Object> outer = isForwarded ? caller->find(name) : std::nullopt;
      if (!outer && byDefault.empty()) {
        refuse("macro {} needs a value for {}", quote(macro->name), quote(name));
      }
      own->set(name, outer ? *outer : evaluator.substitute(byDefault, *caller));
    }
  }
  if (block) refuse("macro {} takes no block for <{}>", quote(macro->name), block.name());
}

}  // namespace coppice::detail::xacro
