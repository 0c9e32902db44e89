#include <algorithm>
#include <array>

#include "io/xacro/expression/collections.h"
#include "io/xacro/expression/functions.h"

// Lists and dicts can change: a macro that loops usually pops a list until it is empty.
namespace coppice::detail::xacro {
namespace {

/// For a change that moves the items after that place.
Items::iterator placeToChange(const Call& call, std::size_t place) {
  Items& items = *call.self.items;
  call.heap.spend(items.size() - place + Heap::step, 2);
  return items.begin() + static_cast<std::ptrdiff_t>(place);
}

Object countEqualItems(const Call& call) {
  return intObject(std::ranges::count_if(
      *call.self.items, [&](const Object& item) { return areEqual(call.heap, item, call[0]); }));
}

Object indexOfItem(const Call& call) {
  const Items& items = *call.self.items;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (areEqual(call.heap, items[index], call[0])) return countObject(index);
  }
  refuse("the item is not in the list");
}

Object takeItem(const Call& call, const Object& index) {
  const auto place = placeToChange(call, placeOfIndex(index, call.self.items->size()));
  const Object item = *place;
  call.self.items->erase(place);
  return item;
}

Object removeItem(const Call& call) {
  takeItem(call, indexOfItem(call));
  return {};
}

Object insertItems(const Call& call, const Object& before, const Items& more) {
  Items& items = *call.self.items;
  items.insert(placeToChange(call, placeOfBound(before, items.size(), items.size())), more.begin(),
               more.end());
  return {};
}

Object reverseList(const Call& call) {
  std::reverse(placeToChange(call, 0), call.self.items->end());
  return {};
}

Object sortList(const Call& call) {
  *call.self.items = sortedItems(call, call.self);
  return {};
}

Object valueOrDefault(const Call& call) {
  const Object* value = findKey(call.heap, *call.self.dict, call[0]);
  return value ? *value : call.option(1, "");
}

Object entriesOfDict(const Call& call) {
  const Dict& dict = *call.self.dict;
  Items entries;
  for (std::size_t index = 0; index < dict.keys.size(); ++index) {
    entries.push_back(call.heap.tuple({dict.keys[index], dict.values[index]}));
  }
  return call.heap.list(std::move(entries));
}

Object copyDict(const Call& call) {
  const Object copy = call.heap.dict();
  addEntries(call.heap, *copy.dict, call.self);
  return copy;
}

Object popKey(const Call& call) {
  const Object value =
      call.values.size() > 1 ? valueOrDefault(call) : itemAt(call.heap, call.self, call[0]);
  removeKey(call.heap, *call.self.dict, call[0]);
  return value;
}

Object setDefault(const Call& call) {
  const Object value = valueOrDefault(call);
  setKey(call.heap, *call.self.dict, call[0], value);
  return value;
}

Object updateDict(const Call& call) {
  for (const Object& entries : {call.option(0, ""), call.keywords}) {
    if (entries.type != Type::None) addEntries(call.heap, *call.self.dict, entries);
  }
  return {};
}

constexpr auto listTable = std::to_array<Function>({
    {"count", 1, 1, countEqualItems},
    {"index", 1, 1, indexOfItem},
    {"append", 1, 1, [](const Call& c) { return insertItems(c, {}, c.values); }},
    {"copy", 0, 0, [](const Call& c) { return c.heap.list(*c.self.items); }},
    {"extend", 1, 1, [](const Call& c) { return insertItems(c, {}, itemsOf(c.heap, c[0])); }},
    {"insert", 2, 2, [](const Call& c) { return insertItems(c, c[0], {c[1]}); }},
    {"pop", 0, 1,
     [](const Call& c) { return takeItem(c, c.values.empty() ? intObject(-1) : c[0]); }},
    {"remove", 1, 1, removeItem},
    {"reverse", 0, 0, reverseList},
    {"sort", 0, 0, sortList, " key reverse "},
});

constexpr auto dictTable = std::to_array<Function>({
    {"copy", 0, 0, copyDict},
    {"get", 1, 2, valueOrDefault},
    {"items", 0, 0, entriesOfDict},
    {"keys", 0, 0, [](const Call& c) { return c.heap.list(c.self.dict->keys); }},
    {"pop", 1, 2, popKey},
    {"setdefault", 1, 2, setDefault},
    {"update", 0, 1, updateDict, "*"},
    {"values", 0, 0, [](const Call& c) { return c.heap.list(c.self.dict->values); }},
});

}  // namespace

std::span<const Function> listMethods() { return listTable; }
std::span<const Function> dictMethods() { return dictTable; }

}  // namespace coppice::detail::xacro
