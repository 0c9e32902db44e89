#pragma once

#include "io/xacro/expression/object.h"

namespace coppice::detail::xacro {

/// A copy of what a loop over it would give: items, keys or characters.
Items itemsOf(Heap& heap, const Object& object);
/// Python's `len`.
std::size_t lengthOf(const Object& object);

bool areEqual(Heap& heap, const Object& left, const Object& right);
/// Python's `<`, which throws for types that have no order.
bool isLess(Heap& heap, const Object& left, const Object& right);
/// Python's `in`.
bool holds(Heap& heap, const Object& whole, const Object& part);

/// The value of a key, or null.
const Object* findKey(Heap& heap, const Dict& dict, const Object& key);
void setKey(Heap& heap, Dict& dict, const Object& key, const Object& value);
void removeKey(Heap& heap, Dict& dict, const Object& key);
/// Adds the entries of a dict, or of a list of pairs.
void addEntries(Heap& heap, Dict& dict, const Object& entries);
/// A list without repeats, which stands in for Python's sets.
Object setOf(Heap& heap, const Items& items);

/// The place that an index stands for, which may count from the end.
std::size_t placeOfIndex(const Object& index, std::size_t size);
/// The same for the bound of a slice, which is clamped, and may be `None`.
std::size_t placeOfBound(const Object& bound, std::size_t size, std::size_t byDefault);

/// `object[index]`.
Object itemAt(Heap& heap, const Object& object, const Object& index);
/// `object[start:stop:stride]`.
Object sliceOf(Heap& heap, const Object& object, const Object& start, const Object& stop,
               const Object& stride);

}  // namespace coppice::detail::xacro
