#pragma once

#include <memory>
#include <span>

#include "coppice/scene/lens_projection.h"

#include "render/lens/lens_map.h"

namespace coppice::detail::render {

/// Between a picture's whole pixels with their depths, and points in the camera's space.
class PixelRays {
 public:
  PixelRays(const Lens& lens, Size size)
      : projection_(lens, size),
        parallel_(lens.projection == Projection::Orthographic),
        measuresDistance_(measuresDistance(lens)),
        perPixel_(1.0 / Vec2(intrinsics().fx, intrinsics().fy)),
        map_(isCurved(lens) ? LensMap::of(lens, size) : nullptr),
        directions_(map_ ? map_->directions() : std::span<const Vec3f>()) {}

  bool parallel() const { return parallel_; }
  const Intrinsics& intrinsics() const { return projection_.intrinsics(); }

  /// False outside the image circle.
  bool sees(int x, int y) const { return !map_ || directionAt(x, y) != Vec3(0); }

  Vec3 pointAt(int x, int y, double depth) const {
    if (map_) {
      const Vec3 direction = directionAt(x, y);
      return direction * (measuresDistance_ ? depth : depth / -direction.z);
    }
    const Vec2 offset = Vec2(x - intrinsics().cx, intrinsics().cy - y) * perPixel_;
    return {parallel_ ? offset : offset * depth, -depth};
  }

  std::optional<Vec2> pixelOf(const Vec3& point) const { return projection_.pixelOf(point); }
  double depthOf(const Vec3& point) const {
    return measuresDistance_ ? glm::length(point) : -point.z;
  }
  /// In metres, on the axis.
  double pixelSizeAt(double depth) const { return (parallel_ ? 1 : depth) * perPixel_.y; }

 private:
  Vec3 directionAt(int x, int y) const {
    return directions_[static_cast<std::size_t>(y) * intrinsics().size.width + x];
  }

  LensProjection projection_;
  bool parallel_;
  bool measuresDistance_;
  Vec2 perPixel_;
  std::shared_ptr<const LensMap> map_;
  std::span<const Vec3f> directions_;
};

}  // namespace coppice::detail::render
