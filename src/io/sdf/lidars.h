#pragma once

#include <memory>

#include "io/robot/assembly.h"
#include "io/robot/robot_file.h"

namespace coppice::detail::sdf {

bool isLidar(RobotElement sensor);
/// Null after a warning for a faulty one.
std::shared_ptr<Node> readLidar(RobotElement sensor, const RigidPose& pose);

}  // namespace coppice::detail::sdf
