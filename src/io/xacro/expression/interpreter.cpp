#include "io/xacro/expression/interpreter.h"

#include "core/text/text.h"
#include "io/xacro/expression/collections.h"
#include "io/xacro/expression/operators.h"

namespace coppice::detail::xacro {
namespace {

using Kind = Syntax::Kind;

Object orMissing(const std::optional<Object>& found, const Names& names, std::string_view name) {
  if (!found) throw Error(names.whyMissing(name));
  return *found;
}

Object attributeOf(Heap& heap, const Object& object, std::string_view name) {
  if (object.type == Type::Dict) return itemAt(heap, object, stringView(name));
  if (object.type != Type::Namespace) {
    refuse("'{}' has no attribute {}", typeName(object), quote(name));
  }
  return orMissing(object.names->find(name), *object.names, name);
}

std::span<const Function> methodsOf(const Object& object) {
  if (object.isString()) return stringMethods();
  if (object.type == Type::List) return listMethods();
  if (object.type == Type::Tuple) return listMethods().first(2);
  return object.type == Type::Dict ? dictMethods() : std::span<const Function>();
}

void checkCall(const Function& function, const Call& call) {
  if (call.values.size() < function.fewest || call.values.size() > function.most) {
    refuse("{}() cannot take {} arguments", function.name, call.values.size());
  }
  // Most functions pass over their strings, and some search for one in another.
  call.heap.spend(call.self.text.size() + Heap::step, 4);
  for (const Object& value : call.values) {
    call.heap.spend(value.text.size(), 4 + call.self.text.size() / 16);
  }
  if (call.keywords.type != Type::Dict || function.keywords == "*") return;
  for (const Object& key : call.keywords.dict->keys) {
    if (function.keywords.find(fmt::format(" {} ", asString(key))) == std::string_view::npos) {
      refuse("{}() has no argument {}", function.name, quote(key.text));
    }
  }
}

}  // namespace

Object Call::option(std::size_t index, std::string_view name) const {
  if (index < values.size()) return values[index];
  if (keywords.type != Type::Dict) return {};
  const Object* value = findKey(heap, *keywords.dict, stringView(name));
  return value ? *value : Object();
}

const Function* findFunction(std::span<const Function> functions, std::string_view name) {
  for (const Function& function : functions) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

Object Interpreter::evaluate(std::string_view expression, Names& names) {
  return valueOf(parsed(expression), {&names});
}

Object Interpreter::apply(const Object& function, Items values) {
  const Heap::Level level(*heap_, 16);  // For the caller, which may be a sort.
  return invoke(function, {.interpreter = *this, .heap = *heap_, .values = std::move(values)});
}

const Syntax& Interpreter::parsed(std::string_view expression) {
  heap_->spend(expression.size() + Heap::step);
  if (const auto known = expressions_.find(expression); known != expressions_.end()) {
    return *known->second;
  }
  const std::string_view kept = heap_->keep(expression);
  return *expressions_.emplace(kept, &parseExpression(*heap_, kept, nodes_)).first->second;
}

Object Interpreter::valueOf(const Syntax& node, const Environment& environment) {
  const Heap::Level level(*heap_);
  switch (node.kind) {
    case Kind::Constant:
      return node.constant;
    case Kind::Name:
      return orMissing(findName(node.word, environment), *environment.names, node.word);
    case Kind::Chain:
      return valueOfChain(node, environment);
    case Kind::Slice:
      return valueOfSlice(node, environment);
    case Kind::Call:
      return valueOfCall(node, environment);
    case Kind::Collection:
    case Kind::Comprehension:
      return valueOfCollection(node, environment);
    case Kind::Conditional:
      return valueOf(*node.parts[isTrue(valueOf(*node.parts[1], environment)) ? 0 : 2],
                     environment);
    case Kind::Lambda: {
      Object lambda;
      lambda.type = Type::Lambda;
      lambda.closure = &closures_.emplace_back(Closure{&node, environment});
      return lambda;
    }
    default:
      return valueOfOperation(node, environment);
  }
}

Object Interpreter::valueOfOperation(const Syntax& node, const Environment& environment) {
  const Object left = valueOf(*node.parts[0], environment);
  if (node.kind == Kind::Unary) return applyUnary(node.word, left);
  if (node.kind == Kind::Attribute) return attributeOf(*heap_, left, node.word);
  if (node.kind == Kind::Logic && isTrue(left) == (node.word == "or")) return left;
  const Object right = valueOf(*node.parts[1], environment);
  if (node.kind == Kind::Logic) return right;
  if (node.kind == Kind::Index) return itemAt(*heap_, left, right);
  return applyBinary(*heap_, node.word, left, right);
}

Object Interpreter::valueOfChain(const Syntax& node, const Environment& environment) {
  Object left = valueOf(*node.parts[0], environment);
  for (const Syntax* comparison : std::span(node.parts).subspan(1)) {
    const Object right = valueOf(*comparison->parts[0], environment);
    if (!applyComparison(*heap_, comparison->word, left, right)) return boolObject(false);
    left = right;
  }
  return boolObject(true);
}

Object Interpreter::valueOfSlice(const Syntax& node, const Environment& environment) {
  Items parts;
  for (const Syntax* part : node.parts) parts.push_back(valueOf(*part, environment));
  return sliceOf(*heap_, parts[0], parts[1], parts[2], parts[3]);
}

std::optional<Object> Interpreter::findName(std::string_view name, const Environment& environment) {
  for (const Local* local = environment.locals; local; local = local->outer) {
    heap_->spend(name.size() + 4);
    if (local->name == name) return local->value;
  }
  return environment.names->find(name);
}

Object Interpreter::functionOf(const Syntax& node, const Environment& environment, Object& self) {
  if (node.kind == Kind::Attribute) {
    const Object object = valueOf(*node.parts[0], environment);
    const Function* method = findFunction(methodsOf(object), node.word);
    if (!method) return attributeOf(*heap_, object, node.word);
    self = object;
    return functionObject(*method);
  }
  if (node.kind != Kind::Name) return valueOf(node, environment);
  std::optional<Object> found = findName(node.word, environment);
  // Files for early versions of xacro call any of Python's functions without `python.`.
  if (const Function* bare = found ? nullptr : findFunction(pythonFunctions(), node.word)) {
    found = functionObject(*bare);
  }
  return orMissing(found, *environment.names, node.word);
}

Object Interpreter::valueOfCall(const Syntax& node, const Environment& environment) {
  const Heap::Level level(*heap_);
  Call call{*this, *heap_};
  const Object function = functionOf(*node.parts[0], environment, call.self);
  for (const Syntax* part : std::span(node.parts).subspan(1)) addItem(*part, environment, call);
  return invoke(function, call);
}

Object Interpreter::invoke(const Object& function, const Call& call) {
  const Heap::Level level(*heap_);
  if (function.type == Type::Function) {
    checkCall(*function.function, call);
    return function.function->run(call);
  }
  if (function.type != Type::Lambda) refuse("'{}' cannot be called", typeName(function));
  if (call.keywords.type != Type::None) refuse("a lambda takes no arguments by name");
  const auto& [lambda, environment] = *function.closure;
  return valueOf(*lambda->parts[1],
                 bind(*lambda->parts[0], heap_->tuple(call.values), environment));
}

/// The items of a collection are gathered as a call's arguments are.
Object Interpreter::valueOfCollection(const Syntax& node, const Environment& environment) {
  const Heap::Level level(*heap_);
  Call items{*this, *heap_};
  if (node.kind == Kind::Comprehension) {
    addComprehended(node, 1, environment, items);
  } else {
    for (const Syntax* part : node.parts) addItem(*part, environment, items);
  }
  const bool hasEntries = items.keywords.type == Type::Dict;
  if (hasEntries && (node.word != "{" || !items.values.empty())) {
    refuse("entries of a dict are mixed with other items");
  }
  if (hasEntries) return items.keywords;
  if (node.word == "{") return items.values.empty() ? heap_->dict() : setOf(*heap_, items.values);
  return heap_->list(std::move(items.values), node.word == "(" ? Type::Tuple : Type::List);
}

void Interpreter::addItem(const Syntax& node, const Environment& environment, Call& into) {
  const bool isEntry = node.kind == Kind::Entry || node.kind == Kind::Keyword;
  if (!isEntry && node.kind != Kind::Unpacking) {
    into.values.push_back(valueOf(node, environment));
    return;
  }
  const Object key =
      node.kind == Kind::Entry ? valueOf(*node.parts[0], environment) : stringView(node.word);
  const Object value = valueOf(*node.parts.back(), environment);
  if (node.word == "*") {
    const Items items = itemsOf(*heap_, value);
    into.values.insert(into.values.end(), items.begin(), items.end());
    return;
  }
  if (into.keywords.type == Type::None) into.keywords = heap_->dict();
  if (isEntry) {
    setKey(*heap_, *into.keywords.dict, key, value);
  } else {
    addEntries(*heap_, *into.keywords.dict, value);
  }
}

void Interpreter::addComprehended(const Syntax& node, std::size_t clause,
                                  const Environment& environment, Call& into) {
  const Heap::Level level(*heap_);
  if (clause == node.parts.size()) {
    addItem(*node.parts[0], environment, into);
    return;
  }
  const Syntax& part = *node.parts[clause];
  const Object value = valueOf(*part.parts.back(), environment);
  if (part.kind == Kind::For) {
    for (const Object& item : itemsOf(*heap_, value)) {
      addComprehended(node, clause + 1, bind(*part.parts[0], item, environment), into);
    }
  } else if (isTrue(value)) {
    addComprehended(node, clause + 1, environment, into);
  }
}

Environment Interpreter::bind(const Syntax& target, const Object& value, Environment environment) {
  const Heap::Level level(*heap_);
  if (target.kind == Kind::Name) {
    environment.locals = &locals_.emplace_back(Local{target.word, value, environment.locals});
    return environment;
  }
  if (target.kind != Kind::Collection) refuse("only names can follow 'for'");
  const Items items = itemsOf(*heap_, value);
  if (items.size() != target.parts.size()) {
    refuse("{} values are given to {} names", items.size(), target.parts.size());
  }
  for (std::size_t index = 0; index < items.size(); ++index) {
    environment = bind(*target.parts[index], items[index], environment);
  }
  return environment;
}

}  // namespace coppice::detail::xacro
