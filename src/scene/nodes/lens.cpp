#include "coppice/scene/lens.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "coppice/scene/lens_projection.h"

#include "scene/graph/checks.h"

namespace coppice {
namespace {

void checkPictureSize(Size size) {
  if (size.width <= 0 || size.height <= 0) {
    throw UsageError(fmt::format("a picture cannot be {}x{}", size.width, size.height));
  }
}

void checkTerms(const Intrinsics& intrinsics) {
  std::size_t count = intrinsics.distortion.size();
  if (intrinsics.model != LensModel::Pinhole)
    count = intrinsics.model == LensModel::Fisheye ? 4 : 0;
  for (std::size_t index = 0; index < intrinsics.distortion.size(); ++index) {
    const double term = detail::requireFinite(intrinsics.distortion[index], "a distortion term");
    if (index < count || term == 0) continue;
    throw UsageError(count == 0 ? "a panorama has no distortion terms"
                                : "a fisheye's distortion has only 4 terms (k1, k2, k3, k4)");
  }
}

// Calibrations seldom have points in the corners, and good ones often fold back there. A fisheye's
// may fold anywhere outside its image circle. Neither is a fault: those pixels stay empty.
void checkInvertible(const Lens& lens) {
  const Intrinsics& intrinsics = *lens.intrinsics;
  const LensProjection projection(lens, intrinsics.size);
  if (measuresDistance(lens) && projection.widestAngle() >= radians(80)) return;
  const Vec2 last(intrinsics.size.width - 1, intrinsics.size.height - 1);
  for (const Vec2& share : {Vec2(0, 0.5), Vec2(1, 0.5), Vec2(0.5, 0), Vec2(0.5, 1)}) {
    const Vec2 pixel = glm::floor(last * share);
    if (projection.rayThrough(pixel)) continue;
    throw UsageError(fmt::format(
        "the lens cannot be inverted: its distortion folds back {:.1f} degrees from the axis, "
        "inside the picture, so no ray reaches pixel ({}, {}). Check the terms' order, the model, "
        "and that the size, {}x{}, is the calibration's",
        projection.widestAngle() * 180 / pi, pixel.x, pixel.y, intrinsics.size.width,
        intrinsics.size.height));
  }
}

}  // namespace

Intrinsics Lens::intrinsicsAt(Size size) const {
  checkPictureSize(size);
  if (intrinsics) {
    // Pixel edges, which lie half a pixel before the centres, are what scales.
    const double across = static_cast<double>(size.width) / intrinsics->size.width;
    const double down = static_cast<double>(size.height) / intrinsics->size.height;
    return {intrinsics->fx * across,
            intrinsics->fy * down,
            (intrinsics->cx + 0.5) * across - 0.5,
            (intrinsics->cy + 0.5) * down - 0.5,
            size,
            intrinsics->distortion,
            intrinsics->model};
  }
  const int side = fovSide == FovSide::Shorter ? std::min(size.width, size.height) : size.height;
  const double focal = projection == Projection::Orthographic
                           ? size.height / height
                           : side / (2 * std::tan(fieldOfView / 2));
  return {focal, focal, (size.width - 1) / 2.0, (size.height - 1) / 2.0, size};
}

Mat4 Lens::clipFromCamera(Size size) const {
  const Intrinsics pinhole = intrinsicsAt(size);
  const Vec2 center((2 * pinhole.cx + 1) / size.width - 1, 1 - (2 * pinhole.cy + 1) / size.height);
  Mat4 matrix(0);
  matrix[0].x = 2 * pinhole.fx / size.width;
  matrix[1].y = 2 * pinhole.fy / size.height;
  if (projection == Projection::Orthographic) {
    matrix[2].z = -2 / (farClip - nearClip);
    matrix[3] = Vec4(center, -(farClip + nearClip) / (farClip - nearClip), 1);
  } else {
    const double ratio = nearClip / farClip;  // In this form, the far plane may be at infinity.
    matrix[2] = Vec4(-center, -(1 + ratio) / (1 - ratio), -1);
    matrix[3].z = -2 * nearClip / (1 - ratio);
  }
  return matrix;
}

void validate(const Lens& lens) {
  if (lens.projection == Projection::Orthographic) {
    detail::requirePositive(lens.height, "an orthographic height");
    detail::requireFinite(lens.nearClip, "the near plane");
    detail::requireFinite(lens.farClip, "an orthographic far plane");
  } else {
    detail::requirePositive(lens.nearClip, "the near plane");
    if (detail::requirePositive(lens.fieldOfView, "a field of view") >= pi) {
      throw UsageError(fmt::format("a field of view must be below pi radians (180 degrees), not {}",
                                   lens.fieldOfView));
    }
  }
  if (std::isnan(lens.farClip) || lens.farClip <= lens.nearClip) {
    throw UsageError(fmt::format("the far plane ({}) must lie beyond the near one ({})",
                                 lens.farClip, lens.nearClip));
  }
  if (lens.intrinsics) {
    detail::requirePositive(lens.intrinsics->fx, "the focal length fx");
    detail::requirePositive(lens.intrinsics->fy, "the focal length fy");
    detail::requireFinite(Vec2(lens.intrinsics->cx, lens.intrinsics->cy), "the centre (cx, cy)");
    if (lens.intrinsics->size.width <= 0 || lens.intrinsics->size.height <= 0) {
      throw UsageError("intrinsics need the size of the picture that they describe");
    }
  }
  if (!isCurved(lens)) return;
  if (lens.projection == Projection::Orthographic) {
    throw UsageError("an orthographic lens cannot have distortion, or be a fisheye or a panorama");
  }
  checkTerms(*lens.intrinsics);
  checkInvertible(lens);
}

}  // namespace coppice
