// Cascaded shadow maps for directional lights, and one perspective map for a spot. The receivers'
// depth range is split logarithmically. Each cascade covers only what its slice of the frustum has
// in common with the receivers' box, which keeps texels small, and is snapped to whole texels
// (Valient, "Stable Rendering of Cascaded Shadow Maps", 2008). Casters before the near plane are
// clamped to it.
//
// A point light or a wide spot has a perspective map along each of the world's axes. Each overlaps
// its neighbours by the filter's margin, and all have texels of one size, so no seam shows.

#include "render/light/shadow_fit.h"

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>

#include "render/light/view_slice.h"

namespace coppice::detail::render {
namespace {

/// The depths at which cascades begin and end. Each is a fixed multiple of the one before.
std::vector<double> cascadeDepths(const ShadowFitter& fitter, std::size_t maxCount) {
  const double farthest = fitter.receivers.farthest;
  std::vector<double> depths{fitter.receivers.nearest};
  if (fitter.camera.perspective()) {
    const double ratio = std::clamp(farthest / fitter.receivers.nearest, 1.0, 500.0);
    const double count =
        std::clamp(std::ceil(std::log(ratio) / std::log(3.5)), 1.0, static_cast<double>(maxCount));
    for (int index = 1; index < count; ++index) {
      depths.push_back(farthest * std::pow(ratio, index / count - 1));
    }
  }
  depths.push_back(farthest);
  return depths;
}

/// Covers the receivers within `slice`, which is in the light's space.
ShadowView parallelView(const ShadowFitter& fitter, const Mat4& relativeFromLight, const Box& slice,
                        double splitDepth) {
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
  return {relativeFromLight, withReversedDepth(volume, nearClip, farClip), volume, splitDepth};
}

ShadowView cascadeView(const ShadowFitter& fitter, const Mat4& relativeFromLight, double from,
                       double to) {
  const Mat3 lightFromRelative = glm::transpose(Mat3(relativeFromLight));
  Box slice;
  const auto takeIn = [&](const Viewpoint& camera) {
    const Mat3 lightFromCamera = lightFromRelative * Mat3(camera.worldFromCamera);
    const Vec3 eye = lightFromRelative * (camera.eye() - fitter.camera.eye());
    for (int corner = 0; corner < 8; ++corner) {
      slice.extend(eye + lightFromCamera * camera.cornerAt(corner, corner < 4 ? from : to));
    }
  };
  takeIn(fitter.camera);
  std::ranges::for_each(fitter.otherCameras, takeIn);
  return parallelView(fitter, relativeFromLight, slice, to);
}

/// `seen` holds the receivers: their slopes from the axis in x and y, and their depths in z. The
/// map reaches `half` to each side of `middle`.
ShadowView perspectiveView(const ShadowFitter& fitter, const Mat4& relativeFromLight,
                           const Box& seen, const Vec2& middle, double half) {
  const double farClip = seen.max.z * 1.1;
  const double nearClip = std::max(farClip * 1e-4, seen.min.z / 4);
  const double apex = farClip * 1e-6;
  const Vec2 low = (middle - half) * apex;
  const Vec2 high = (middle + half) * apex;
  const Mat4 volume = glm::frustumRH_NO(low.x, high.x, low.y, high.y, apex, farClip);
  return {relativeFromLight, withReversedDepth(volume, nearClip, farClip), volume,
          fitter.receivers.farthest};
}

/// Whether `test(camera, eye)` holds for any camera. `eye` is relative to the first one's.
template <class Test>
bool holdsForAnyCamera(const ShadowFitter& fitter, const Test& test) {
  const auto holds = [&](const Viewpoint& camera) {
    return test(camera, camera.eye() - fitter.camera.eye());
  };
  return holds(fitter.camera) || std::ranges::any_of(fitter.otherCameras, holds);
}

/// What a spot, or one face of a cube, sees of the receivers.
struct LightFrustum {
  Mat4 relativeFromLight{1};
  Box seen;  ///< As for `perspectiveView`.

  /// From the light to one of the eight corners of `seen`.
  Vec3 cornerAt(int corner) const {
    const Vec3 at = seen.corner(corner);
    return Mat3(relativeFromLight) * (Vec3(at.x, at.y, -1) * at.z);
  }
};

/// `lit` is relative to the light.
LightFrustum cubeFaceAlong(const Vec3& axis, const Vec3& position, const Box& lit) {
  const Mat4 relativeFromLight = lookAlong(position, axis);
  const Box local = lit.transformed(Mat4(glm::transpose(Mat3(relativeFromLight))));
  const double farthest = -local.min.z;
  if (farthest <= 0) return {};
  const double nearest = std::max(-local.max.z, farthest * 1e-9);
  const Vec2 low = glm::max(glm::min(Vec2(local.min) / nearest, Vec2(local.min) / farthest), -1.0);
  const Vec2 high = glm::min(glm::max(Vec2(local.max) / nearest, Vec2(local.max) / farthest), 1.0);
  if (low.x > high.x || low.y > high.y) return {};
  return {relativeFromLight, {{low, nearest}, {high, farthest}}};
}

/// The dark part around a spot's back is convex, so it holds a face if it holds its corners.
bool isBehindSpot(const LightFrustum& face, const LightRecord& light) {
  if (light.kind != LightKind::Spot) return false;
  const double limit = std::cos(std::clamp<double>(light.cone.y, pi / 2, pi));
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 way = face.cornerAt(corner);
    if (glm::dot(way, Vec3(light.direction)) > limit * glm::length(way)) return false;
  }
  return true;
}

/// Two frusta are apart if a plane of either has all of the other outside it.
bool isInView(const LightFrustum& frustum, const ShadowFitter& fitter) {
  const Box& seen = frustum.seen;
  const std::array sides{Vec4(1, 0, seen.min.x, 0), Vec4(-1, 0, -seen.max.x, 0),
                         Vec4(0, 1, seen.min.y, 0), Vec4(0, -1, -seen.max.y, 0)};
  const Mat3 lightFromRelative = glm::transpose(Mat3(frustum.relativeFromLight));
  const double from = fitter.receivers.nearest;
  const double to = fitter.receivers.farthest;
  return holdsForAnyCamera(fitter, [&](const Viewpoint& camera, const Vec3& eye) {
    const Vec3 light = Vec3(frustum.relativeFromLight[3]) - eye;
    std::array<Vec3, 8> ofLight{};
    std::array<Vec3, 8> ofSlice{};
    for (int corner = 0; corner < 8; ++corner) {
      ofLight[corner] = light + frustum.cornerAt(corner);
      const Vec3 inCamera = camera.cornerAt(corner, corner < 4 ? from : to);
      ofSlice[corner] = lightFromRelative * (Mat3(camera.worldFromCamera) * inCamera - light);
    }
    // Flat receivers that frustum the camera leave the slice no thickness for rounding.
    const double slack = 1e-6 * (std::abs(from) + std::abs(to));
    return !separates(planesOfSlice(camera, from - slack, to + slack), ofLight) &&
           !separates(sides, ofSlice);
  });
}

std::vector<ShadowView> spotViews(const ShadowFitter& fitter, const LightRecord& light) {
  const Mat4 relativeFromLight = lookAlong(Vec3(light.position), Vec3(light.direction));
  const Mat4 lightFromRelative = glm::inverse(relativeFromLight);
  const double slope = std::tan(std::max<double>(light.cone.y, radians(0.1)));

  // The map covers what the cone and the receivers have in common, as slopes from the axis.
  Box seen;
  for (int index = 0; index < 8; ++index) {
    const Vec3 corner = transformPoint(lightFromRelative, fitter.receivers.box.corner(index));
    seen.extend(Vec3(corner.z < 0 ? Vec2(corner) / -corner.z : Vec2(0), -corner.z));
  }
  if (seen.max.z <= 0) return {};
  const bool allAhead = seen.min.z > 0;
  const Vec2 low = allAhead ? glm::max(Vec2(seen.min), -slope) : Vec2(-slope);
  const Vec2 high = allAhead ? glm::min(Vec2(seen.max), slope) : Vec2(slope);
  if (low.x >= high.x || low.y >= high.y) return {};
  const Box inCone{{low, std::max(seen.min.z, 0.0)}, {high, seen.max.z}};
  if (!isInView({relativeFromLight, inCone}, fitter)) return {};
  const double half =
      std::max(high.x - low.x, high.y - low.y) / 2 * (1 + 2 * marginTexels / fitter.mapSize);
  return {perspectiveView(fitter, relativeFromLight, seen, (low + high) / 2.0, half)};
}

std::vector<ShadowView> cubeViews(const ShadowFitter& fitter, const LightRecord& light) {
  const Vec3 position(light.position);
  Box lit{fitter.receivers.box.min - position, fitter.receivers.box.max - position};
  if (light.inverseRange != 0) {
    const double range = 1.0 / light.inverseRange;
    lit = {glm::max(lit.min, -range), glm::min(lit.max, range)};
  }
  std::vector<LightFrustum> faces;
  double half = 1e-6;
  for (int side = 0; side < 6; ++side) {
    const LightFrustum face =
        cubeFaceAlong(Mat3(1)[side / 2] * (side % 2 == 0 ? 1.0 : -1.0), position, lit);
    if (face.seen.empty() || isBehindSpot(face, light)) continue;
    // Faces out of view count here, so that texels keep their size as the camera turns.
    half = std::max({half, face.seen.size().x / 2, face.seen.size().y / 2});
    if (isInView(face, fitter)) faces.push_back(face);
  }

  std::vector<ShadowView> views;
  for (const auto& [relativeFromLight, seen] : faces) {
    const Vec2 middle = glm::clamp(Vec2(seen.center()), half - 1, 1 - half);
    views.push_back(perspectiveView(fitter, relativeFromLight, seen, middle,
                                    half * fitter.mapSize / (fitter.mapSize - 2 * marginTexels)));
    views.back().isCubeFace = true;
  }
  return views;
}

}  // namespace

bool needsCube(const LightRecord& light) {
  // Beyond this, one map would spend nearly all its texels near the cone's edge.
  constexpr double widestSingleMap = 78.01;
  return light.kind == LightKind::Point ||
         (light.kind == LightKind::Spot && light.cone.y > radians(widestSingleMap));
}

bool ShadowFitter::isReachedBy(const LightRecord& light) const {
  if (light.inverseRange == 0) return true;
  const LightSphere sphere = sphereOf(light);
  const Vec3 center(sphere.center);
  const Vec3 nearest = glm::clamp(center, receivers.box.min, receivers.box.max);
  return glm::distance(center, nearest) < sphere.radius &&
         holdsForAnyCamera(
             *this,
             [&](const Viewpoint& each, const Vec3& eye) {
               return meetsAll(planesOfSlice(each, receivers.nearest, receivers.farthest),
                               {Vec3f(center - eye), sphere.radius});
             });
}

std::vector<ShadowView> ShadowFitter::viewsOf(const LightRecord& light,
                                              std::size_t maxCount) const {
  if (needsCube(light)) return cubeViews(*this, light);
  if (light.kind == LightKind::Spot) return spotViews(*this, light);
  const Mat4 relativeFromLight = lookAlong(Vec3(0), Vec3(light.direction));
  const std::vector<double> depths = cascadeDepths(*this, maxCount);
  std::vector<ShadowView> views;
  for (std::size_t index = 1; index < depths.size(); ++index) {
    const double from = depths[index - 1] * (index > 1 ? cascadeFadeStart : 1);
    views.push_back(cascadeView(*this, relativeFromLight, from, depths[index]));
  }
  return views;
}

}  // namespace coppice::detail::render
