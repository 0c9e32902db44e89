#pragma once

#include <unordered_map>

#include <pugixml.hpp>

#include "io/xacro/expression/object.h"

namespace coppice::detail::xacro {

class Evaluator;
struct Macro;

/// Where something was written.
struct Place {
  pugi::xml_node element{};
  pugi::xml_attribute attribute{};
};

/// What xacro makes of a property's text: a number or a bool if it looks like one.
Object asLiteral(const Object& value);
/// Nothing for a string that is neither `true`, `false` nor a number.
std::optional<bool> asCondition(const Object& value);

/// The properties, blocks and macros that are defined at one level. As in xacro, the parent of a
/// macro's scope is that of its caller. Names must last as long as the heap.
class Scope : public Names {
 public:
  enum class Kind { BuiltIn, Global, Namespace, Call };

  Scope(Evaluator& evaluator, Kind kind, Scope* parent)
      : evaluator_(&evaluator), kind_(kind), parent_(parent) {}

  std::optional<Object> find(std::string_view name) override;
  std::string whyMissing(std::string_view name) const override;
  /// Unlike `find`, it evaluates nothing.
  bool has(std::string_view name);
  bool hasOwn(std::string_view name) const { return properties_.contains(name); }

  void set(std::string_view name, const Object& value);
  /// The text is evaluated when it is first needed.
  void setLazily(std::string_view name, std::string_view text, const Place& place);
  void remove(std::string_view name);

  /// A block's name starts with `*`, or with `**` if only its content is inserted.
  void setBlock(std::string_view name, pugi::xml_node block);
  pugi::xml_node findBlock(std::string_view name);

  void setMacro(std::string_view name, const Macro& macro);
  /// With the scope that its own goes below: this one, or the namespace that is in its name.
  std::pair<const Macro*, Scope*> findMacro(std::string_view name);
  std::vector<std::string> macroNames() const;

  /// The one that `scope="global"` means.
  Scope& global();
  /// The one that `scope="parent"` means, or null.
  Scope* caller();

 private:
  template <class Value>
  using Table = std::unordered_map<std::string_view, Value>;

  struct Property {
    Object value;
    Place lazyPlace{};  // Empty once it is evaluated.
    bool isBeingEvaluated = false;
  };

  template <class Value>
  std::pair<Value*, Scope*> seek(Table<Value> Scope::* table, std::string_view name);
  template <class Value>
  std::vector<std::string> namesIn(Table<Value> Scope::* table) const;
  void spendOnEntry(std::string_view name);

  Evaluator* evaluator_;
  Kind kind_;
  Scope* parent_;
  Table<Property> properties_;
  Table<pugi::xml_node> blocks_;
  Table<const Macro*> macros_;
};

}  // namespace coppice::detail::xacro
