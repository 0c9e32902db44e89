#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "coppice/core/error.h"

/// The part of Python that xacro's expressions use. Its errors have a cause but no place.
namespace coppice::detail::xacro {

struct Closure;
struct Dict;
struct Function;
class Names;
struct Object;
using Items = std::vector<Object>;

enum class Type { None, Bool, Int, Float, String, List, Tuple, Dict, Function, Lambda, Namespace };

/// A Python value. What it points to belongs to a `Heap`, and is shared by its copies.
struct Object {
  Type type = Type::None;
  union {
    std::int64_t whole = 0;  // Of a bool too.
    double real;
    Items* items;
    Dict* dict;
    const Function* function;
    const Closure* closure;
    Names* names;
  };
  std::string_view text{};

  bool isWhole() const { return type == Type::Int || type == Type::Bool; }
  bool isNumber() const { return isWhole() || type == Type::Float; }
  bool isString() const { return type == Type::String; }
  bool hasItems() const { return type == Type::List || type == Type::Tuple; }
};

struct Dict {
  Items keys;  // In the order in which they came.
  Items values;
  std::map<std::string, std::size_t> places;  // By `keyText`.
};

/// What an expression's names mean.
class Names {
 public:
  virtual ~Names() = default;
  virtual std::optional<Object> find(std::string_view name) = 0;
  /// The cause of an error, for a name that `find` lacks.
  virtual std::string whyMissing(std::string_view name) const = 0;
};

/// Owns an expansion's values until it ends, so that neither cycles nor long chains of them need
/// care. It also holds the budget, in which work is counted as bytes too.
class Heap {
 public:
  /// What the smallest piece of work costs.
  static constexpr std::uint64_t step = 32;

  explicit Heap(std::uint64_t budget) : left_(budget) {}

  /// Throws once the budget is gone. Call it before the work is done or the memory is taken.
  void spend(std::uint64_t count, std::uint64_t bytesEach = 1);

  std::string_view keep(std::string_view text);
  Object string(std::string_view text);
  Object list(Items items, Type type = Type::List);
  Object tuple(Items items) { return list(std::move(items), Type::Tuple); }
  Object dict();

  /// One is held by every call that may recurse, which keeps the thread's stack small. A call with
  /// a large frame counts as several.
  class Level {
   public:
    explicit Level(Heap& heap, int count = 1);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { heap_->depth_ -= count_; }

   private:
    Heap* heap_;
    int count_;
  };

 private:
  std::uint64_t left_;
  std::uint32_t spendings_ = 0;
  int depth_ = 0;
  std::pmr::monotonic_buffer_resource texts_;
  std::deque<Items> lists_;
  std::deque<Dict> dicts_;
};

[[noreturn]] void refuseWith(fmt::string_view format, fmt::format_args arguments);

/// Throws an error with this cause. The message is made elsewhere, to keep stack frames small.
template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  refuseWith(format, fmt::make_format_args(arguments...));
}

Object boolObject(bool value);
Object intObject(std::int64_t value);
Object countObject(std::size_t count);
Object floatObject(double value);
/// `text` must last as long as the heap.
Object stringView(std::string_view text);
Object functionObject(const Function& function);
Object namespaceObject(Names& names);
/// The integer that equals a whole `value`, or a float if that needs more than 64 bits.
Object wholeObject(double value);

/// Python's name for its type.
std::string_view typeName(const Object& object);
bool isTrue(const Object& object);

/// These throw for an object of another type.
double asReal(const Object& object);
std::int64_t asWhole(const Object& object);
std::string_view asString(const Object& object);

/// What Python's `int` and `float` make of a string.
std::optional<Object> parseWhole(std::string_view text, int base = 10);
std::optional<Object> parseReal(std::string_view text);

std::size_t countCharacters(std::string_view text);

}  // namespace coppice::detail::xacro
