#pragma once

#include <optional>

#include "coppice/scene/lens.h"

namespace coppice::detail::render {

/// Between a picture's pixels and depths, and points in the camera's space.
class PixelRays {
 public:
  PixelRays(const Lens& lens, Size size)
      : k_(lens.intrinsicsAt(size)), parallel_(lens.projection == Projection::Orthographic) {}

  bool parallel() const { return parallel_; }
  Vec3 pointAt(int x, int y, double depth) const {
    const Vec2 offset((x - k_.cx) / k_.fx, (k_.cy - y) / k_.fy);
    return {parallel_ ? offset : offset * depth, -depth};
  }
  bool sees(int, int) const { return true; }
  double depthOf(const Vec3& point) const { return -point.z; }
  double pixelSizeAt(double depth) const { return (parallel_ ? 1 : depth) / k_.fy; }
  std::optional<Vec2> pixelOf(const Vec3& point) const {
    if (!parallel_ && point.z >= 0) return std::nullopt;
    const Vec2 offset = parallel_ ? Vec2(point) : Vec2(point) / -point.z;
    return Vec2(k_.cx + offset.x * k_.fx, k_.cy - offset.y * k_.fy);
  }

  bool operator==(const PixelRays&) const = default;

 private:
  Intrinsics k_;
  bool parallel_;
};

}  // namespace coppice::detail::render
