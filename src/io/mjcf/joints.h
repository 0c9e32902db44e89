#pragma once

#include <memory>
#include <vector>

#include "io/mjcf/bodies.h"

namespace coppice::detail::mjcf {

/// Hangs each link but the world's from its parent's, through its joints. Those rest at MuJoCo's
/// `qpos0`, and keep the model's keyframes.
void joinBodies(const BodyTree& tree, const std::vector<std::shared_ptr<RobotLink>>& links);

}  // namespace coppice::detail::mjcf
