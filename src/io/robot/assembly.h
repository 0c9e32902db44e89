#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "coppice/scene/joint.h"

#include "io/loading/source.h"

/// What the readers of robots need in order to put one together.
namespace coppice::detail {

/// A rigid placement.
struct RigidPose {
  Vec3 position{0};
  Quat rotation{1, 0, 0, 0};

  RigidPose operator*(const RigidPose& inner) const {
    return {position + rotation * inner.position, glm::normalize(rotation * inner.rotation)};
  }
  RigidPose inverse() const {
    return {glm::conjugate(rotation) * -position, glm::conjugate(rotation)};
  }
  bool operator==(const RigidPose&) const = default;
};

/// Roll, pitch and yaw about the fixed X, Y and Z.
Quat rotationFromRpy(const Vec3& angles);

/// A transform that holds `content`.
std::shared_ptr<Transform> placedAt(const RigidPose& pose, std::shared_ptr<Node> content,
                                    std::string_view name = {}, const Vec3& scale = Vec3(1));

/// Adds to the link's collision shapes or sites: see `RobotLink`.
void addHidden(RobotLink& link, std::string_view groupName, std::shared_ptr<Node> shape);

/// Puts joints that mimic another with an offset, and gimbals, where they belong.
Model robotModel(const Source& source, std::shared_ptr<Group> root, std::string_view name);

}  // namespace coppice::detail
