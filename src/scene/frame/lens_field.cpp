// A lens that can be inverted has its extreme directions on the picture's border, so only that is
// sampled.

#include "scene/frame/lens_field.h"

#include <algorithm>

namespace coppice::detail {
namespace {

/// Calls `visit(direction, axis, isHigh)` along the sides of a rectangle, `inset` pixels within the
/// picture. The high sides are the right and the top.
template <class Visit>
void walkBorder(const LensProjection& projection, const Vec2& inset, const Visit& visit) {
  constexpr int steps = 32;
  const Size size = projection.intrinsics().size;
  const Vec2 low = inset - 0.5;
  const Vec2 high = Vec2(size.width, size.height) - 0.5 - inset;
  for (int step = 0; step <= steps; ++step) {
    const Vec2 along = glm::mix(low, high, static_cast<double>(step) / steps);
    visit(projection.nearestDirection({low.x, along.y}), 0, false);
    visit(projection.nearestDirection({high.x, along.y}), 0, true);
    visit(projection.nearestDirection({along.x, high.y}), 1, false);
    visit(projection.nearestDirection({along.x, low.y}), 1, true);
  }
}

}  // namespace

LensField::LensField(const Intrinsics& intrinsics, double margin)
    : intrinsics_(intrinsics), margin_(margin) {
  const LensProjection projection({.intrinsics = intrinsics}, intrinsics.size);
  bool reachesRim = false;
  walkBorder(projection, Vec2(-margin), [&](const Vec3& direction, int /*axis*/, bool /*isHigh*/) {
    const double angle = std::atan2(glm::length(Vec2(direction)), -direction.z);
    widest_ = std::max(widest_, angle);
    reachesRim |= angle > 0.98 * projection.widestAngle();
    if (direction.z < 0) slopes_.extend(Vec3(Vec2(direction) / -direction.z, 0));
  });
  if (intrinsics.model == LensModel::Panorama) {  // It may look backwards from within its border.
    const double behind = projection.pixelOf({0, 0, 1}).value_or(Vec2(0)).x;
    reachesRim |= behind > -1 - margin && behind < intrinsics.size.width + margin;
  }
  // The border bulges between its samples, and most of all where it meets the image circle.
  widest_ = reachesRim ? projection.widestAngle() : widest_ * 1.02;
  if (widest_ >= pi / 2) return;
  const Vec3 slack = slopes_.size() * (reachesRim ? 0.25 : 0.02);
  const double steepest = std::tan(widest_);
  slopes_ = {glm::max(slopes_.min - slack, -steepest), glm::min(slopes_.max + slack, steepest)};
}

void LensField::cull(const ClusterIndex& index, const View& view,
                     std::vector<ClusterLanes>& visible) const {
  const Mat3 axes(view.worldFromCamera);
  const Vec3 eye = Vec3(view.worldFromCamera[3]) - index.origin();
  const auto keep = [&](Frustum& region, const Vec3& inwards, double least,
                        Frustum::Rounding rounding = Frustum::Rounding::Outwards) {
    const Vec3 normal = axes * glm::normalize(inwards);
    region.add(normal, -glm::dot(normal, eye) - least, rounding);
  };
  const Lens& lens = view.lens;
  Frustum frustum;
  if (widest_ < pi / 2) {
    keep(frustum, {1, 0, slopes_.min.x}, 0);
    keep(frustum, {-1, 0, -slopes_.max.x}, 0);
    keep(frustum, {0, 1, slopes_.min.y}, 0);
    keep(frustum, {0, -1, -slopes_.max.y}, 0);
    keep(frustum, {0, 0, -1}, measuresDistance(lens) ? 0 : lens.nearClip);
  }
  keep(frustum, {0, 0, 1}, -lens.farClip);
  if (measuresDistance(lens)) {
    for (const Vec3& inwards :
         {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, -1)}) {
      keep(frustum, inwards, -lens.farClip);
    }
  }
  cullIndex(index, frustum, visible);
  if (widest_ < pi / 2 || widest_ >= pi) return;

  // Such a field is not convex, but the cone behind it is. A pyramid stands for that.
  constexpr int sides = 8;
  const double blind = pi - widest_;
  Frustum behind;
  for (int side = 0; side < sides; ++side) {
    const double around = 2 * pi * side / sides;
    const Vec2 across = Vec2(std::cos(around), std::sin(around)) * std::cos(blind);
    keep(behind, Vec3(across, std::sin(blind) * std::cos(pi / sides)), 0,
         Frustum::Rounding::Inwards);
  }
  for (ClusterLanes& some : visible) some.lanes = lanesReachingOutOf(index, some, behind);
  std::erase_if(visible, [](const ClusterLanes& some) { return some.lanes == 0; });
}

Box slopesInside(const LensProjection& projection, double margin) {
  // From any nearer, a wide lens would show little but the subject's front.
  const double steepest = std::tan(radians(60));
  const Size size = projection.intrinsics().size;
  Box slopes{{-steepest, -steepest, 0}, {steepest, steepest, 0}};
  // A panorama's side may have come all the way round, and then bounds nothing on its own side.
  const auto wraps = [&](bool isRight) {
    const Intrinsics& own = projection.intrinsics();
    const double x = size.width * (isRight ? 1 - margin : margin);
    return own.model == LensModel::Panorama && std::abs(x - own.cx) > pi * own.fx;
  };
  walkBorder(projection, Vec2(size.width, size.height) * margin,
             [&](const Vec3& direction, int axis, bool isHigh) {
               if (axis == 0 && wraps(isHigh)) return;
               if (direction.z >= 0 || std::abs(direction[1 - axis]) > steepest * -direction.z)
                 return;
               const double slope = direction[axis] / -direction.z;
               if (isHigh) slopes.max[axis] = std::min(slopes.max[axis], slope);
               if (!isHigh) slopes.min[axis] = std::max(slopes.min[axis], slope);
             });
  return slopes;
}

}  // namespace coppice::detail
