#pragma once

#include <cmath>
#include <optional>

#include "coppice/scene/lens.h"

namespace coppice {

/// Whether it bends straight lines: it has distortion, or is a fisheye or a panorama.
inline bool isCurved(const Lens& lens) {
  return lens.intrinsics && !lens.intrinsics->rectilinear();
}

/// Whether its depths, clip range and fog are distances from the camera, and not along its axis.
/// That is so for fisheyes and panoramas, which may see behind themselves.
inline bool measuresDistance(const Lens& lens) {
  return lens.intrinsics && lens.intrinsics->model != LensModel::Pinhole;
}

/// A lens's mapping between the camera's space and the pixels of a picture. It takes a few
/// microseconds to make, so keep one for many points.
class LensProjection {
 public:
  LensProjection(const Lens& lens, Size size);

  /// Where a point in the camera's space appears, in the picture or outside it. Empty if it is
  /// behind a pinhole, or beyond the angle at which the distortion folds back.
  std::optional<Vec2> pixelOf(const Vec3& point) const {
    Vec2 place(point.x, -point.y);
    if (intrinsics_.model == LensModel::Pinhole) {
      if (!(parallel_ ? point.z <= 0 : point.z < 0)) return std::nullopt;
      if (!parallel_) place /= -point.z;
      if (distorts_) {
        if (!(glm::dot(place, place) <= limit_ * limit_)) return std::nullopt;
        place = distorted(place);
      }
      if (tilts_) {
        const Vec3 onSensor = tilt_ * Vec3(place, 1);
        if (!(onSensor.z > 0)) return std::nullopt;
        place = Vec2(onSensor) / onSensor.z;
      }
    } else if (!(glm::dot(point, point) > 0)) {
      return std::nullopt;
    } else if (intrinsics_.model == LensModel::Fisheye) {
      const double aside = glm::length(place);
      const double angle = std::atan2(aside, -point.z);
      if (!(angle <= limit_)) return std::nullopt;
      place = (aside > 0 ? place / aside : Vec2(1, 0)) * (angle * gain(angle * angle));
    } else {
      place = {std::atan2(point.x, 0 - point.z),
               std::atan2(-point.y, std::sqrt(point.x * point.x + point.z * point.z))};
      place.x -= 2 * pi * std::rint((place.x - middleLongitude_) / (2 * pi));
    }
    return Vec2(intrinsics_.cx + place.x * intrinsics_.fx,
                intrinsics_.cy + place.y * intrinsics_.fy);
  }

  /// The ray through a pixel in the camera's space, with a unit direction. Empty outside the image
  /// circle.
  std::optional<Ray> rayThrough(const Vec2& pixel) const;

  /// The same ray's direction. Outside the image circle, it is that of the circle's nearest point.
  Vec3 nearestDirection(const Vec2& pixel) const;

  /// The angle from the axis at which the image circle ends.
  double widestAngle() const;

  /// For the picture's size.
  const Intrinsics& intrinsics() const { return intrinsics_; }

 private:
  /// The radial factor, at the square of a pinhole's slope or of a fisheye's angle.
  double gain(double square) const {
    const double above =
        1 + square * (above_[0] + square * (above_[1] + square * (above_[2] + square * above_[3])));
    if (!rational_) return above;
    return above / (1 + square * (below_[0] + square * (below_[1] + square * below_[2])));
  }

  Vec2 distorted(const Vec2& place) const {
    const auto& terms = intrinsics_.distortion;
    const double square = glm::dot(place, place);
    const Vec2 tangential(terms[3], terms[2]);
    const Vec2 prism = Vec2(terms[8], terms[10]) + Vec2(terms[9], terms[11]) * square;
    return place * (gain(square) + 2 * glm::dot(tangential, place)) + (tangential + prism) * square;
  }

  double radialSlope(double radius) const;
  bool unfoldedAt(double radius) const;
  double findLimit() const;
  double undistortedRadius(double radius) const;
  bool undistort(Vec2& place) const;
  /// Gives whether the pixel is inside the image circle.
  bool findDirection(const Vec2& pixel, Vec3& direction) const;

  Intrinsics intrinsics_;
  bool parallel_ = false;
  bool distorts_ = false;
  bool rational_ = false;
  bool tilts_ = false;
  Vec4 above_{0};
  Vec3 below_{0};
  double limit_ = 0;            // Of a pinhole's slope or a fisheye's angle.
  double middleLongitude_ = 0;  // Of a panorama's picture. It wraps half a turn from there.
  Mat3 tilt_{1};
  Mat3 untilt_{1};
};

}  // namespace coppice
