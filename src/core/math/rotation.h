#pragma once

#include <cmath>

#include "coppice/core/math.h"

namespace coppice::detail {

/// The shortest turn that takes +Z to a direction. To −Z or nearly that, it is half a turn about X,
/// as in MuJoCo.
inline Quat rotationFromZ(const Vec3& direction) {
  const double sine = std::hypot(direction.x, direction.y);
  const Vec3 axis = sine > 1e-7 * std::abs(direction.z) ? Vec3(-direction.y, direction.x, 0) / sine
                                                        : Vec3(1, 0, 0);
  return glm::angleAxis(std::atan2(sine, direction.z), axis);
}

}  // namespace coppice::detail
