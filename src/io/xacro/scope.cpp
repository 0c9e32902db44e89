#include "io/xacro/scope.h"

#include <algorithm>
#include <utility>

#include "core/text/suggest.h"
#include "io/xacro/evaluator.h"

namespace coppice::detail::xacro {

Object asLiteral(const Object& value) {
  if (!value.isString()) return value;
  const std::string_view text = value.text;
  if (text.size() >= 2 && text.front() == '\'' && text.back() == '\'') {
    return stringView(text.substr(1, text.size() - 2));
  }
  if (const auto whole = parseWhole(text)) return *whole;
  // Too many for 64 bits, as in a serial number, which a float would round.
  if (text.find_first_not_of("0123456789") == std::string_view::npos) return value;
  if (const auto real = parseReal(text)) return *real;
  const std::optional<bool> truth = asCondition(value);
  return truth ? boolObject(*truth) : value;
}

std::optional<bool> asCondition(const Object& value) {
  if (!value.isString()) return isTrue(value);
  if (value.text == "true" || value.text == "True") return true;
  if (value.text == "false" || value.text == "False") return false;
  const std::optional<Object> number = parseReal(value.text);
  return number ? std::optional(isTrue(*number)) : std::nullopt;
}

template <class Value>
std::pair<Value*, Scope*> Scope::seek(Table<Value> Scope::* table, std::string_view name) {
  Heap& heap = evaluator_->heap();
  for (Scope* scope = this; scope; scope = scope->parent_) {
    Table<Value>& entries = scope->*table;
    heap.spend(4 + name.size() / 2);
    if (entries.empty()) continue;
    if (const auto found = entries.find(name); found != entries.end()) {
      return {&found->second, scope};
    }
  }
  return {};
}

template <class Value>
std::vector<std::string> Scope::namesIn(Table<Value> Scope::* table) const {
  std::vector<std::string> names;
  for (const Scope* scope = this; scope; scope = scope->parent_) {
    // A short name is near to one of the many functions by chance.
    if (scope != this && scope->kind_ == Kind::BuiltIn) break;
    const auto first = static_cast<std::ptrdiff_t>(names.size());
    for (const auto& entry : scope->*table) names.emplace_back(entry.first);
    std::sort(names.begin() + first, names.end());
  }
  return names;
}

void Scope::spendOnEntry(std::string_view name) {
  evaluator_->heap().spend(4 * Heap::step + name.size());
}

std::optional<Object> Scope::find(std::string_view name) {
  const auto [property, owner] = seek(&Scope::properties_, name);
  if (!property) return std::nullopt;
  if (property->lazyPlace.element) {
    if (std::exchange(property->isBeingEvaluated, true)) {
      refuse(
          "property {} is defined in terms of itself; lazy_eval=\"false\" lets it use its "
          "earlier value",
          quote(name));
    }
    property->value =
        evaluator_->evaluateProperty(name, property->value.text, *owner, property->lazyPlace);
    property->lazyPlace = {};
  }
  return property->value;
}

std::string Scope::whyMissing(std::string_view name) const {
  return fmt::format("{} {} is not defined{}", kind_ == Kind::BuiltIn ? "the name" : "property",
                     quote(name), didYouMean(name, namesIn(&Scope::properties_)));
}

bool Scope::has(std::string_view name) { return seek(&Scope::properties_, name).first != nullptr; }

void Scope::set(std::string_view name, const Object& value) {
  spendOnEntry(name);
  evaluator_->heap().spend(value.text.size());
  properties_.insert_or_assign(name, Property{asLiteral(value)});
}

void Scope::setLazily(std::string_view name, std::string_view text, const Place& place) {
  set(name, stringView(text));
  if (Property& property = properties_.at(name); property.value.isString()) {
    property.lazyPlace = place;
  }
}

void Scope::remove(std::string_view name) {
  for (Scope* scope = this; scope->kind_ != Kind::BuiltIn; scope = scope->parent_) {
    evaluator_->heap().spend(4 + name.size());
    scope->properties_.erase(name);
  }
}

void Scope::setBlock(std::string_view name, pugi::xml_node block) {
  spendOnEntry(name);
  blocks_[name] = block;
}

pugi::xml_node Scope::findBlock(std::string_view name) {
  const pugi::xml_node* block = seek(&Scope::blocks_, name).first;
  return block ? *block : pugi::xml_node();
}

void Scope::setMacro(std::string_view name, const Macro& macro) {
  spendOnEntry(name);
  macros_[name] = &macro;
}

std::pair<const Macro*, Scope*> Scope::findMacro(std::string_view name) {
  Scope* scope = this;
  for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.')) {
    const std::optional<Object> space = scope->find(name.substr(0, dot));
    scope = space && space->type == Type::Namespace ? dynamic_cast<Scope*>(space->names) : nullptr;
    if (!scope || scope->kind_ != Kind::Namespace) return {};
    name.remove_prefix(dot + 1);
  }
  const Macro* const* macro = scope->seek(&Scope::macros_, name).first;
  return {macro ? *macro : nullptr, scope};
}

std::vector<std::string> Scope::macroNames() const { return namesIn(&Scope::macros_); }

Scope& Scope::global() {
  Scope* scope = this;
  for (; scope->kind_ != Kind::Global; scope = scope->parent_) evaluator_->heap().spend(4);
  return *scope;
}

Scope* Scope::caller() {
  if (kind_ == Kind::Global) return nullptr;
  Scope* scope = parent_;
  for (; kind_ == Kind::Call && scope->kind_ == Kind::Namespace; scope = scope->parent_) {
    evaluator_->heap().spend(4);
  }
  return scope;
}

}  // namespace coppice::detail::xacro
