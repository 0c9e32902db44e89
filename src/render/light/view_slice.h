#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "render/view/view_lights.h"
#include "render/view/viewpoint.h"

/// The part of a view between two depths, relative to its eye.
namespace coppice::detail::render {

/// Their normals point inwards, and are of unit length.
inline std::array<Vec4, 6> planesOfSlice(const Viewpoint& camera, double from, double to) {
  std::array<Vec4, 6> planes{Vec4(camera.forward(), -from), Vec4(-camera.forward(), to)};
  std::ranges::transform(camera.sides(), planes.begin() + 2,
                         [](const Vec4& side) { return side / glm::length(Vec3(side)); });
  return planes;
}

/// Whether some of the sphere is on the inner side of each plane.
inline bool meetsAll(std::span<const Vec4> planes, const LightSphere& sphere) {
  return std::ranges::all_of(planes, [&](const Vec4& plane) {
    return glm::dot(plane, Vec4(sphere.center, 1)) >= -sphere.radius;
  });
}

/// Whether one of the planes has all the points on its outer side.
inline bool separates(std::span<const Vec4> planes, std::span<const Vec3> points) {
  return std::ranges::any_of(planes, [&](const Vec4& plane) {
    return std::ranges::all_of(
        points, [&](const Vec3& point) { return glm::dot(plane, Vec4(point, 1)) < 0; });
  });
}

}  // namespace coppice::detail::render
