#pragma once

#include <optional>
#include <string_view>

#include "io/robot/assembly.h"
#include "io/robot/robot_file.h"

/// The values of elements. One that is missing or empty gives the fallback.
namespace coppice::detail::sdf {

double numberIn(RobotElement element, double fallback);
Vec2 pairIn(RobotElement element, const Vec2& fallback);
Vec3 vectorIn(RobotElement element, const Vec3& fallback);
/// Linear.
std::optional<Rgba> colorIn(RobotElement element);
bool isTrue(std::string_view text, bool fallback = false);

/// What a `<pose>` says, and the name of the frame that it says it in, if any.
RigidPose poseIn(RobotElement pose);
std::string_view baseOf(RobotElement pose);

/// Such as 7, for an element in a file of version 1.7.
int minorVersionOf(RobotElement element);

}  // namespace coppice::detail::sdf
