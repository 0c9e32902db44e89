#include "coppice/scene/calibration.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "coppice/core/parallel.h"
#include "coppice/scene/lens_projection.h"

#include "core/math/finite.h"

namespace coppice {
namespace {

constexpr std::array<std::size_t, 5> pinholeTermCounts{4, 5, 8, 12, 14};
constexpr double unseen = std::numeric_limits<double>::quiet_NaN();

void checkTermCount(std::size_t count, LensModel model) {
  if (count == 0) return;
  if (model == LensModel::Panorama) throw UsageError("a panorama has no distortion terms");
  if (model == LensModel::Fisheye && count != 4) {
    throw UsageError(
        fmt::format("a fisheye's distortion has 4 terms (k1, k2, k3, k4), not {}", count));
  }
  if (std::ranges::count(pinholeTermCounts, count) == 0) {
    throw UsageError(fmt::format(
        "a pinhole's distortion has 4, 5, 8, 12 or 14 terms (k1, k2, p1, p2, k3, ...), not {}",
        count));
  }
}

void checkRoom(std::string_view what, std::size_t given, std::size_t needed) {
  if (given == needed) return;
  throw UsageError(fmt::format("there is room for {} {}, but there are {}", given, what, needed));
}

}  // namespace

Intrinsics withDistortion(Intrinsics intrinsics, std::span<const double> terms, LensModel model) {
  checkTermCount(terms.size(), model);
  intrinsics.model = model;
  intrinsics.distortion = {};
  std::ranges::copy(terms, intrinsics.distortion.begin());
  if (!intrinsics.rectilinear()) validate(Lens{.intrinsics = intrinsics});
  return intrinsics;
}

std::vector<double> distortionTerms(const Intrinsics& intrinsics) {
  if (intrinsics.rectilinear() || intrinsics.model == LensModel::Panorama) return {};
  std::vector terms(intrinsics.distortion.begin(), intrinsics.distortion.end());
  while (!terms.empty() && terms.back() == 0) terms.pop_back();
  const std::size_t usual = intrinsics.model == LensModel::Fisheye ? 4 : 5;
  terms.resize(*std::ranges::lower_bound(pinholeTermCounts, std::max(terms.size(), usual)));
  return terms;
}

Intrinsics intrinsicsFromMatrix(const Mat3& matrix, Size size) {
  if (!(glm::length(Vec4(matrix[0].y, matrix[0].z, matrix[1].z, matrix[2].z - 1)) < 1e-6)) {
    throw UsageError(
        "a camera matrix must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]: is it transposed?");
  }
  // No pixel moves by more than a hundredth if such a skew is dropped.
  if (!(std::abs(matrix[1].x) * size.height <= 0.01 * std::abs(matrix[1].y))) {
    throw UsageError(
        fmt::format("the camera matrix has a skew of {}, and lenses have none: "
                    "calibrate with the skew fixed at 0",
                    matrix[1].x));
  }
  return {matrix[0].x, matrix[1].y, matrix[2].x, matrix[2].y, size};
}

Intrinsics panoramaIntrinsics(Size size) {
  Intrinsics intrinsics = Lens().intrinsicsAt(size);
  intrinsics.fx = size.width / (2 * pi);
  intrinsics.fy = size.height / pi;
  intrinsics.model = LensModel::Panorama;
  return intrinsics;
}

Mat4 poseFromOpenCv(const Mat4& worldFromOpenCvCamera) {
  return worldFromOpenCvCamera * toMatrix({.scale = {1, -1, -1}});
}

Mat4 poseFromOpenCv(const Mat3& rotation, const Vec3& tvec) {
  const Mat3 back = glm::transpose(rotation);
  const Mat3 error = back * rotation - Mat3(1);
  if (!(glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 3e-3) ||
      glm::determinant(rotation) < 0) {
    throw UsageError("R must be a rotation, with no scale, shear or mirror");
  }
  Mat4 pose(back);
  pose[3] = Vec4(-(glm::inverse(rotation) * detail::requireFinite(tvec, "tvec")), 1);
  return poseFromOpenCv(pose);
}

Mat4 poseFromOpenCv(const Vec3& rvec, const Vec3& tvec) {
  const double angle = glm::length(detail::requireFinite(rvec, "rvec"));
  return poseFromOpenCv(angle > 0 ? glm::mat3_cast(glm::angleAxis(angle, rvec / angle)) : Mat3(1),
                        tvec);
}

void raysThrough(const View& view, Size size, std::span<Vec3> origins, std::span<Vec3> directions) {
  const LensProjection projection(view.lens, size);
  const auto width = static_cast<std::size_t>(size.width);
  checkRoom("origins", origins.size(), width * size.height);
  checkRoom("directions", directions.size(), width * size.height);
  parallelFor(origins.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      const std::size_t row = index / width;
      const Ray ray =
          projection.rayThrough(Vec2(index % width, row)).value_or(Ray{Vec3(0), Vec3(unseen)});
      origins[index] = transformPoint(view.worldFromCamera, ray.origin);
      directions[index] = glm::normalize(transformVector(view.worldFromCamera, ray.direction));
    }
  });
}

void pixelsOf(const View& view, std::span<const Vec3> worldPoints, Size size,
              std::span<Vec2> pixels) {
  const LensProjection projection(view.lens, size);
  checkRoom("pixels", pixels.size(), worldPoints.size());
  const Vec3 eye(view.worldFromCamera[3]);
  const Mat3 axes(view.worldFromCamera);
  parallelFor(pixels.size(), 8192, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      pixels[index] = projection.pixelOf((worldPoints[index] - eye) * axes).value_or(Vec2(unseen));
    }
  });
}

}  // namespace coppice
