#include <ranges>

#include "coppice/scene/robot.h"

#include "io/loading/error_context.h"
#include "io/urdf/kinematics.h"
#include "io/urdf/urdf.h"
#include "io/urdf/values.h"
#include "io/urdf/visuals.h"
#include "io/xacro/xacro.h"
#include "scene/nodes/placements.h"

namespace coppice::detail::urdf {
namespace {

std::vector<std::shared_ptr<RobotLink>> readLinks(const XmlFile& xml, const Kinematics& robot) {
  constexpr double shareOfLinks = 0.9;
  ImageQueue images;
  Visuals visuals(xml, images);
  std::vector<std::shared_ptr<RobotLink>> links;
  for (const Kinematics::LinkEntry& entry : robot.links) {
    xml.source().setProgress(shareOfLinks * static_cast<double>(links.size()) /
                             static_cast<double>(robot.links.size()));
    RobotLink& link = *links.emplace_back(make<RobotLink>());
    link.setName(entry.name);
    for (const pugi::xml_node visual : entry.element.children("visual")) {
      const auto node = withErrorPlace(xml, visual, [&] { return visuals.read(visual); });
      if (node) link.addChild(node);
    }
  }
  images.decodeAll(xml.source(), shareOfLinks);
  return links;
}

/// Explains what would otherwise be an empty picture.
void warnIfOnlyCollisionShapes(const XmlFile& xml) {
  const auto linkWith = [&](const char* part) {
    return xml.root().find_child(
        [&](pugi::xml_node child) { return isElement(child, "link") && child.child(part); });
  };
  if (const pugi::xml_node link = linkWith("collision"); link && !linkWith("visual")) {
    xml.warn(link, "no link has a <visual>, and collision shapes are not drawn");
  }
}

/// Joins children before their parents, so that no new edge has ancestors to check or tell.
void joinLinks(const XmlFile& xml, const Kinematics& robot,
               const std::vector<std::shared_ptr<RobotLink>>& links) {
  for (const std::size_t link : robot.rootFirst | std::views::reverse) {
    for (const std::size_t index : robot.links[link].joints) {
      const Kinematics::JointEntry& entry = robot.joints[index];
      const auto joint =
          withErrorPlace(xml, entry.element, [&] { return make<Joint>(entry.data); });
      joint->setName(entry.name);
      joint->addChild(links[entry.child]);
      links[link]->addChild(joint);
    }
  }
}

/// A joint that mimics another with an offset is not at 0 when that one is.
void settleMimics(const Group& root) {
  Robot robot(root);
  for (const std::shared_ptr<Joint>& joint : robot.joints()) {
    if (!joint->data().mimic) robot.setJoint(joint->name(), 0);
  }
}

}  // namespace

bool recognizes(std::span<const std::uint8_t> bytes) { return firstXmlElement(bytes) == "robot"; }

Model read(Source& source) {
  XmlFile xml(source, "robot", "link");
  Packages packages(source);
  xacro::expand(xml, packages);
  warnOfMisspellings(xml);
  warnIfOnlyCollisionShapes(xml);
  const Kinematics robot = readKinematics(xml);
  const std::vector<std::shared_ptr<RobotLink>> links = readLinks(xml, robot);
  joinLinks(xml, robot, links);

  auto root = make<Group>();
  root->setName(std::string(xmlAttribute(xml.root(), "name")));
  withErrorSource(source, [&] {
    root->addChild(links[robot.rootFirst.front()]);
    checkWalkable(*root);
    settleMimics(*root);
  });
  return {.root = root, .upAxis = Axis::Z};
}

}  // namespace coppice::detail::urdf
