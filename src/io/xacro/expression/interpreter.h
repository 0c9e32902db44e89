#pragma once

#include <unordered_map>

#include "io/xacro/expression/functions.h"
#include "io/xacro/expression/syntax.h"

namespace coppice::detail::xacro {

/// A variable of a comprehension or a lambda.
struct Local {
  std::string_view name;
  Object value;
  const Local* outer;
};

struct Environment {
  Names* names;
  const Local* locals = nullptr;
};

struct Closure {
  const Syntax* lambda;
  Environment environment;
};

/// Evaluates expressions, and parses each only once. They can reach nothing but the names that
/// they are given, and the functions and methods of `functions.h`.
class Interpreter {
 public:
  explicit Interpreter(Heap& heap) : heap_(&heap) {}

  Heap& heap() const { return *heap_; }

  Object evaluate(std::string_view expression, Names& names);
  Object apply(const Object& function, Items values);

 private:
  // Those that are not inlined would add their frames to every level of a recursion.
  [[gnu::noinline]] const Syntax& parsed(std::string_view expression);
  Object valueOf(const Syntax& node, const Environment& environment);
  Object valueOfOperation(const Syntax& node, const Environment& environment);
  [[gnu::noinline]] Object valueOfChain(const Syntax& node, const Environment& environment);
  [[gnu::noinline]] Object valueOfSlice(const Syntax& node, const Environment& environment);
  [[gnu::noinline]] Object valueOfCall(const Syntax& node, const Environment& environment);
  [[gnu::noinline]] Object valueOfCollection(const Syntax& node, const Environment& environment);
  std::optional<Object> findName(std::string_view name, const Environment& environment);
  Object functionOf(const Syntax& node, const Environment& environment, Object& self);
  void addItem(const Syntax& node, const Environment& environment, Call& into);
  void addComprehended(const Syntax& node, std::size_t clause, const Environment& environment,
                       Call& into);
  Environment bind(const Syntax& target, const Object& value, Environment environment);
  Object invoke(const Object& function, const Call& call);

  Heap* heap_;
  std::unordered_map<std::string_view, const Syntax*> expressions_;
  std::deque<Syntax> nodes_;
  std::deque<Local> locals_;
  std::deque<Closure> closures_;
};

}  // namespace coppice::detail::xacro
