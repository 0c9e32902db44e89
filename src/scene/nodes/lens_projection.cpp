// The models are those of OpenCV's `projectPoints` and `fisheye::projectPoints`. A calibration's
// polynomial holds only out to where it stops growing. That radius is found once, and inside it
// Newton's method inverts the polynomial.

#include "coppice/scene/lens_projection.h"

#include <algorithm>

namespace coppice {
namespace {

/// A distorted pinhole's image circle ends here at the latest, at 87° from the axis.
constexpr double steepestSlope = 20;

/// From the ideal sensor to one that is turned about x and then about y.
Mat3 sensorTilt(double aboutX, double aboutY) {
  const Mat3 turn = glm::mat3_cast(glm::angleAxis(-aboutY, Vec3(0, 1, 0)) *
                                   glm::angleAxis(-aboutX, Vec3(1, 0, 0)));
  const Vec3 axis = turn[2];
  return Mat3(Vec3(axis.z, 0, 0), Vec3(0, axis.z, 0), Vec3(-axis.x, -axis.y, 1)) * turn;
}

}  // namespace

LensProjection::LensProjection(const Lens& lens, Size size)
    : intrinsics_(lens.intrinsicsAt(size)), parallel_(lens.projection == Projection::Orthographic) {
  const auto& terms = intrinsics_.distortion;
  if (intrinsics_.model == LensModel::Panorama) {
    middleLongitude_ = ((size.width - 1) / 2.0 - intrinsics_.cx) / intrinsics_.fx;
  } else if (intrinsics_.model == LensModel::Fisheye) {
    above_ = {terms[0], terms[1], terms[2], terms[3]};
    limit_ = findLimit();
  } else if (intrinsics_.model == LensModel::Pinhole && !intrinsics_.rectilinear()) {
    distorts_ = true;
    above_ = {terms[0], terms[1], terms[4], 0};
    below_ = {terms[5], terms[6], terms[7]};
    rational_ = below_ != Vec3(0);
    tilts_ = terms[12] != 0 || terms[13] != 0;
    tilt_ = sensorTilt(terms[12], terms[13]);
    untilt_ = glm::inverse(tilt_);
    limit_ = findLimit();
  }
}

double LensProjection::widestAngle() const {
  if (intrinsics_.model == LensModel::Pinhole) return distorts_ ? std::atan(limit_) : pi / 2;
  return intrinsics_.model == LensModel::Fisheye ? limit_ : pi;
}

// The derivative of `radius * gain(radius * radius)`.
double LensProjection::radialSlope(double radius) const {
  const double s = radius * radius;
  const double ofAbove = above_[0] + s * (2 * above_[1] + s * (3 * above_[2] + s * 4 * above_[3]));
  const double ofBelow = below_[0] + s * (2 * below_[1] + s * 3 * below_[2]);
  const double below = 1 + s * (below_[0] + s * (below_[1] + s * below_[2]));
  const double factor = gain(s);
  return factor + 2 * s * (ofAbove - factor * ofBelow) / below;
}

// The radial terms must stretch the picture by more than the others can squeeze it.
bool LensProjection::unfoldedAt(double radius) const {
  const auto& terms = intrinsics_.distortion;
  const double square = radius * radius;
  double squeeze = 0;
  if (distorts_) {
    const Vec2 prism = Vec2(terms[8], terms[10]) + Vec2(terms[9], terms[11]) * (2 * square);
    squeeze = radius * (6 * glm::length(Vec2(terms[2], terms[3])) + 2 * glm::length(prism));
  }
  return gain(square) > squeeze && radialSlope(radius) > squeeze;
}

double LensProjection::findLimit() const {
  const double most = distorts_ ? steepestSlope : pi;
  double inside = 0;
  double outside = 0;
  do {
    if (outside == most) return most;
    inside = outside;
    outside = std::min(inside + (1 + inside * inside * (distorts_ ? 1 : 0)) / 128, most);
  } while (unfoldedAt(outside));
  for (int step = 0; step < 30; ++step) {
    const double middle = (inside + outside) / 2;
    (unfoldedAt(middle) ? inside : outside) = middle;
  }
  return inside;
}

// Newton's method, with bisection where that would leave the bracket. It stops at the limit.
double LensProjection::undistortedRadius(double radius) const {
  if (!(radius < limit_ * gain(limit_ * limit_))) return limit_;
  double low = 0;
  double high = limit_;
  double guess = radius < limit_ ? radius : limit_ / 2;
  for (int step = 0; step < 100; ++step) {
    const double error = guess * gain(guess * guess) - radius;
    if (std::abs(error) < 1e-12) break;
    (error < 0 ? low : high) = guess;
    guess -= error / radialSlope(guess);
    if (!(guess > low && guess < high)) guess = (low + high) / 2;
  }
  return guess;
}

bool LensProjection::undistort(Vec2& place) const {
  const Vec2 target = place;
  const double radius = glm::length(target);
  if (radius == 0) return true;
  // Just inside the fold, the derivatives still say which way to go.
  const Vec2 start = target * (std::min(undistortedRadius(radius), 0.99 * limit_) / radius);
  place = start;
  for (int step = 0; step < 20; ++step) {
    constexpr double nudge = 1e-7;
    const Vec2 reached = distorted(place);
    const Vec2 error = reached - target;
    if (glm::dot(error, error) < 1e-22) return true;
    const glm::dmat2 change(distorted(place + Vec2(nudge, 0)) - reached,
                            distorted(place + Vec2(0, nudge)) - reached);
    place -= glm::inverse(change) * error * nudge;
    const double length = glm::length(place);
    if (!std::isfinite(length)) break;
    if (length > limit_) place *= limit_ / length;
  }
  place = target * (limit_ / radius);
  return false;
}

bool LensProjection::findDirection(const Vec2& pixel, Vec3& direction) const {
  Vec2 place((pixel.x - intrinsics_.cx) / intrinsics_.fx,
             (pixel.y - intrinsics_.cy) / intrinsics_.fy);
  if (intrinsics_.model == LensModel::Panorama) {
    const Vec2 angles(place.x, std::clamp(place.y, -pi / 2, pi / 2));
    const double level = std::cos(angles.y);
    direction = {std::sin(angles.x) * level, -std::sin(angles.y), -std::cos(angles.x) * level};
    return glm::distance(angles, place) < 1e-9;
  }
  if (intrinsics_.model == LensModel::Fisheye) {
    const double radius = glm::length(place);
    const double angle = undistortedRadius(radius);
    if (radius > 0) place *= std::sin(angle) / radius;
    direction = {place.x, -place.y, -std::cos(angle)};
    return angle < limit_;
  }
  bool inside = true;
  if (tilts_) {
    const Vec3 ideal = untilt_ * Vec3(place, 1);
    inside = ideal.z > 0;
    place = Vec2(ideal) / std::max(ideal.z, 1e-9);
  }
  if (distorts_) inside = undistort(place) && inside;
  direction = glm::normalize(Vec3(place.x, -place.y, -1));
  return inside;
}

std::optional<Ray> LensProjection::rayThrough(const Vec2& pixel) const {
  if (parallel_) {
    return Ray{{(pixel.x - intrinsics_.cx) / intrinsics_.fx,
                (intrinsics_.cy - pixel.y) / intrinsics_.fy, 0},
               {0, 0, -1}};
  }
  Ray ray{Vec3(0), Vec3(0)};
  if (!findDirection(pixel, ray.direction)) return std::nullopt;
  return ray;
}

Vec3 LensProjection::nearestDirection(const Vec2& pixel) const {
  Vec3 direction(0, 0, -1);
  if (!parallel_) findDirection(pixel, direction);
  return direction;
}

}  // namespace coppice
