#pragma once

#include <limits>

#include "coppice/core/math.h"

namespace coppice {

/// An axis-aligned box, empty at first.
struct Box {
  Vec3 min{std::numeric_limits<double>::infinity()};
  Vec3 max{-std::numeric_limits<double>::infinity()};

  bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
  Vec3 center() const { return (min + max) * 0.5; }
  Vec3 size() const { return max - min; }

  /// Bits 0, 1 and 2 of `index` choose the greater x, y and z.
  Vec3 corner(int index) const {
    return {(index & 1) != 0 ? max.x : min.x, (index & 2) != 0 ? max.y : min.y,
            (index & 4) != 0 ? max.z : min.z};
  }

  void extend(const Vec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }

  void extend(const Box& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }

  /// The box around this one's transformed corners.
  Box transformed(const Mat4& affine) const;

  bool operator==(const Box&) const = default;
};

}  // namespace coppice
