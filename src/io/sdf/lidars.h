#pragma once

#include <memory>

#include "io/robot/assembly.h"
#include "io/robot/robot_file.h"
#include "io/sdf/frame_graph.h"

namespace coppice::detail::sdf {

bool isLidar(RobotElement sensor);
/// Null after a warning for a faulty one. `link` is its frame in `graph`.
std::shared_ptr<Node> readLidar(RobotElement sensor, const RigidPose& pose, const FrameGraph& graph,
                                std::size_t link);

}  // namespace coppice::detail::sdf
