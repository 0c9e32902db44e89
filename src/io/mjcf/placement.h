#pragma once

#include <cmath>

#include "io/robot/assembly.h"

namespace coppice::detail::mjcf {

/// The space that an element is written in, seen from its body. A `<frame>` may stretch it, which
/// moves and resizes what is inside but turns nothing.
struct Placement {
  RigidPose pose{};
  Vec3 stretch{1};

  /// The space of something at `local` in this one.
  Placement operator*(const RigidPose& local) const {
    const Mat3 axes = glm::mat3_cast(local.rotation);
    const bool isEven = stretch == Vec3(stretch.x);
    return {pose * RigidPose{local.position * stretch, local.rotation},
            isEven ? stretch : Vec3(along(axes[0]), along(axes[1]), along(axes[2]))};
  }

  /// How much a unit vector is stretched.
  double along(const Vec3& direction) const { return glm::length(stretch * direction); }
};

}  // namespace coppice::detail::mjcf
