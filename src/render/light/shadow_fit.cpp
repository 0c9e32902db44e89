#include "render/light/shadow_fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <glm/ext/matrix_clip_space.hpp>

#include "coppice/scene/mesh.h"

#include "scene/animation/pose.h"

namespace coppice::detail::render {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double marginTexels = 8;  // Room for the filter and the normal offset.

/// The point in the camera's space at this depth behind one of the picture's corners.
Vec3 frustumCorner(const Viewpoint& camera, int corner, double depth) {
  const Mat4& clip = camera.clipFromCamera;
  const Vec2 side((corner & 1) != 0 ? 1 : -1, (corner & 2) != 0 ? 1 : -1);
  const double w = camera.perspective() ? depth : 1;
  return {(side * w + Vec2(clip[2]) * depth - Vec2(clip[3])) / Vec2(clip[0].x, clip[1].y), -depth};
}

/// Gathers boxes, each as its centre and half its size, if they meet the view.
class ReceiverSurvey {
 public:
  ReceiverSurvey(const Viewpoint& camera, const Lens& lens)
      : forward_(camera.forward()), nearClip_(lens.nearClip), farClip_(lens.farClip) {
    const Mat4 rows = glm::transpose(camera.clipFromRelative());
    sides_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    if (!camera.perspective()) return;
    depthPerDistance_ = 1;
    for (int corner = 0; corner < 4; ++corner) {
      depthPerDistance_ =
          std::min(depthPerDistance_, 1 / glm::length(frustumCorner(camera, corner, 1)));
    }
  }

  void add(const Vec3& center, const Vec3& half) {
    for (const Vec4& side : sides_) {
      const Vec3 normal(side);
      if (glm::dot(normal, center) + side.w + glm::dot(glm::abs(normal), half) < 0) return;
    }
    const double depth = glm::dot(forward_, center);
    const double radius = glm::dot(glm::abs(forward_), half);
    if (depth + radius < nearClip_ || depth - radius > farClip_) return;
    double nearest = depth - radius;
    if (depthPerDistance_ > 0) {
      // A floor passes behind the camera, but none of it is nearer than the camera is high.
      const double distance = glm::length(glm::max(glm::abs(center) - half, Vec3(0)));
      nearest = std::max(nearest, distance * depthPerDistance_);
    }
    found_.box.extend(Box{center - half, center + half});
    found_.nearest = std::min(found_.nearest, std::max(nearest, nearClip_));
    found_.farthest = std::max(found_.farthest, std::min(depth + radius, farClip_));
  }

  const Receivers& found() const { return found_; }

 private:
  std::array<Vec4, 4> sides_{};
  Vec3 forward_;
  double nearClip_;
  double farClip_;
  double depthPerDistance_ = 0;
  Receivers found_{.nearest = endless, .farthest = -endless};
};

/// The depths at which cascades begin and end. Each is a fixed multiple of the one before.
std::vector<double> cascadeDepths(const ShadowFitter& fitter, std::size_t atMost) {
  const double farthest = fitter.receivers.farthest;
  std::vector<double> depths{fitter.receivers.nearest};
  if (fitter.camera.perspective()) {
    const double ratio = std::clamp(farthest / fitter.receivers.nearest, 1.0, 500.0);
    const double count = std::clamp(std::ceil(std::log(ratio) / std::log(3.5)), 1.0,
                                    static_cast<double>(std::min<std::size_t>(atMost, 4)));
    for (int index = 1; index < count; ++index) {
      depths.push_back(farthest * std::pow(ratio, index / count - 1));
    }
  }
  depths.push_back(farthest);
  return depths;
}

/// Covers the receivers within `slice`, which is in the light's space.
ShadowView parallelView(const ShadowFitter& fitter, const Mat4& relativeFromLight, const Box& slice,
                        double reach) {
  const Mat4 lightFromRelative = glm::transpose(relativeFromLight);
  const Box all = fitter.receivers.box.transformed(lightFromRelative);
  const Vec3 low = glm::max(slice.min, all.min);
  const Vec3 high = glm::max(glm::min(slice.max, all.max), low);

  // Sizes go in steps and corners by whole texels, so edges do not crawl as the camera moves.
  const double wanted =
      std::max({high.x - low.x, high.y - low.y, 1e-20}) / (fitter.mapSize - 2 * marginTexels - 1);
  const double texel = std::exp2(std::ceil(4 * std::log2(wanted)) / 4);
  const Vec2 corner =
      Vec2(all.min) + (glm::floor(Vec2(low - all.min) / texel) - marginTexels) * texel;
  const double side = texel * fitter.mapSize;
  const double nearClip = -high.z - 2 * marginTexels * texel;
  const double farClip = -low.z + 2 * marginTexels * texel;
  const double nearestCaster =
      std::min(nearClip, -fitter.casters.transformed(lightFromRelative).max.z - side);

  const Mat4 volume =
      glm::orthoRH_NO(corner.x, corner.x + side, corner.y, corner.y + side, nearestCaster, farClip);
  return {relativeFromLight, withReversedDepth(volume, nearClip, farClip), volume, reach};
}

ShadowView cascadeView(const ShadowFitter& fitter, const Mat4& relativeFromLight, double from,
                       double to) {
  const Mat3 lightFromCamera =
      glm::transpose(Mat3(relativeFromLight)) * Mat3(fitter.camera.worldFromCamera);
  Box slice;
  for (int corner = 0; corner < 8; ++corner) {
    slice.extend(lightFromCamera * frustumCorner(fitter.camera, corner, corner < 4 ? from : to));
  }
  return parallelView(fitter, relativeFromLight, slice, to);
}

std::vector<ShadowView> spotViews(const ShadowFitter& fitter, const LightRecord& light) {
  const Mat4 relativeFromLight = lookAlong(Vec3(light.position), Vec3(light.direction));
  const Mat4 lightFromRelative = glm::inverse(relativeFromLight);
  const double slope = std::tan(std::clamp<double>(light.cone.y, radians(0.1), radians(78)));

  // The map covers what the cone and the receivers have in common, as slopes from the axis.
  Box seen;
  for (int index = 0; index < 8; ++index) {
    const Vec3 corner = transformPoint(lightFromRelative, fitter.receivers.box.corner(index));
    seen.extend(Vec3(corner.z < 0 ? Vec2(corner) / -corner.z : Vec2(0), -corner.z));
  }
  if (seen.max.z <= 0) return {};
  const bool allAhead = seen.min.z > 0;
  Vec2 low = allAhead ? glm::max(Vec2(seen.min), -slope) : Vec2(-slope);
  Vec2 high = allAhead ? glm::min(Vec2(seen.max), slope) : Vec2(slope);
  if (low.x >= high.x || low.y >= high.y) return {};
  const Vec2 middle = (low + high) / 2.0;
  const double half =
      std::max(high.x - low.x, high.y - low.y) / 2 * (1 + 2 * marginTexels / fitter.mapSize);
  low = middle - half;
  high = middle + half;

  const double farClip = seen.max.z * 1.1;
  const double nearClip = std::max(farClip * 1e-4, seen.min.z / 4);
  const double apex = farClip * 1e-6;
  const Mat4 volume =
      glm::frustumRH_NO(low.x * apex, high.x * apex, low.y * apex, high.y * apex, apex, farClip);
  return {{relativeFromLight, withReversedDepth(volume, nearClip, farClip), volume,
           fitter.receivers.farthest}};
}

}  // namespace

Receivers findReceivers(const Frame& frame, std::span<const Batch> batches,
                        const Viewpoint& camera) {
  ReceiverSurvey survey(camera, frame.view.lens);
  const Vec3 eye = camera.eye();
  const std::size_t kept = frame.placements.size();
  for (const auto& [draw, surface] : batches) {
    if (!surface.lit() || draw->style.overlay) continue;
    const Box& unposed = static_cast<const Mesh&>(*draw->geometry).bounds();
    for (std::uint32_t index = draw->first; index < draw->first + draw->count; ++index) {
      const Box& box = draw->posed ? frame.world.poses[index]->state().bounds : unposed;
      const Vec3 center = box.center();
      const Vec3 half = box.size() / 2.0;
      const std::uint32_t row = frame.world.rows[index];
      const PackedPlacement& placed =
          row < kept ? frame.placements[row] : frame.transient[row - kept];
      const Mat3 axes(Vec3(placed.axes[0]), Vec3(placed.axes[1]), Vec3(placed.axes[2]));
      survey.add(placed.position() - eye + axes * center,
                 Mat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * half);
    }
  }
  return survey.found();
}

std::vector<ShadowView> ShadowFitter::viewsOf(const LightRecord& light, std::size_t atMost) const {
  if (light.kind == LightKind::Spot) return spotViews(*this, light);
  const Mat4 relativeFromLight = lookAlong(Vec3(0), Vec3(light.direction));
  const std::vector<double> depths = cascadeDepths(*this, atMost);
  std::vector<ShadowView> views;
  for (std::size_t index = 1; index < depths.size(); ++index) {
    // Each begins a little early, since the shader fades into it from the one before.
    const double from = depths[index - 1] * (index > 1 ? 0.8 : 1);
    views.push_back(cascadeView(*this, relativeFromLight, from, depths[index]));
  }
  return views;
}

std::vector<ShadowView> ShadowFitter::viewOfAllReceivers(const LightRecord& light) const {
  if (light.kind == LightKind::Spot) return spotViews(*this, light);
  return {parallelView(*this, lookAlong(Vec3(0), Vec3(light.direction)),
                       {Vec3(-endless), Vec3(endless)}, receivers.farthest)};
}

}  // namespace coppice::detail::render
