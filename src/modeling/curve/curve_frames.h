#pragma once

#include <vector>

#include "modeling/curve/polyline.h"

namespace coppice::modeling {

enum class FrameRule {
  LeastTwist,  ///< It starts upright. Round a closed curve, it turns evenly so as to meet itself.
  Upright,
};

/// Where a profile's axes lie at a point. At a corner they are stretched to make a mitre.
struct ProfileFrame {
  Vec3f right{1, 0, 0};
  Vec3f up{0, 1, 0};
};

/// One for each point of a curve that has at least two.
std::vector<ProfileFrame> profileFrames(const Polyline& line, FrameRule rule);

}  // namespace coppice::modeling
