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

/// A node's constructor, which takes the arguments of `make` and then a name.
template <class T, class... Args>
auto namedInit(std::shared_ptr<T> (*make)(Args...)) {
  return py::init([make](Args... args, const std::string& name) {
    std::shared_ptr<T> node = make(std::forward<Args>(args)...);
    if (!name.empty()) node->setName(name);
    return node;
  });
}

}  // namespace coppice::python
