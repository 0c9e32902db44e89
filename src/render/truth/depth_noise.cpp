// After Nguyen, Izadi and Lovell, "Modeling Kinect Sensor Noise for Improved 3D Reconstruction and
// Tracking", 2012: an axial error that grows with the square of depth, and a lateral one.

#include "coppice/render/depth_noise.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "coppice/core/parallel.h"

#include "core/math/gaussian.h"
#include "core/math/portable_math.h"
#include "core/math/random.h"
#include "render/truth/pixel_rays.h"
#include "scene/graph/checks.h"

namespace coppice {
namespace detail::render {
namespace {

void checkNoise(const DepthNoise& noise) {
  requireNotNegative(noise.sigma, "the noise's sigma");
  requireNotNegative(noise.sigmaGrowth, "the growth of the noise's sigma");
  requireNotNegative(noise.lateralSigma, "the noise's lateral sigma");
  requireNotNegative(noise.minDepth, "the least depth");
  requireNotNegative(noise.step, "the step of depth");
  if (!(noise.dropout >= 0 && noise.dropout <= 1)) {
    throw UsageError(fmt::format("the dropout is a share from 0 to 1, and not {}", noise.dropout));
  }
  if (!(noise.maxIncidence > 0 && noise.maxIncidence <= pi / 2)) {
    throw UsageError(
        fmt::format("the greatest incidence is above 0 and up to pi / 2 radians, and not {}",
                    noise.maxIncidence));
  }
  if (!(noise.maxDepth > noise.minDepth)) {
    throw UsageError(fmt::format("the greatest depth ({}) must be above the least ({})",
                                 noise.maxDepth, noise.minDepth));
  }
}

class DepthCamera {
 public:
  DepthCamera(const Picture& picture, const DepthNoise& noise)
      : noise_(noise),
        depths_(picture.depth.floats().data()),
        last_(picture.depth.size().width - 1, picture.depth.size().height - 1),
        rays_(picture.view.lens, picture.depth.size()),
        leastCosine_(noise.maxIncidence < pi / 2 ? portable::cos(noise.maxIncidence) : 0) {}

  float read(const glm::ivec2& pixel, std::uint32_t index) const {
    Random random(static_cast<std::uint32_t>(mixWord(noise_.seed)), index);
    const double across = gaussianOf(random.bits());
    const double down = gaussianOf(random.bits());
    const double along = gaussianOf(random.bits());
    const glm::ivec2 source(glm::clamp(Vec2(pixel) + Vec2(across, down) * noise_.lateralSigma + 0.5,
                                       Vec2(0), Vec2(last_)));
    double depth = depthAt(source);
    if (depth == 0 || random.uniform() < noise_.dropout || isGrazed(source)) return 0;
    depth += along * (noise_.sigma + noise_.sigmaGrowth * depth * depth);
    if (noise_.step > 0) depth = std::round(depth / noise_.step) * noise_.step;
    return depth >= noise_.minDepth && depth <= noise_.maxDepth ? static_cast<float>(depth) : 0;
  }

 private:
  double depthAt(const glm::ivec2& pixel) const {
    if (glm::clamp(pixel, glm::ivec2(0), last_) != pixel) return 0;
    return depths_[static_cast<std::size_t>(pixel.y) * (last_.x + 1) + pixel.x];
  }

  /// Along the surface, to the neighbour that is nearer in depth, since the other may lie across an
  /// edge. Zero if there is neither.
  Vec3 tangentAt(const glm::ivec2& pixel, const Vec3& point, const glm::ivec2& step) const {
    const double depth = depthAt(pixel);
    const double before = depthAt(pixel - step);
    const double after = depthAt(pixel + step);
    if (before == 0 && after == 0) return Vec3(0);
    const bool back =
        after == 0 || (before != 0 && std::abs(before - depth) < std::abs(after - depth));
    const glm::ivec2 other = back ? pixel - step : pixel + step;
    return rays_.pointAt(other.x, other.y, back ? before : after) - point;
  }

  bool isGrazed(const glm::ivec2& pixel) const {
    if (leastCosine_ == 0) return false;
    const Vec3 point = rays_.pointAt(pixel.x, pixel.y, depthAt(pixel));
    const Vec3 normal =
        glm::cross(tangentAt(pixel, point, {1, 0}), tangentAt(pixel, point, {0, 1}));
    const Vec3 ray = rays_.parallel() ? Vec3(0, 0, 1) : point;
    const double along = glm::dot(normal, ray);
    return along * along <
           leastCosine_ * leastCosine_ * glm::dot(normal, normal) * glm::dot(ray, ray);
  }

  const DepthNoise& noise_;
  const float* depths_;
  glm::ivec2 last_;
  PixelRays rays_;
  double leastCosine_;
};

}  // namespace
}  // namespace detail::render

ImageData noisyDepth(const Picture& picture, const DepthNoise& noise) {
  if (!picture.depth.isFloat() || picture.depth.channels() != 1) {
    throw UsageError(
        "the picture was made without the output 'depth', so it can have no depth noise");
  }
  detail::render::checkNoise(noise);
  const detail::render::DepthCamera camera(picture, noise);
  const Size size = picture.depth.size();
  std::vector<float> depths(picture.depth.floats().size());
  parallelFor(size.height, 8, [&](std::size_t top, std::size_t bottom) {
    auto index = static_cast<std::uint32_t>(top * size.width);
    for (std::size_t y = top; y < bottom; ++y) {
      for (int x = 0; x < size.width; ++x, ++index) depths[index] = camera.read({x, y}, index);
    }
  });
  return ImageData(size, 1, Array(std::move(depths))).as(ImageKind::Data);
}

}  // namespace coppice
