#include "io/xacro/expression/object.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "coppice/core/progress.h"

#include "core/text/numbers.h"
#include "core/text/text.h"

namespace coppice::detail::xacro {
namespace {

constexpr int deepestLevel = 400;

Object objectOfType(Type type) {
  Object object;
  object.type = type;
  return object;
}

}  // namespace

void refuseWith(fmt::string_view format, fmt::format_args arguments) {
  throw Error(fmt::vformat(format, arguments));
}

void Heap::spend(std::uint64_t count, std::uint64_t bytesEach) {
  std::uint64_t bytes = 0;
  if (__builtin_mul_overflow(count, bytesEach, &bytes) || bytes > left_) {
    left_ = 0;
    refuse(
        "the expansion is too large: it passes the limit on time and memory, as a loop or a "
        "recursion with no end would");
  }
  left_ -= bytes;
  if (++spendings_ % 4096 == 0) checkCancelled();
}

std::string_view Heap::keep(std::string_view text) {
  if (text.empty()) return "";
  spend(text.size());
  auto* copy = static_cast<char*>(texts_.allocate(text.size(), 1));
  return {copy, text.copy(copy, text.size())};
}

Object Heap::string(std::string_view text) { return stringView(keep(text)); }

Object Heap::list(Items items, Type type) {
  spend(items.size() + 2, step);
  Object object = objectOfType(type);
  object.items = &lists_.emplace_back(std::move(items));
  return object;
}

Object Heap::dict() {
  spend(4, step);
  Object object = objectOfType(Type::Dict);
  object.dict = &dicts_.emplace_back();
  return object;
}

Heap::Level::Level(Heap& heap, int count) : heap_(&heap), count_(count) {
  heap.spend(step);
  if (heap.depth_ + count > deepestLevel) {
    refuse("expressions, properties or values are nested more than {} deep", deepestLevel);
  }
  heap.depth_ += count;
}

Object boolObject(bool value) {
  Object object = objectOfType(Type::Bool);
  object.whole = value ? 1 : 0;
  return object;
}

Object intObject(std::int64_t value) {
  Object object = objectOfType(Type::Int);
  object.whole = value;
  return object;
}

Object countObject(std::size_t count) { return intObject(static_cast<std::int64_t>(count)); }

Object floatObject(double value) {
  Object object = objectOfType(Type::Float);
  object.real = value;
  return object;
}

Object stringView(std::string_view text) {
  Object object = objectOfType(Type::String);
  object.text = text;
  return object;
}

Object functionObject(const Function& function) {
  Object object = objectOfType(Type::Function);
  object.function = &function;
  return object;
}

Object namespaceObject(Names& names) {
  Object object = objectOfType(Type::Namespace);
  object.names = &names;
  return object;
}

Object wholeObject(double value) {
  if (!std::isfinite(value)) refuse("{} cannot be made an integer", value);
  return std::abs(value) < 0x1p63 ? intObject(static_cast<std::int64_t>(value))
                                  : floatObject(value);
}

std::string_view typeName(const Object& object) {
  static constexpr auto names =
      std::to_array<std::string_view>({"None", "bool", "int", "float", "str", "list", "tuple",
                                       "dict", "function", "function", "namespace"});
  return names[static_cast<std::size_t>(object.type)];
}

bool isTrue(const Object& object) {
  if (object.isNumber()) return asReal(object) != 0;
  if (object.isString()) return !object.text.empty();
  if (object.hasItems()) return !object.items->empty();
  return object.type == Type::Dict ? !object.dict->keys.empty() : object.type != Type::None;
}

double asReal(const Object& object) {
  if (object.type == Type::Float) return object.real;
  if (object.isString()) refuse("a number is needed, not the string {}", quote(object.text));
  if (!object.isWhole()) refuse("a number is needed, not '{}'", typeName(object));
  return static_cast<double>(object.whole);
}

std::int64_t asWhole(const Object& object) {
  if (!object.isWhole()) refuse("an integer of 64 bits is needed, not '{}'", typeName(object));
  return object.whole;
}

std::string_view asString(const Object& object) {
  if (!object.isString()) refuse("a string is needed, not '{}'", typeName(object));
  return object.text;
}

std::optional<Object> parseWhole(std::string_view text, int base) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return intObject(value);
}

std::optional<Object> parseReal(std::string_view text) {
  if (text.find('(') != std::string_view::npos) return std::nullopt;  // C's `nan(1)`.
  const std::optional<double> value = parseDouble(text);
  return value ? std::optional(floatObject(*value)) : std::nullopt;
}

std::size_t countCharacters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isContinuationByte));
}

}  // namespace coppice::detail::xacro
