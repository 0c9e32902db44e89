#pragma once

#include "coppice/core/math.h"

namespace coppice {

/// A compact `T · R · S` for one copy among many. Only the position needs double precision.
struct InstanceTransform {
  Vec3 translation{0};
  Quatf rotation{1, 0, 0, 0};
  Vec3f scale{1};

  Mat4 matrix() const {
    return toMatrix({translation, glm::normalize(Quat(rotation)), Vec3(scale)});
  }

  bool operator==(const InstanceTransform&) const = default;
};

}  // namespace coppice
