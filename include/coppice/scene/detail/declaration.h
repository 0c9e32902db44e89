#pragma once

#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

/// The words in which `built_in_types.h` declares the types of node.
namespace coppice::detail {

/// `Base` is the nearest base class that is declared too, or else `Node`.
template <class T, class Base>
struct NodeType {
  const char* name;  ///< In saved files, in Python and in listings.
  const char* summary = "";
  /// What a format that holds only geometry warns that it leaves out. Subclasses inherit it.
  const char* feature = nullptr;
};

/// A saved file leaves out a value that equals its default. So that default is part of the format,
/// and stays as it is whatever becomes of the class's own.
template <class Value>
using SavedDefault = std::optional<std::remove_cvref_t<Value>>;
inline constexpr std::nullopt_t alwaysSaved = std::nullopt;

/// A value behind a getter and a setter.
template <class Owner, class Got, class Taken>
struct Property {
  const char* name;
  Got (Owner::*get)() const;
  void (Owner::*set)(Taken);
  SavedDefault<Got> fallback;
  const char* summary;
};

template <class Owner, class Got, class Taken>
Property<Owner, Got, Taken> property(const char* name, Got (Owner::*get)() const,
                                     void (Owner::*set)(Taken),
                                     SavedDefault<Got> fallback = SavedDefault<Got>(std::in_place),
                                     const char* summary = "") {
  return {name, get, set, std::move(fallback), summary};
}

/// One member of a struct that is got and set whole.
template <class Struct, class Value>
struct Member {
  const char* name;
  Value Struct::* pointer;
  SavedDefault<Value> fallback;
};

template <class Struct, class Value>
Member<Struct, Value> member(const char* name, Value Struct::* pointer,
                             SavedDefault<Value> fallback) {
  return {name, pointer, std::move(fallback)};
}

/// Such a struct. Files and Python show its members as if each were a property.
template <class Owner, class Struct, class... Members>
struct StructProperty {
  const Struct& (Owner::*get)() const;
  void (Owner::*set)(const Struct&);
  std::tuple<Members...> members;
};

template <class Owner, class Struct, class... Members>
StructProperty<Owner, Struct, Members...> structProperty(const Struct& (Owner::*get)() const,
                                                         void (Owner::*set)(const Struct&),
                                                         Members... members) {
  return {get, set, {members...}};
}

/// A property or a member that Python has in a form of its own, or not at all.
template <class Declared>
struct Unbound : Declared {};

template <class Declared>
Unbound<Declared> unbound(Declared declared) {
  return {std::move(declared)};
}

}  // namespace coppice::detail
