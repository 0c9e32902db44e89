// What a robot shows: its links' visuals, collision shapes and sites, and its joints' frames.

#include <cmath>
#include <typeinfo>

#include "coppice/geometry/primitives.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/light.h"
#include "coppice/scene/robot.h"
#include "coppice/scene/shape.h"

#include "scene/nodes/placements.h"

namespace coppice {
namespace {

constexpr std::string_view jointFrameName = "joint frame";

bool isPlainGroup(const Node& node, std::string_view name) {
  return typeid(node) == typeid(Group) && node.name() == name;
}

std::shared_ptr<Group> plainGroupIn(const Group& parent, std::string_view name) {
  for (const std::shared_ptr<Node>& child : parent) {
    if (isPlainGroup(*child, name)) return std::static_pointer_cast<Group>(child);
  }
  return nullptr;
}

bool onlyDraws(const Node& top) {
  std::vector<const Node*> open{&top};
  while (!open.empty()) {
    const Node* node = open.back();
    open.pop_back();
    if (dynamic_cast<const Joint*>(node) || dynamic_cast<const RobotLink*>(node) ||
        dynamic_cast<const Camera*>(node) || dynamic_cast<const Light*>(node)) {
      return false;
    }
    for (const detail::Edge& edge : detail::edgesOf(*node)) open.push_back(edge.child.get());
  }
  return true;
}

}  // namespace

std::vector<std::shared_ptr<Node>> RobotLink::visuals() const {
  std::vector<std::shared_ptr<Node>> found;
  for (const std::shared_ptr<Node>& child : *this) {
    if (isPlainGroup(*child, collisionsName) || isPlainGroup(*child, sitesName)) continue;
    if (onlyDraws(*child)) found.push_back(child);
  }
  return found;
}

// NOLINTBEGIN(readability-make-member-function-const): they change what the link or robot shows.
void RobotLink::showVisuals(bool shown) {
  for (const auto& visual : visuals()) visual->setVisible(shown);
}

void RobotLink::setVisualLayers(Layers layers) {
  for (const auto& visual : visuals()) visual->setLayers(layers);
}

std::shared_ptr<Group> RobotLink::collisions() const { return plainGroupIn(*this, collisionsName); }

std::shared_ptr<Group> RobotLink::sites() const { return plainGroupIn(*this, sitesName); }

void Robot::showVisuals(bool shown) {
  for (const auto& link : links()) link->showVisuals(shown);
}

void Robot::showCollisions(bool shown) {
  for (const auto& link : links()) {
    if (const auto group = link->collisions()) group->setVisible(shown);
  }
}

void Robot::showSites(bool shown) {
  for (const auto& link : links()) {
    if (const auto group = link->sites()) group->setVisible(shown);
  }
}

void Robot::showJointFrames(double length) {
  if (!(length >= 0) || std::isinf(length)) {
    throw UsageError("the length of a joint's frame must be finite, and not negative");
  }
  const auto arrows =
      length > 0 ? make<Shape>(axesMesh({.length = length}), make<UnlitMaterial>()) : nullptr;
  for (const auto& joint : joints()) {
    if (const auto old = plainGroupIn(*joint, jointFrameName)) joint->removeChild(old);
    if (!arrows) continue;
    const auto frame = joint->add<Group>();
    frame->setName(std::string(jointFrameName));
    frame->addChild(arrows);
  }
}
// NOLINTEND(readability-make-member-function-const)

}  // namespace coppice
