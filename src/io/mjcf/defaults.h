#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>

#include "io/mjcf/attributes.h"
#include "io/mjcf/document.h"

namespace coppice::detail::mjcf {

/// What elements inherit, by their tag.
using DefaultClass = std::map<std::string_view, const Attributes*>;

/// The default classes of a model.
class Defaults {
 public:
  explicit Defaults(const Document& document);

  const DefaultClass& main() const { return classes_.at("main"); }
  /// The class that is active within a body or a frame, if `active` is around it.
  const DefaultClass& ofChildren(RobotElement element, const DefaultClass& active) const;
  /// With those of the element's own class, or else of `active`.
  Attributes attributesOf(RobotElement element, const DefaultClass& active) const;

 private:
  /// The class that an attribute names, or null if it names none.
  const DefaultClass* named(RobotElement element, const char* attribute) const;

  std::map<std::string, DefaultClass, std::less<>> classes_;
  std::deque<Attributes> layers_;
};

}  // namespace coppice::detail::mjcf
