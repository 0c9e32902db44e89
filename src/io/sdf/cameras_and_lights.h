#pragma once

#include <memory>
#include <string_view>

#include "io/robot/assembly.h"
#include "io/robot/robot_file.h"

namespace coppice::detail::sdf {

/// Null for a `<sensor>` that is no camera, or after a warning for a faulty one.
std::shared_ptr<Node> readCamera(RobotElement sensor, const RigidPose& pose);
std::shared_ptr<Node> readLight(RobotElement light, const RigidPose& pose, std::string_view name);

}  // namespace coppice::detail::sdf
