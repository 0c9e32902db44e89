#include "io/xacro/xacro.h"

#include <fmt/core.h>

namespace coppice::detail::xacro {
namespace {

/// The element's name or attribute that only xacro understands, or nothing.
std::string xacroIn(pugi::xml_node element) {
  if (std::string_view(element.name()).starts_with("xacro:")) return element.name();
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view value = attribute.value();
    // `$(find package)` is left to the search for packages.
    for (const std::string_view start : {"${", "$(arg ", "$(eval ", "$(env ", "$(optenv "}) {
      if (value.find(start) != std::string_view::npos) return std::string(value);
    }
  }
  return {};
}

}  // namespace

void expand(XmlFile& xml, Packages& /*packages*/) {
  const auto needsXacro = [](pugi::xml_node node) { return !xacroIn(node).empty(); };
  for (const pugi::xml_node part : xml.root().children()) {
    pugi::xml_node found = needsXacro(part) ? part : pugi::xml_node();
    const bool isRead =
        isElement(part, "link") || isElement(part, "joint") || isElement(part, "material");
    if (!found && isRead) found = part.find_node(needsXacro);
    if (found) {
      xml.fail(found, fmt::format("{} is xacro, which must be expanded first: run `xacro {} > "
                                  "robot.urdf`",
                                  quote(xacroIn(found)), xml.source().file().filename().string()));
    }
  }
}

}  // namespace coppice::detail::xacro
