#include "coppice/scene/view.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "coppice/scene/camera.h"
#include "coppice/scene/scene.h"

#include "core/math/finite.h"
#include "scene/frame/lens_field.h"
#include "scene/nodes/placements.h"
#include "scene/query/bounds_in.h"

namespace coppice {
namespace {

Vec3 defaultViewDirection(Axis up) {
  const double around = radians(32);
  const double above = radians(20);
  const double front = std::cos(around) * std::cos(above);
  const double side = std::sin(around) * std::cos(above);
  return up == Axis::Z ? -Vec3(front, side, std::sin(above)) : -Vec3(side, std::sin(above), front);
}

// How far the picture reaches from the camera's axis, less the margin: at a distance of 1, or for
// an orthographic lens anywhere.
struct Reach {
  Vec2 low;   // To the left and down.
  Vec2 high;  // To the right and up.
};

Reach reachOf(const Lens& lens, Size size, double margin) {
  if (isCurved(lens)) {
    const Box slopes = detail::slopesInside(LensProjection(lens, size), margin);
    return {-Vec2(slopes.min), Vec2(slopes.max)};
  }
  const Intrinsics pinhole = lens.intrinsicsAt(size);
  const Vec2 pixels(size.width, size.height);
  const Vec2 focal(pinhole.fx, pinhole.fy);
  const Vec2 center(pinhole.cx + 0.5, size.height - 0.5 - pinhole.cy);
  return {(center - pixels * margin) / focal, (pixels * (1 - margin) - center) / focal};
}

// The nearest eye, in the camera's axes, that has every vertex inside the four side planes. The
// vertex that limits a plane is found as a face of the box in a space sheared along that plane.
Vec3 perspectiveEye(const Node& subject, const Mat4& cameraFromLocal, const Reach& reach) {
  const auto shearedBox = [&](const Vec2& slope) {
    Mat4 shear(1);
    shear[2] = Vec4(slope, 1, 0);
    return detail::framedBoundsIn(shear * cameraFromLocal, subject, Fit::Vertices);
  };
  const Vec2 high(shearedBox(reach.high).max);
  const Vec2 low(shearedBox(-reach.low).min);
  const Vec2 distances = (high - low) / (reach.high + reach.low);
  const double z = std::max(distances.x, distances.y);
  return {(high - reach.high * z + low + reach.low * z) / 2.0, z};
}

}  // namespace

void validate(const View& view) {
  constexpr double tolerance = 1e-3;
  const Mat4& pose = view.worldFromCamera;
  const Vec4 lastRow(pose[0].w, pose[1].w, pose[2].w, pose[3].w);
  const std::optional<Trs> parts = toTrs(pose, tolerance);
  if (!(glm::length(lastRow - Vec4(0, 0, 0, 1)) < tolerance)) {
    throw UsageError("a view's pose must have a last row of (0, 0, 0, 1): is it transposed?");
  }
  if (!parts || !(glm::length(parts->scale - Vec3(1)) < tolerance) ||
      !detail::isFinite(parts->translation)) {
    throw UsageError("a view's pose must be finite and rigid, with no scale, shear or mirror");
  }
  validate(view.lens);
}

Ray View::rayThrough(const Vec2& pixel, Size size) const {
  const std::optional<Ray> ray = LensProjection(lens, size).rayThrough(pixel);
  if (!ray) {
    throw UsageError(fmt::format(
        "pixel ({}, {}) is outside the lens's image circle, and has no ray", pixel.x, pixel.y));
  }
  return {transformPoint(worldFromCamera, ray->origin),
          glm::normalize(transformVector(worldFromCamera, ray->direction))};
}

std::optional<Vec2> View::pixelOf(const Vec3& worldPoint, Size size) const {
  return LensProjection(lens, size)
      .pixelOf((worldPoint - Vec3(worldFromCamera[3])) * Mat3(worldFromCamera));
}

View viewFrom(const Path& camera) {
  const auto* node = dynamic_cast<const Camera*>(camera.node().get());
  if (node == nullptr) throw UsageError(detail::describe(*camera.node()) + " is not a camera");
  for (std::size_t depth = 0; depth < camera.size(); ++depth) {
    const Node& above = *camera[depth];
    if (!detail::isShown(above) || detail::kindOf(above) == detail::Kind::Instances) {
      throw UsageError(fmt::format("{} cannot be used: {} {}", detail::describe(*node),
                                   detail::describe(above),
                                   detail::isShown(above) ? "is above it" : "is hidden"));
    }
  }
  const Mat4 pose = worldTransform(camera);
  return {.worldFromCamera = lookAlong(Vec3(pose[3]), -Vec3(pose[2]), Vec3(pose[1])),
          .lens = node->lens(),
          .layers = node->seenLayers()};
}

View viewFraming(const Path& subject, Size size, const FramingOptions& options) {
  validate(options.lens);
  if (std::isnan(options.margin) || options.margin >= 0.5) {
    throw UsageError("a margin must be below 0.5");
  }
  const Node& node = *subject.node();
  const Axis up = node.scene() != nullptr ? node.scene()->upAxis() : Axis::Y;
  const Mat4 worldFromLocal = worldTransform(subject);
  const Mat4 worldFromAxes =
      lookAlong(Vec3(0), options.direction.value_or(defaultViewDirection(up)),
                options.up.value_or(unitVector(up)));
  const Mat4 axesFromLocal = glm::transpose(worldFromAxes) * worldFromLocal;

  View view{.worldFromCamera = worldFromAxes, .lens = options.lens, .fitClipRange = true};
  const Box box = detail::framedBoundsIn(axesFromLocal, node, Fit::Vertices);
  const double diagonal = box.empty() ? 0 : glm::length(box.size());
  Vec3 eye = (box.empty() ? Vec3(axesFromLocal[3]) : box.center()) + Vec3(0, 0, 5);
  if (diagonal > 0) {
    const Reach reach = reachOf(view.lens, size, options.margin);
    if (view.lens.projection == Projection::Orthographic) {
      const Vec2 growth = Vec2(box.size()) / (reach.low + reach.high);
      view.lens.height *= std::max({growth.x, growth.y, 1e-9});
      eye.z = box.max.z + diagonal;
    } else {
      eye = perspectiveEye(node, axesFromLocal, reach);
      eye.z = std::max(eye.z, box.max.z + diagonal / 10);
    }
  }
  view.worldFromCamera[3] = worldFromAxes * Vec4(eye, 1);
  return view;
}

}  // namespace coppice
