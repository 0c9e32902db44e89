#include "io/xacro/evaluator.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/text/numbers.h"
#include "io/xacro/expression/formatting.h"
#include "io/xacro/yaml.h"

namespace coppice::detail::xacro {

/// xacro stops at the first closing bracket, so `${dict(a={})}` is an error there. Nested
/// brackets are matched here, which changes nothing that xacro accepts.
std::size_t lengthOfSubstitution(Heap& heap, std::string_view text) {
  const char opening = text[1];
  const char closing = opening == '{' ? '}' : ')';
  int depth = 0;
  char openQuote = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char letter = text[at];
    if (openQuote != 0) {
      if (letter == openQuote) openQuote = 0;
      at += letter == '\\' ? 1 : 0;
    } else if (opening == '{' && (letter == '\'' || letter == '"')) {
      openQuote = letter;
    } else if (letter == opening) {
      ++depth;
    } else if (letter == closing && --depth == 0) {
      return at + 1;
    }
  }
  heap.spend(text.size());  // The next one may search to the end again.
  return text.find(closing) + 1;
}

Evaluator::Evaluator(XmlFile& xml, Packages& packages, Heap& heap)
    : Interpreter(heap), xml_(&xml), files_(xml, packages, heap) {
  for (const auto& [name, value] : xml.source().options().arguments) arguments_[name] = value;
  addBuiltIns();
}

Scope& Evaluator::newScope(Scope::Kind kind, Scope* parent) {
  heap().spend(10, Heap::step);
  return scopes_.emplace_back(*this, kind, parent);
}

Object Evaluator::substitute(std::string_view text, Scope& scope) {
  heap().spend(text.size() + Heap::step);
  if (text.find('$') == std::string_view::npos) return stringView(text);
  const Heap::Level level(heap());
  const Object first = takePiece(text, scope);
  if (text.empty()) return first;
  std::string all = strOf(heap(), first);
  while (!text.empty()) all += strOf(heap(), takePiece(text, scope));
  return heap().string(all);
}

std::string_view Evaluator::substituteAsText(std::string_view text, Scope& scope) {
  const Object value = substitute(text, scope);
  heap().spend(value.text.size());
  return value.isString() ? value.text : heap().keep(strOf(heap(), value));
}

Object Evaluator::takePiece(std::string_view& text, Scope& scope) {
  const auto take = [&](std::size_t size) {
    const std::string_view taken = text.substr(0, size);
    text.remove_prefix(taken.size());
    return taken;
  };
  heap().spend(Heap::step);
  const std::size_t dollars = std::min(text.find_first_not_of('$'), text.size());
  if (dollars == 0 || dollars == text.size() || (text[dollars] != '{' && text[dollars] != '(')) {
    return stringView(take(text.find('$', dollars)));
  }
  if (dollars > 1) return stringView(take(dollars + 1).substr(1));

  const std::size_t length = lengthOfSubstitution(heap(), text);
  if (length == 0) refuse("{} is not closed", quote(text));
  const std::string_view whole = take(length);
  const std::string_view outer = std::exchange(substitution_, whole);
  const std::string_view inner = substituteAsText(whole.substr(2, length - 3), scope);
  const Object value = whole[1] == '{' ? evaluate(inner, scope) : stringView(runCommand(inner));
  substitution_ = outer;
  return value;
}

Object Evaluator::evaluateProperty(std::string_view name, std::string_view text, Scope& scope,
                                   const Place& place) {
  openProperties_.push_back({name, std::exchange(place_, place)});
  const std::string_view outer = std::exchange(substitution_, {});
  const Object value = substitute(text, scope);
  heap().spend(value.text.size());
  substitution_ = outer;
  place_ = openProperties_.back().usedAt;
  openProperties_.pop_back();
  return asLiteral(value);
}

std::string_view Evaluator::runCommand(std::string_view text) {
  heap().spend(text.size(), 8);
  std::string_view rest = text;
  const std::string_view command = takeXmlWord(rest);
  if (command == "eval") return evaluateCommand(rest);
  if (command == "dirname") return absoluteName("");
  if (command == "cwd") {
    std::error_code ignored;
    heap().spend(16, Heap::step);
    return heap().keep(pathAsText(std::filesystem::current_path(ignored)));
  }
  if (command != "arg" && command != "find" && command != "env" && command != "optenv") {
    refuse("{} is not one of arg, find, env, optenv, eval, dirname and cwd", quote(command));
  }
  const std::string_view name = takeXmlWord(rest);
  if (name.empty() || (command != "optenv" && !trim(rest).empty())) {
    refuse("$({}) needs one name", command);
  }
  if (command == "arg") return argument(name);
  if (command == "find") return files_.packageFolder(name);
  if (command == "env") return variable(name);
  if (const auto value = files_.variable(name)) return *value;
  return heap().keep(fmt::format("{}", fmt::join(splitTrimmed(rest, " \t\r\n"), " ")));
}

void Evaluator::declareArgument(std::string_view name, const char* byDefault, Scope& scope) {
  if (findArgument(name) || !byDefault) return;
  heap().spend(4, Heap::step);
  const std::string_view value = substituteAsText(byDefault, scope);
  arguments_[name] = value;
}

std::optional<std::string_view> Evaluator::findArgument(std::string_view name) {
  heap().spend(name.size() + Heap::step, 4);
  const auto found = arguments_.find(name);
  if (found == arguments_.end()) return std::nullopt;
  usedArguments_.emplace(name);
  return found->second;
}

std::string_view Evaluator::argument(std::string_view name) {
  if (const auto value = findArgument(name)) return *value;
  refuse("argument {} has no value and no default: give it one with --arg NAME=VALUE", quote(name));
}

std::string_view Evaluator::variable(std::string_view name) {
  if (const auto value = files_.variable(name)) return *value;
  refuse("the environment variable {} is not set", quote(name));
}

std::string_view Evaluator::absoluteName(std::string_view name) {
  if (name.starts_with("$(find ")) return name;
  heap().spend(name.size() + folder_->native().size() + Heap::step, Heap::step);
  std::error_code ignored;
  const std::filesystem::path here = std::filesystem::absolute(*folder_ / ".", ignored);
  const std::filesystem::path plain = here.lexically_normal().parent_path();
  return heap().keep(pathAsText(name.empty() ? plain : plain / pathFromText(name)));
}

Object Evaluator::loadYaml(std::string_view name) {
  constexpr std::uint64_t costOfByte = 64;
  constexpr std::size_t largestYaml = 1 << 20;  // Its parser may take 250 times as much memory.
  const Heap::Level level(heap(), 100);         // And it recurses.
  if (std::exchange(isLoadingYaml_, true)) refuse("a YAML file cannot load another");
  const auto [file, text] = files_.read(name, *folder_, costOfByte);
  if (text.size() > largestYaml) refuse("'{}' is over the limit of 1 MiB for YAML", file.string());
  const Object document = parseYaml(*this, *builtIns_, text, pathAsText(file));
  isLoadingYaml_ = false;
  return document;
}

void Evaluator::warn(const std::string& cause) {
  heap().spend(cause.size() + 8 * Heap::step);
  // A macro would repeat it at each call.
  if (warnings_.insert(cause).second) xml_->warn(place_.element, cause);
}

void Evaluator::fail(const std::string& cause, const std::string& context) const {
  const auto describe = [&](const Place& place) {
    return xml_->placeOfAttribute(place.element, place.attribute);
  };
  std::vector<std::string> remarks;
  if (!substitution_.empty()) remarks.push_back("in " + quote(substitution_));
  if (!openProperties_.empty()) {
    const OpenProperty& last = openProperties_.back();
    remarks.push_back(
        fmt::format("in property {}, used on {}", quote(last.name), describe(last.usedAt)));
  }
  if (!context.empty()) remarks.push_back(context);
  xml_->source().fail(
      describe(place_),
      remarks.empty() ? cause : fmt::format("{} ({})", cause, fmt::join(remarks, "; ")));
}

void Evaluator::forgetError() {
  substitution_ = {};
  openProperties_.clear();
  isLoadingYaml_ = false;
}

}  // namespace coppice::detail::xacro
