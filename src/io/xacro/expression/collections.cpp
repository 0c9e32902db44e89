#include "io/xacro/expression/collections.h"

#include <algorithm>
#include <cmath>

#include "core/text/suggest.h"
#include "core/text/text.h"
#include "io/xacro/expression/formatting.h"

namespace coppice::detail::xacro {
namespace {

/// The same for equal keys, such as 1, 1.0 and True.
std::string keyText(Heap& heap, const Object& key) {
  if (key.isString()) {
    heap.spend(key.text.size() + 2 * Heap::step);
    return std::string("'").append(key.text);
  }
  if (key.type == Type::List || key.type == Type::Dict) {
    refuse("a {} cannot be a key", typeName(key));
  }
  if (key.isWhole()) return reprOf(heap, intObject(key.whole));
  const bool isIntegral = key.type == Type::Float && std::fmod(key.real, 1) == 0;
  return reprOf(heap, isIntegral ? wholeObject(key.real) : key);
}

bool areEqualDicts(Heap& heap, const Dict& left, const Dict& right) {
  if (left.keys.size() != right.keys.size()) return false;
  for (std::size_t index = 0; index < left.keys.size(); ++index) {
    const Object* other = findKey(heap, right, left.keys[index]);
    if (!other || !areEqual(heap, left.values[index], *other)) return false;
  }
  return true;
}

[[noreturn]] void refuseMissingKey(Heap& heap, const Dict& dict, const Object& key) {
  std::vector<std::string> names;
  for (const Object& other : dict.keys) {
    if (other.isString()) names.emplace_back(other.text);
  }
  const std::string name = strOf(heap, key);
  refuse("the dict has no key {}{}", quote(name), didYouMean(name, names));
}

}  // namespace

Items itemsOf(Heap& heap, const Object& object) {
  heap.spend(lengthOf(object), Heap::step);
  if (object.hasItems()) return *object.items;
  if (object.type == Type::Dict) return object.dict->keys;
  Items characters;
  for (std::string_view rest = object.text; !rest.empty();) {
    std::size_t size = 1;
    while (size < rest.size() && isContinuationByte(rest[size])) ++size;
    characters.push_back(stringView(rest.substr(0, size)));
    rest.remove_prefix(size);
  }
  return characters;
}

std::size_t lengthOf(const Object& object) {
  if (object.hasItems()) return object.items->size();
  if (object.type == Type::Dict) return object.dict->keys.size();
  if (!object.isString())
    refuse("a list, a dict or a string is needed, not '{}'", typeName(object));
  return countCharacters(object.text);
}

bool areEqual(Heap& heap, const Object& left, const Object& right) {
  const Heap::Level level(heap);
  if (left.isWhole() && right.isWhole()) return left.whole == right.whole;
  if (left.isNumber() && right.isNumber()) return asReal(left) == asReal(right);
  if (left.type != right.type) return false;
  if (left.isString()) {
    heap.spend(std::min(left.text.size(), right.text.size()));
    return left.text == right.text;
  }
  if (left.hasItems()) {
    return std::ranges::equal(*left.items, *right.items, [&](const Object& one, const Object& two) {
      return areEqual(heap, one, two);
    });
  }
  if (left.type == Type::Dict) return areEqualDicts(heap, *left.dict, *right.dict);
  if (left.type == Type::Function) return left.function == right.function;
  if (left.type == Type::Lambda) return left.closure == right.closure;
  return left.type == Type::None || left.names == right.names;
}

bool isLess(Heap& heap, const Object& left, const Object& right) {
  const Heap::Level level(heap);
  if (left.isWhole() && right.isWhole()) return left.whole < right.whole;
  if (left.isNumber() && right.isNumber()) return asReal(left) < asReal(right);
  if (left.isString() && right.isString()) {
    heap.spend(std::min(left.text.size(), right.text.size()));
    return left.text < right.text;
  }
  if (!left.hasItems() || left.type != right.type) {
    refuse("'{}' and '{}' cannot be put in order", typeName(left), typeName(right));
  }
  const Items& first = *left.items;
  const Items& second = *right.items;
  for (std::size_t at = 0; at < std::min(first.size(), second.size()); ++at) {
    if (!areEqual(heap, first[at], second[at])) return isLess(heap, first[at], second[at]);
  }
  return first.size() < second.size();
}

bool holds(Heap& heap, const Object& whole, const Object& part) {
  if (whole.isString()) {
    heap.spend(whole.text.size(), 2 + asString(part).size() / 16);
    return whole.text.find(part.text) != std::string_view::npos;
  }
  if (whole.type == Type::Dict) return findKey(heap, *whole.dict, part) != nullptr;
  if (!whole.hasItems()) refuse("'in' cannot search '{}'", typeName(whole));
  return std::ranges::any_of(*whole.items,
                             [&](const Object& item) { return areEqual(heap, item, part); });
}

const Object* findKey(Heap& heap, const Dict& dict, const Object& key) {
  const auto found = dict.places.find(keyText(heap, key));
  return found == dict.places.end() ? nullptr : &dict.values[found->second];
}

void setKey(Heap& heap, Dict& dict, const Object& key, const Object& value) {
  heap.spend(6, Heap::step);
  const auto [entry, isNew] = dict.places.try_emplace(keyText(heap, key), dict.keys.size());
  if (isNew) {
    dict.keys.push_back(key);
    dict.values.push_back(value);
  } else {
    dict.values[entry->second] = value;
  }
}

void removeKey(Heap& heap, Dict& dict, const Object& key) {
  heap.spend(dict.keys.size(), Heap::step);
  const auto removed = dict.places.extract(keyText(heap, key));
  if (!removed) return;
  dict.keys.erase(dict.keys.begin() + static_cast<std::ptrdiff_t>(removed.mapped()));
  dict.values.erase(dict.values.begin() + static_cast<std::ptrdiff_t>(removed.mapped()));
  for (auto& [text, place] : dict.places) {
    if (place > removed.mapped()) --place;
  }
}

void addEntries(Heap& heap, Dict& dict, const Object& entries) {
  const Items items = itemsOf(heap, entries);
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Items pair = entries.type == Type::Dict ? Items{items[index], entries.dict->values[index]}
                                                  : itemsOf(heap, items[index]);
    if (pair.size() != 2) refuse("an entry of a dict needs 2 items, not {}", pair.size());
    setKey(heap, dict, pair[0], pair[1]);
  }
}

Object setOf(Heap& heap, const Items& items) {
  Dict seen;
  for (const Object& item : items) setKey(heap, seen, item, {});
  return heap.list(std::move(seen.keys));
}

std::size_t placeOfIndex(const Object& index, std::size_t size) {
  const auto count = static_cast<std::int64_t>(size);
  const std::int64_t at = asWhole(index);
  if (at < -count || at >= count) refuse("the index {} is out of range for {} items", at, size);
  return static_cast<std::size_t>(at < 0 ? at + count : at);
}

std::size_t placeOfBound(const Object& bound, std::size_t size, std::size_t byDefault) {
  if (bound.type == Type::None) return byDefault;
  const auto count = static_cast<std::int64_t>(size);
  const std::int64_t at = std::clamp(asWhole(bound), -count, count);
  return static_cast<std::size_t>(bound.whole < 0 ? at + count : at);
}

Object itemAt(Heap& heap, const Object& object, const Object& index) {
  if (object.hasItems()) return (*object.items)[placeOfIndex(index, object.items->size())];
  if (object.type == Type::Dict) {
    const Object* value = findKey(heap, *object.dict, index);
    if (!value) refuseMissingKey(heap, *object.dict, index);
    return *value;
  }
  const Items characters = itemsOf(heap, object);
  return characters[placeOfIndex(index, characters.size())];
}

Object sliceOf(Heap& heap, const Object& object, const Object& start, const Object& stop,
               const Object& stride) {
  if (object.type == Type::Dict) refuse("a dict cannot be sliced");
  const Items characters = object.hasItems() ? Items() : itemsOf(heap, object);
  const Items& all = object.hasItems() ? *object.items : characters;
  const auto count = static_cast<std::int64_t>(all.size());
  const std::int64_t by =
      stride.type == Type::None ? 1 : std::clamp(asWhole(stride), -count - 1, count + 1);
  if (by == 0) refuse("the step of a slice cannot be zero");
  const std::int64_t lowest = by < 0 ? -1 : 0;
  const std::int64_t highest = lowest + count;
  const auto place = [&](const Object& bound, bool isHigh) {
    if (bound.type == Type::None) return isHigh ? highest : lowest;
    const std::int64_t at = asWhole(bound);
    return std::clamp(at < 0 ? at + count : at, lowest, highest);
  };
  Items taken;
  const std::int64_t end = place(stop, by > 0);
  for (std::int64_t at = place(start, by < 0); by > 0 ? at < end : at > end; at += by) {
    taken.push_back(all[static_cast<std::size_t>(at)]);
  }
  if (object.hasItems()) return heap.list(std::move(taken), object.type);
  std::string text;
  for (const Object& character : taken) text += character.text;
  return heap.string(text);
}

}  // namespace coppice::detail::xacro
