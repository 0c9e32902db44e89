#pragma once

#include <optional>

#include "coppice/scene/lens.h"

#include "io/robot/robot_file.h"

namespace coppice::detail::sdf {

/// From a `<camera>` of this size and horizontal field of view, with its `<lens>` and
/// `<distortion>`. Empty if the field of view says it all.
std::optional<Intrinsics> intrinsicsOfCamera(RobotElement camera, Size size, double across);

/// The same for a wide-angle sensor's `<camera>`.
Intrinsics intrinsicsOfWideCamera(RobotElement camera, Size size, double across);

}  // namespace coppice::detail::sdf
