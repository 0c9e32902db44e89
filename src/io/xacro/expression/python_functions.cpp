#include <algorithm>
#include <array>
#include <cmath>
#include <list>
#include <numeric>

#include "core/text/numbers.h"
#include "core/text/text.h"
#include "io/xacro/expression/collections.h"
#include "io/xacro/expression/formatting.h"
#include "io/xacro/expression/interpreter.h"
#include "io/xacro/expression/operators.h"

namespace coppice::detail::xacro {
namespace {

Items firstItems(const Call& call) {
  return call.values.empty() ? Items() : itemsOf(call.heap, call[0]);
}

Items keysOfItems(const Call& call, Items items) {
  const Object key = call.option("key");
  if (key.type == Type::None) return items;
  for (Object& item : items) item = call.interpreter.apply(key, {item});
  return items;
}

Object makeInt(const Call& call) {
  if (call.values.empty()) return intObject(0);
  if (call[0].isWhole()) return intObject(call[0].whole);
  if (!call[0].isString()) return wholeObject(asReal(call[0]));
  const Object given = call.option(1, "base");
  const std::int64_t base = given.type == Type::None ? 10 : asWhole(given);
  if (base < 2 || base > 36) refuse("int() needs a base from 2 to 36");
  std::string_view digits = trim(call[0].text);
  if (base == 16 && toLower(digits).starts_with("0x")) digits.remove_prefix(2);
  if (const auto whole = parseWhole(digits, static_cast<int>(base))) return *whole;
  refuse("{} is not an integer", quote(call[0].text));
}

Object makeFloat(const Call& call) {
  if (call.values.empty()) return floatObject(0);
  if (!call[0].isString()) return floatObject(asReal(call[0]));
  if (const auto real = parseReal(call[0].text)) return *real;
  refuse("{} is not a number", quote(call[0].text));
}

Object makeDict(const Call& call) {
  const Object dict = call.heap.dict();
  if (!call.values.empty()) addEntries(call.heap, *dict.dict, call[0]);
  if (call.keywords.type == Type::Dict) addEntries(call.heap, *dict.dict, call.keywords);
  return dict;
}

Object makeRange(const Call& call) {
  const bool hasStart = call.values.size() > 1;
  const std::int64_t stop = asWhole(call[hasStart ? 1 : 0]);
  const std::int64_t by = call.values.size() > 2 ? asWhole(call[2]) : 1;
  if (by == 0) refuse("the step of a range cannot be zero");
  std::int64_t at = hasStart ? asWhole(call[0]) : 0;
  const double count =
      (static_cast<double>(stop) - static_cast<double>(at)) / static_cast<double>(by);
  call.heap.spend(static_cast<std::uint64_t>(std::clamp(count, 0.0, 1e18)), Heap::step);
  Items items;
  while (by > 0 ? at < stop : at > stop) {
    items.push_back(intObject(at));
    if (__builtin_add_overflow(at, by, &at)) break;
  }
  return call.heap.list(std::move(items));
}

Object roundNumber(const Call& call) {
  const Object digits = call.option(1, "ndigits");
  const double value = asReal(call[0]);
  const std::int64_t places = digits.type == Type::None ? 0 : asWhole(digits);
  if (call[0].isWhole() && places >= 0) return intObject(call[0].whole);
  if (digits.type == Type::None) return wholeObject(std::nearbyint(value));
  if (places < 0) {
    const double unit = std::pow(10.0, std::min(-static_cast<double>(places), 308.0));
    const double rounded = std::nearbyint(value / unit) * unit;
    return call[0].isWhole() ? wholeObject(rounded) : floatObject(rounded);
  }
  // Through decimal digits, since 2.675 * 100 is not exact.
  const auto precision = static_cast<std::size_t>(std::min<std::int64_t>(places, 330));
  return *parseReal(formatBySpec(call.heap, call[0], {.type = 'f', .precision = precision}));
}

template <bool wantsLargest>
Object extremeOf(const Call& call) {
  const Items items = call.values.size() == 1 ? firstItems(call) : call.values;
  if (items.empty()) {
    if (call.option("default").type == Type::None) refuse("an empty list has no min() or max()");
    return call.option("default");
  }
  const Items keys = keysOfItems(call, items);
  std::size_t best = 0;
  for (std::size_t at = 1; at < keys.size(); ++at) {
    if (applyComparison(call.heap, wantsLargest ? ">" : "<", keys[at], keys[best])) best = at;
  }
  return items[best];
}

Object sumOfItems(const Call& call) {
  Object sum = call.option(1, "start");
  if (sum.type == Type::None) sum = intObject(0);
  for (const Object& item : firstItems(call)) sum = applyBinary(call.heap, "+", sum, item);
  return sum;
}

/// A tuple for each place of the shortest.
Items zipped(Heap& heap, std::span<const Object> sequences) {
  std::vector<Items> columns;
  std::size_t count = sequences.empty() ? 0 : Function::any;
  for (const Object& sequence : sequences) {
    count = std::min(count, columns.emplace_back(itemsOf(heap, sequence)).size());
  }
  Items rows;
  for (std::size_t index = 0; index < count; ++index) {
    Items& row = *rows.emplace_back(heap.tuple(Items(columns.size()))).items;
    for (std::size_t column = 0; column < row.size(); ++column)
      row[column] = columns[column][index];
  }
  return rows;
}

Object mapItems(const Call& call) {
  Items rows = zipped(call.heap, std::span(call.values).subspan(1));
  for (Object& row : rows) row = call.interpreter.apply(call[0], *row.items);
  return call.heap.list(std::move(rows));
}

Object filterItems(const Call& call) {
  Items items = itemsOf(call.heap, call[1]);
  std::erase_if(items, [&](const Object& item) {
    return !isTrue(call[0].type == Type::None ? item : call.interpreter.apply(call[0], {item}));
  });
  return call.heap.list(std::move(items));
}

Object enumerateItems(const Call& call) {
  const Object start = call.option(1, "start");
  Object number = start.type == Type::None ? intObject(0) : start;
  Items items = firstItems(call);
  for (Object& item : items) {
    item = call.heap.tuple({number, item});
    number = applyBinary(call.heap, "+", number, intObject(1));
  }
  return call.heap.list(std::move(items));
}

Object reverseItems(const Call& call) {
  return sliceOf(call.heap, call.heap.list(firstItems(call)), {}, {}, intObject(-1));
}

/// A type is the function that makes its values.
Object typeOfValue(const Call& call) {
  const Function* maker = findFunction(pythonFunctions(), typeName(call[0]));
  return maker ? functionObject(*maker) : stringView(typeName(call[0]));
}

Object isInstance(const Call& call) {
  const Items types = call[1].hasItems() ? itemsOf(call.heap, call[1]) : Items{call[1]};
  return boolObject(std::ranges::any_of(types, [&](const Object& type) {
    if (type.type != Type::Function) refuse("isinstance() needs a type, not '{}'", typeName(type));
    const std::string_view name = type.function->name;
    return name == typeName(call[0]) || (name == "int" && call[0].isWhole());
  }));
}

Object absoluteValue(const Call& call) {
  return applyUnary(std::signbit(asReal(call[0])) ? "-" : "+", call[0]);
}

Object divideWithRest(const Call& call) {
  return call.heap.tuple({applyBinary(call.heap, "//", call[0], call[1]),
                          applyBinary(call.heap, "%", call[0], call[1])});
}

Object codeOfCharacter(const Call& call) {
  const std::u32string codes = toCodePoints(asString(call[0]));
  if (codes.size() != 1) refuse("ord() needs one character");
  return intObject(codes[0]);
}

Object makeString(const Call& call) {
  return call.heap.string(call.values.empty() ? "" : strOf(call.heap, call[0]));
}

Object makeSet(const Call& call) { return setOf(call.heap, firstItems(call)); }

constexpr auto pythonTable = std::to_array<Function>({
    {"abs", 1, 1, absoluteValue},
    {"all", 1, 1,
     [](const Call& c) { return boolObject(std::ranges::all_of(firstItems(c), isTrue)); }},
    {"any", 1, 1,
     [](const Call& c) { return boolObject(std::ranges::any_of(firstItems(c), isTrue)); }},
    {"bool", 0, 1, [](const Call& c) { return boolObject(isTrue(c.option(0, ""))); }},
    {"dict", 0, 1, makeDict, "*"},
    {"divmod", 2, 2, divideWithRest},
    {"enumerate", 1, 2, enumerateItems, " start "},
    {"filter", 2, 2, filterItems},
    {"float", 0, 1, makeFloat},
    {"frozenset", 0, 1, makeSet},
    {"int", 0, 2, makeInt, " base "},
    {"isinstance", 2, 2, isInstance},
    {"len", 1, 1, [](const Call& c) { return countObject(lengthOf(c[0])); }},
    {"list", 0, 1, [](const Call& c) { return c.heap.list(firstItems(c)); }},
    {"map", 2, Function::any, mapItems},
    {"max", 1, Function::any, extremeOf<true>, " key default "},
    {"min", 1, Function::any, extremeOf<false>, " key default "},
    {"ord", 1, 1, codeOfCharacter},
    {"range", 1, 3, makeRange},
    {"repr", 1, 1, [](const Call& c) { return c.heap.string(reprOf(c.heap, c[0])); }},
    {"reversed", 1, 1, reverseItems},
    {"round", 1, 2, roundNumber, " ndigits "},
    {"set", 0, 1, makeSet},
    {"sorted", 1, 1, [](const Call& c) { return c.heap.list(sortedItems(c, c[0])); },
     " key reverse "},
    {"str", 0, 1, makeString},
    {"sum", 1, 2, sumOfItems, " start "},
    {"tuple", 0, 1, [](const Call& c) { return c.heap.tuple(firstItems(c)); }},
    {"type", 1, 1, typeOfValue},
    {"zip", 0, Function::any, [](const Call& c) { return c.heap.list(zipped(c.heap, c.values)); }},
});

}  // namespace

std::span<const Function> pythonFunctions() { return pythonTable; }

Items sortedItems(const Call& call, const Object& sequence) {
  const Items items = itemsOf(call.heap, sequence);
  const Items keys = keysOfItems(call, items);
  const std::string_view sign = isTrue(call.option("reverse")) ? ">" : "<";
  const auto comesFirst = [&](std::size_t left, std::size_t right) {
    return applyComparison(call.heap, sign, keys[left], keys[right]);
  };
  // A list's sort is stable, and stays in bounds even if NaNs leave the keys with no order.
  std::list<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  order.sort(comesFirst);
  Items sorted;
  for (const std::size_t index : order) sorted.push_back(items[index]);
  return sorted;
}

}  // namespace coppice::detail::xacro
