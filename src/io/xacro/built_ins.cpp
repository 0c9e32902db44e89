#include <algorithm>
#include <array>
#include <limits>
#include <numbers>

#include "io/xacro/evaluator.h"
#include "io/xacro/expression/formatting.h"

// The names that every xacro file has.
namespace coppice::detail::xacro {
namespace {

Evaluator& evaluatorOf(const Call& call) { return static_cast<Evaluator&>(call.interpreter); }

std::string messageOf(const Call& call) {
  constexpr std::size_t longest = 1000;
  std::string message;
  for (const Object& value : call.values) {
    if (!message.empty()) message += ' ';
    message += strOf(call.heap, value);
  }
  for (char& letter : message) letter = static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  std::size_t end = std::min(message.size(), longest);
  while (end < message.size() && isContinuationByte(message[end])) ++end;
  return message.substr(0, end);
}

Object warnWithMessage(const Call& call) {
  evaluatorOf(call).warn(messageOf(call));
  return stringView("");
}

Object tokenize(const Call& call) {
  const Object given = call.option(1, "sep");
  const std::string_view separators = given.type == Type::None ? ",; " : asString(given);
  const Object skips = call.option(2, "skip_empty");
  std::string_view text = asString(call[0]);
  call.heap.spend(text.size(), Heap::step + separators.size());
  Items tokens;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find_first_of(separators);
    const std::string_view token = text.substr(0, end);
    if (!token.empty() || (skips.type != Type::None && !isTrue(skips))) {
      tokens.push_back(stringView(token));
    }
  }
  return call.heap.list(std::move(tokens));
}

template <std::string_view (Evaluator::*method)(std::string_view)>
Object ofName(const Call& call) {
  return stringView((evaluatorOf(call).*method)(call.values.empty() ? "" : asString(call[0])));
}

Object emptyString(const Call& /*call*/) { return stringView(""); }

/// The first three are also known without `xacro.`.
constexpr auto xacroTable = std::to_array<Function>({
    {"load_yaml", 1, 1, [](const Call& c) { return evaluatorOf(c).loadYaml(asString(c[0])); }},
    {"abs_filename", 1, 1, ofName<&Evaluator::absoluteName>},
    {"dotify", 1, 1, [](const Call& c) { return c[0]; }},  // Every dict has dotted access.
    {"arg", 1, 1, ofName<&Evaluator::argument>},
    {"tokenize", 1, 3, tokenize, " sep skip_empty "},
    {"message", 0, Function::any, emptyString, "*"},
    {"print_location", 0, 0, emptyString},
    {"warning", 0, Function::any, warnWithMessage, "*"},
    {"error", 0, Function::any, warnWithMessage, "*"},
    {"fatal", 0, Function::any, [](const Call& c) -> Object { throw Error(messageOf(c)); }},
});

/// An argument's value as `$(eval)` sees it, by the rules of roslaunch.
Object typedArgument(Heap& heap, std::string_view text) {
  heap.spend(text.size(), 4);
  const bool hasPoint = text.find('.') != std::string_view::npos;
  if (const auto number = hasPoint ? parseReal(text) : parseWhole(text)) return *number;
  const std::string word = toLower(text);
  return word == "true" || word == "false" ? boolObject(word == "true") : stringView(text);
}

Object variableOrDefault(const Call& call) {
  if (const auto value = evaluatorOf(call).files().variable(asString(call[0]))) {
    return stringView(*value);
  }
  return call.values.size() > 1 ? call[1] : stringView("");
}

constexpr auto commandTable = std::to_array<Function>({
    {"arg", 1, 1,
     [](const Call& c) { return typedArgument(c.heap, evaluatorOf(c).argument(asString(c[0]))); }},
    {"dirname", 0, 0, ofName<&Evaluator::absoluteName>},
    {"env", 1, 1, ofName<&Evaluator::variable>},
    {"find", 1, 1,
     [](const Call& c) {
       return stringView(evaluatorOf(c).files().packageFolder(asString(c[0])));
     }},
    {"optenv", 1, 2, variableOrDefault},
});

/// `$(eval)` sees the arguments, and no properties.
class CommandNames : public Names {
 public:
  CommandNames(Evaluator& evaluator, Scope& own) : evaluator_(&evaluator), own_(&own) {}

  std::optional<Object> find(std::string_view name) override {
    if (auto found = own_->find(name)) return found;
    if (const auto text = evaluator_->findArgument(name)) {
      return typedArgument(evaluator_->heap(), *text);
    }
    return evaluator_->builtIns().find(name);
  }
  std::string whyMissing(std::string_view name) const override {
    return fmt::format("{} is no argument, and $(eval) cannot see properties", quote(name));
  }

 private:
  Evaluator* evaluator_;
  Scope* own_;
};

void addFunctions(Scope& scope, std::span<const Function> functions) {
  for (const Function& function : functions) scope.set(function.name, functionObject(function));
}

}  // namespace

void Evaluator::addBuiltIns() {
  Scope& math = newScope(Scope::Kind::BuiltIn, nullptr);
  addFunctions(math, mathFunctions());
  math.set("pi", floatObject(std::numbers::pi));
  math.set("tau", floatObject(2 * std::numbers::pi));
  math.set("e", floatObject(std::numbers::e));
  math.set("inf", floatObject(std::numeric_limits<double>::infinity()));
  math.set("nan", floatObject(std::numeric_limits<double>::quiet_NaN()));

  Scope& python = newScope(Scope::Kind::BuiltIn, nullptr);
  addFunctions(python, pythonFunctions());
  Scope& own = newScope(Scope::Kind::BuiltIn, nullptr);
  addFunctions(own, xacroTable);

  builtIns_ = &newScope(Scope::Kind::BuiltIn, &math);
  builtIns_->set("math", namespaceObject(math));
  builtIns_->set("python", namespaceObject(python));
  builtIns_->set("xacro", namespaceObject(own));
  addFunctions(*builtIns_, std::span(xacroTable).first(3));
  for (const std::string_view name : {"bool", "dict", "float", "int", "len", "list", "map", "max",
                                      "min", "range", "round", "sorted", "str"}) {
    builtIns_->set(name, *python.find(name));
  }

  commandNames_ = &newScope(Scope::Kind::BuiltIn, &math);
  addFunctions(*commandNames_, commandTable);
  commandNames_->set("true", boolObject(true));
  commandNames_->set("false", boolObject(false));
}

std::string_view Evaluator::evaluateCommand(std::string_view expression) {
  CommandNames names(*this, *commandNames_);
  return heap().keep(strOf(heap(), evaluate(expression, names)));
}

}  // namespace coppice::detail::xacro
