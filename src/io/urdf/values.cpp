#include "io/urdf/values.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text/text.h"

namespace coppice::detail::urdf {
namespace {

std::vector<double> numbersOfAttribute(const XmlFile& xml, pugi::xml_node element, const char* name,
                                       std::size_t count) {
  const std::string text = mendedNumbers(xml, element, requiredText(xml, element, name));
  const std::string what = fmt::format("the {} of <{}>", name, element.name());
  // Any other fourth number may be the second half of a decimal that a space has split.
  const std::vector<double> all = xml.numbers(element, text);
  const bool hasSpare =
      count == 3 && all.size() == 4 && (all[3] == 0 || std::string_view(name) == "scale");
  if (hasSpare) xml.warn(element, what + " has four numbers, so the first three are used");
  return xml.finiteNumbers(element, text, hasSpare ? 4 : count, what);
}

void warnOfMisspeltParts(RobotElement parent, const std::vector<std::string>& known) {
  warnOfMisspeltChildren(parent, known);
  const RobotElement origin = parent.child("origin");
  for (const pugi::xml_attribute attribute : origin.node.attributes()) {
    const std::string_view name = attribute.name();
    if (name == "xyz" || name == "rpy" || name == "quat_xyzw") continue;
    origin.warn(fmt::format("{} in <origin> is not known, and is ignored", quote(name)));
  }
}

}  // namespace

std::string mendedNumbers(const XmlFile& xml, pugi::xml_node element, std::string_view text) {
  std::string mended;
  for (auto word = takeXmlWord(text); !word.empty(); word = takeXmlWord(text)) {
    if (word.ends_with('.') && std::ranges::count(word, '.') == 2) {
      xml.warn(element, fmt::format("{} in <{}> is read without its last point", quote(word),
                                    element.name()));
      word.remove_suffix(1);
    }
    mended.append(mended.empty() ? "" : " ").append(word);
  }
  return mended;
}

std::string requiredText(const XmlFile& xml, pugi::xml_node element, const char* name) {
  const std::string_view text = xmlAttribute(element, name);
  if (text.empty()) xml.fail(element, fmt::format("<{}> has no {}", element.name(), name));
  return std::string(text);
}

double requiredNumber(const XmlFile& xml, pugi::xml_node element, const char* name) {
  return numbersOfAttribute(xml, element, name, 1).front();
}

double numberOr(const XmlFile& xml, pugi::xml_node element, const char* name, double fallback) {
  return xmlAttribute(element, name).empty() ? fallback : requiredNumber(xml, element, name);
}

Vec3 requiredVector(const XmlFile& xml, pugi::xml_node element, const char* name) {
  const std::vector<double> numbers = numbersOfAttribute(xml, element, name, 3);
  return {numbers[0], numbers[1], numbers[2]};
}

Vec3 vectorOr(const XmlFile& xml, pugi::xml_node element, const char* name, const Vec3& fallback) {
  return xmlAttribute(element, name).empty() ? fallback : requiredVector(xml, element, name);
}

RigidPose originOf(const XmlFile& xml, pugi::xml_node element) {
  const pugi::xml_node origin = element.child("origin");
  RigidPose pose{vectorOr(xml, origin, "xyz", Vec3(0)),
                 rotationFromRpy(vectorOr(xml, origin, "rpy", Vec3(0)))};
  if (origin.attribute("quat_xyzw")) {  // Since URDF 1.1.
    const std::vector<double> xyzw = numbersOfAttribute(xml, origin, "quat_xyzw", 4);
    const Quat rotation(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
    if (!std::isnormal(glm::length(rotation))) xml.fail(origin, "quat_xyzw is no rotation");
    pose.rotation = glm::normalize(rotation);
  }
  return pose;
}

void warnOfMisspellings(RobotFile& file) {
  const XmlFile& xml = file.xml();
  warnOfMisspeltParts({&file, xml.root()}, {"link", "joint", "material"});
  for (const pugi::xml_node joint : xml.root().children("joint")) {
    warnOfMisspeltParts({&file, joint}, {"origin", "axis", "limit", "mimic"});
  }
  for (const pugi::xml_node link : xml.root().children("link")) {
    warnOfMisspeltParts({&file, link}, {"visual", "collision"});
    for (const pugi::xml_node visual : link.children("visual")) {
      warnOfMisspeltParts({&file, visual}, {"origin", "material"});
    }
  }
}

}  // namespace coppice::detail::urdf
