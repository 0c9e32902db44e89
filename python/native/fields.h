#pragma once

#include "bindings.h"

namespace coppice::python {

/// Makes a property of one field of a struct that a class gets and sets whole.
template <class Class, class Getter, class Setter, class Struct, class Field>
void addField(Class& type, const char* name, Getter get, Setter set, Field Struct::* field) {
  using Owner = typename Class::type;
  type.def_property(
      name, [=](const Owner& owner) -> Field { return (owner.*get)().*field; },
      [=](Owner& owner, const Field& value) {
        Struct changed = (owner.*get)();
        changed.*field = value;
        (owner.*set)(changed);
      });
}

/// Gives a new object its name.
template <class T>
std::shared_ptr<T> named(std::shared_ptr<T> object, const std::string& name) {
  if (!name.empty()) object->setName(name);
  return object;
}

}  // namespace coppice::python
