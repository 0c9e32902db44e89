#include <ranges>

#include "io/loading/error_context.h"
#include "io/urdf/kinematics.h"
#include "io/urdf/link_shapes.h"
#include "io/urdf/urdf.h"
#include "io/urdf/values.h"

namespace coppice::detail::urdf {
namespace {

std::vector<std::shared_ptr<RobotLink>> readLinks(RobotFile& file, const Kinematics& robot) {
  constexpr double shareOfLinks = 0.9;
  const XmlFile& xml = file.xml();
  ImageQueue images;
  LinkShapes shapes(file, images);
  std::vector<std::shared_ptr<RobotLink>> links;
  for (const Kinematics::LinkEntry& entry : robot.links) {
    xml.source().setProgress(shareOfLinks * static_cast<double>(links.size()) /
                             static_cast<double>(robot.links.size()));
    RobotLink& link = *links.emplace_back(make<RobotLink>());
    link.setName(entry.name);
    for (const pugi::xml_node visual : entry.element.children("visual")) {
      const auto node = withErrorPlace(
          xml, visual, [&] { return shapes.read({&file, visual}, ShapeUse::Visual); });
      if (node) link.addChild(node);
    }
  }
  for (std::size_t link = 0; link < links.size(); ++link) {
    for (const pugi::xml_node collision : robot.links[link].element.children("collision")) {
      const RobotElement element{&file, collision};
      addCollisionShape(*links[link], element,
                        [&] { return shapes.read(element, ShapeUse::Collision); });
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
    xml.warn(link,
             "no link has a <visual>, and collision shapes are hidden until they are asked for "
             "(--show collisions)");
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

}  // namespace

bool recognizes(std::span<const std::uint8_t> bytes) { return firstXmlElement(bytes) == "robot"; }

Model read(Source& source) {
  RobotFile file(source, "robot", "link");
  const XmlFile& xml = file.xml();
  warnOfMisspellings(file);
  warnIfOnlyCollisionShapes(xml);
  const Kinematics robot = readKinematics(xml);
  const std::vector<std::shared_ptr<RobotLink>> links = readLinks(file, robot);
  joinLinks(xml, robot, links);
  auto root = make<Group>();
  // `Robot::setLinkPoses` moves the base through this transform.
  withErrorSource(source, [&] { root->addChild(placedAt({}, links[robot.rootFirst.front()])); });
  return robotModel(source, root, xmlAttribute(xml.root(), "name"));
}

}  // namespace coppice::detail::urdf
