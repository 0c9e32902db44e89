#include "io/mjcf/fitting.h"

#include <algorithm>
#include <cmath>

#include "coppice/core/box.h"

namespace coppice::detail::mjcf {
namespace {

struct Moments {
  Vec3 center{0};
  Mat3 covariance{0};
};

/// As MuJoCo does by default, it counts each face's pyramid as positive.
Moments momentsOf(const MeshData& mesh, const Vec3& scale) {
  const auto cornersOf = [&](const Triangle& triangle, const Vec3& origin) {
    const auto at = [&](std::size_t corner) {
      return Vec3(mesh.positions[triangle.at(corner)]) * scale - origin;
    };
    return Mat3(at(0), at(1), at(2));
  };
  const auto centroid = [&](const Vec3& apex, double reach, const auto& weightOf) {
    Vec4 sum(0);
    for (const Triangle& triangle : mesh.triangles) {
      const Mat3 corners = cornersOf(triangle, apex);
      sum += weightOf(corners) * Vec4(corners * Vec3(reach), 1);
    }
    return sum.w > 0 ? apex + Vec3(sum) / sum.w : apex;
  };
  const auto volumeOf = [](const Mat3& corners) { return std::abs(glm::determinant(corners)); };
  const Vec3 ofSurface = centroid(Vec3(0), 1.0 / 3, [](const Mat3& corners) {
    return glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
  });
  Moments moments{centroid(ofSurface, 0.25, volumeOf)};
  double volume = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const Mat3 corners = cornersOf(triangle, moments.center);
    const Vec3 sum = corners * Vec3(1);
    moments.covariance +=
        volumeOf(corners) / 20 * (corners * glm::transpose(corners) + glm::outerProduct(sum, sum));
    volume += volumeOf(corners);
  }
  if (volume > 0) moments.covariance /= volume;
  return moments;
}

/// Jacobi's method. The axes are right-handed, with the least eigenvalue first.
Mat3 principalAxes(const Mat3& symmetric) {
  Mat3 axes(1);
  for (int step = 0; step < 36; ++step) {
    const int first = step % 3;
    const int second = (first + 1) % 3;
    const Mat3 turned = glm::transpose(axes) * symmetric * axes;
    if (!(std::abs(turned[first][second]) > 1e-9 * (turned[first][first] + turned[second][second])))
      continue;
    const double angle =
        std::atan(2 * turned[first][second] / (turned[first][first] - turned[second][second])) / 2;
    axes *= glm::mat3_cast(glm::angleAxis(angle, Mat3(1)[3 - first - second]));
  }
  std::array sorted{axes[0], axes[1], axes[2]};
  std::ranges::sort(sorted, {}, [&](const Vec3& axis) { return glm::dot(axis, symmetric * axis); });
  return {sorted[0], sorted[1], glm::cross(sorted[0], sorted[1])};
}

}  // namespace

FittedPrimitive fitPrimitive(std::string_view type, const MeshData& mesh, const Vec3& scale,
                             bool toBounds) {
  const auto [center, covariance] = momentsOf(mesh, scale);
  const Mat3 axes = principalAxes(covariance);
  FittedPrimitive fitted{{center, glm::quat_cast(axes)}};
  Vec3& size = fitted.size;
  if (toBounds) {
    Box box;
    for (const Vec3f& position : mesh.positions)
      box.extend((Vec3(position) * scale - center) * axes);
    fitted.pose.position += axes * box.center();
    size = box.size() / 2.0;
  } else {
    for (int axis = 0; axis < 3; ++axis) {
      size[axis] = std::sqrt(std::max(0.0, 3 * glm::dot(axes[axis], covariance * axes[axis])));
    }
  }
  const double radius = toBounds ? std::max(size.x, size.y) : (size.x + size.y) / 2;
  if (type == "sphere")
    size.x = toBounds ? std::max(radius, size.z) : (size.x + size.y + size.z) / 3;
  if (type == "cylinder") size = {radius, size.z, 0};
  if (type == "capsule")
    size = {radius, std::max(0.0, size.z - (toBounds ? radius : radius / 2)), 0};
  return fitted;
}

}  // namespace coppice::detail::mjcf
