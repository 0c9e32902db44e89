#include "io/robot/assembly.h"

#include "coppice/scene/robot.h"

#include "io/loading/error_context.h"
#include "scene/nodes/placements.h"

namespace coppice::detail {

Quat rotationFromRpy(const Vec3& angles) {
  return glm::angleAxis(angles.z, unitVector(Axis::Z)) *
         glm::angleAxis(angles.y, unitVector(Axis::Y)) *
         glm::angleAxis(angles.x, unitVector(Axis::X));
}

std::shared_ptr<Transform> placedAt(const RigidPose& pose, std::shared_ptr<Node> content,
                                    std::string_view name, const Vec3& scale) {
  auto transform = make<Transform>(Trs{pose.position, pose.rotation, scale});
  if (!name.empty()) transform->setName(std::string(name));
  transform->addChild(std::move(content));
  return transform;
}

void addHidden(RobotLink& link, std::string_view groupName, std::shared_ptr<Node> shape) {
  std::shared_ptr<Group> group =
      groupName == RobotLink::sitesName ? link.sites() : link.collisions();
  if (!group) {
    group = make<Group>();
    group->setName(std::string(groupName));
    group->setVisible(false);
    link.insertChild(0, group);  // Where it is found at once, among however many visuals.
  }
  group->addChild(std::move(shape));
}

Model robotModel(const Source& source, std::shared_ptr<Group> root, std::string_view name) {
  root->setName(std::string(name));
  withErrorSource(source, [&] {
    checkWalkable(*root);
    Robot(root).settle();
  });
  return {.root = std::move(root), .upAxis = Axis::Z};
}

}  // namespace coppice::detail
