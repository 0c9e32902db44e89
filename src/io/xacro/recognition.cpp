#include "io/xacro/recognition.h"

#include <algorithm>
#include <array>

namespace coppice::detail::xacro {
namespace {

bool isListed(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

/// A plain `$(find package)` is left to the search for packages.
bool hasSubstitution(std::string_view text) {
  static constexpr auto starts = std::to_array<std::string_view>(
      {"${", "$(arg ", "$(eval ", "$(env ", "$(optenv ", "$(dirname)", "$(cwd)"});
  for (std::size_t at = text.find('$'); at < text.size(); at = text.find('$', at + 1)) {
    const std::string_view rest = text.substr(at);
    if (std::ranges::any_of(starts, [&](auto start) { return rest.starts_with(start); })) {
      return true;
    }
  }
  return false;
}

/// URDF keeps nothing in an element's text.
bool nodeHasSubstitution(pugi::xml_node node, bool isUrdf) {
  if (node.type() == pugi::node_pcdata) return !isUrdf && hasSubstitution(node.value());
  return static_cast<bool>(node.find_attribute(
      [](pugi::xml_attribute attribute) { return hasSubstitution(attribute.value()); }));
}

/// The next in document order, outside `node`.
pugi::xml_node nodeAfter(pugi::xml_node node, pugi::xml_node root) {
  while (node != root && !node.next_sibling()) node = node.parent();
  return node == root ? pugi::xml_node() : node.next_sibling();
}

}  // namespace

bool isReadPart(std::string_view name, bool isInRobot) {
  if (isInRobot) return isListed(name, {"link", "joint", "material"});
  return !isListed(name, {"gazebo", "plugin", "extension", "custom", "gui", "script", "sensor"});
}

bool isUrdfPart(std::string_view name) {
  return isListed(name, {"link", "joint", "material", "gazebo", "transmission", "sensor",
                         "ros2_control", "mujoco"});
}

bool isOldDefinition(std::string_view name) {
  return isListed(name, {"include", "property", "macro"});
}

Content recognizeContent(const XmlFile& xml) {
  const bool mayHaveElements = xml.text().find("xacro:") != std::string_view::npos;
  if (!mayHaveElements && !hasSubstitution(xml.text())) return Content::Plain;

  const pugi::xml_node root = xml.root();
  const bool isRobot = isElement(root, "robot");
  Content content = Content::Plain;
  for (pugi::xml_node node = root; node;) {
    const std::string_view name = node.name();
    const bool isInRobot = isRobot && node.parent() == root;
    if (name.starts_with("xacro:")) return Content::Elements;
    const bool isRead = isReadPart(name, isInRobot);
    if (isRead && nodeHasSubstitution(node, isRobot)) content = Content::Substitutions;
    node = isRead && node.first_child() ? node.first_child() : nodeAfter(node, root);
  }
  const auto isOldDirective = [](pugi::xml_node part) { return isOldDefinition(part.name()); };
  const bool isOld = isRobot && (content == Content::Plain ? root.child("macro")
                                                           : root.find_child(isOldDirective));
  return isOld ? Content::Elements : content;
}

}  // namespace coppice::detail::xacro
