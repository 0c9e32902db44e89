#include "io/xacro/directive.h"

#include <algorithm>
#include <array>

#include "core/text/suggest.h"
#include "io/xacro/expression/tokens.h"

namespace coppice::detail::xacro {
namespace {

bool isXmlName(std::string_view name) {
  const auto isAllowed = [](char letter) {
    const char word[] = {'a', letter, 0};
    return letter == '-' || letter == '.' || letter == ':' || (letter != 0 && isIdentifier(word));
  };
  return !name.empty() && name.find_first_of("0123456789-.") != 0 &&
         std::ranges::all_of(name, isAllowed);
}

}  // namespace

Directive::Directive(Evaluator& evaluator, Scope& scope, pugi::xml_node element,
                     std::initializer_list<const char*> known)
    : evaluator_(&evaluator), scope_(&scope), element_(element) {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    evaluator.heap().spend(Heap::step + name.size() + std::string_view(attribute.value()).size());
    if (std::ranges::count(known, name) > 0) continue;
    evaluator.heap().spend(32, Heap::step);
    const std::string hint = didYouMean(name, std::vector<std::string>(known.begin(), known.end()));
    if (!hint.empty()) {
      evaluator.warn(fmt::format("<{}> has no attribute {}{}", element.name(), quote(name), hint));
    }
  }
}

const char* Directive::written(const char* name) const {
  const pugi::xml_attribute attribute = element_.attribute(name);
  evaluator_->setPlace({element_, attribute});
  if (!attribute) refuse("<{}> needs the attribute '{}'", element_.name(), name);
  return attribute.value();
}

std::string_view Directive::text(const char* name) const {
  return evaluator_->substituteAsText(written(name), *scope_);
}

bool Directive::condition(const char* name) const {
  const Object value = evaluator_->substitute(written(name), *scope_);
  evaluator_->heap().spend(value.text.size());
  if (const std::optional<bool> truth = asCondition(value)) return *truth;
  refuse("the condition {} gives {}, which is not true, false or a number", quote(written(name)),
         quote(value.text));
}

std::string Directive::xmlName(const char* name) const {
  const std::string_view value = text(name);
  evaluator_->heap().spend(value.size(), Heap::step);
  if (!isXmlName(value)) refuse("{} is not a name that XML allows", quote(value));
  return std::string(value);
}

void defineProperty(Evaluator& evaluator, Scope& scope, pugi::xml_node element) {
  const Directive property(evaluator, scope, element,
                           {"name", "value", "default", "remove", "scope", "lazy_eval"});
  const std::string_view name = property.text("name");
  if (!isIdentifier(name)) refuse("property {} needs a name that Python allows", quote(name));
  const bool removes = property.has("remove") && property.condition("remove");
  const bool hasDefault = property.has("default");
  if (std::ranges::count(std::array{property.has("value"), hasDefault, removes}, true) > 1) {
    refuse("property {} can have only one of value, default and remove", quote(name));
  }
  if (removes) scope.remove(name);
  if (removes || (hasDefault && scope.has(name))) return;

  const std::string_view reach = element.attribute("scope").value();
  const bool isLocal = reach != "global" && reach != "parent";
  Scope* target = isLocal ? &scope : (reach == "global" ? &scope.global() : scope.caller());
  const char* source = hasDefault ? "default" : "value";
  if (!target) {
    evaluator.warn(fmt::format("property {} is ignored, as it has no parent scope", quote(name)));
  } else if (!property.has(source)) {
    target->setBlock(evaluator.heap().keep(fmt::format("**{}", name)), element);
  } else if (isLocal && (!property.has("lazy_eval") || property.condition("lazy_eval"))) {
    target->setLazily(name, property.written(source), {element, element.attribute(source)});
  } else {
    target->set(name, evaluator.substitute(property.written(source), scope));
  }
}

}  // namespace coppice::detail::xacro
