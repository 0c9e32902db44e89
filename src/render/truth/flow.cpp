#include "coppice/render/flow.h"

#include <algorithm>

#include "coppice/core/parallel.h"

#include "core/memory/filled_vector.h"
#include "render/truth/movements.h"
#include "render/truth/pixel_rays.h"

namespace coppice {
namespace detail::render {
namespace {

/// Tells whether a picture shows a point, from the four pixels around it.
class OcclusionTest {
 public:
  OcclusionTest(const Surfaces& surfaces, const PixelRays& rays)
      : rows_(surfaces.rows.data()),
        numbers_(surfaces.numbers.data()),
        depths_(surfaces.depth.data()),
        last_(surfaces.size.width - 1, surfaces.size.height - 1),
        rays_(rays) {}

  bool showsBackground(const Vec2& pixel) const {
    return holds(pixel) && numbers_[indexOf(nearestTo(pixel))] == 0;
  }

  bool shows(const Movement& movement, const Vec2& pixel, double depth) const {
    if (movement.row == none || !holds(pixel)) return false;
    const double slack = 2 * rays_.pixelSizeAt(depth);
    const std::size_t nearest = indexOf(nearestTo(pixel));
    if (isOwn(movement, nearest) && std::abs(depths_[nearest] - depth) <= slack) return true;

    // Another placement that is nearer hides the point, however thin the gap.
    const std::uint32_t number = numbers_[nearest];
    if (number != 0 && !isOwn(movement, nearest) && depths_[nearest] < depth) return false;
    // Otherwise the point is on a steep slope or at its own outline, or else behind its own mesh.
    const Vec2 inside = glm::clamp(pixel, Vec2(0), Vec2(last_));
    const glm::ivec2 corner(inside);
    double least = std::numeric_limits<double>::infinity();
    double mean = 0;
    for (int each = 0; each < 4; ++each) {
      const glm::ivec2 step(each & 1, each >> 1);
      const std::size_t index = indexOf(glm::min(corner + step, last_));
      const Vec2 shares = 1.0 - glm::abs(inside - Vec2(corner + step));
      const bool own = isOwn(movement, index);
      if (own) least = std::min<double>(least, depths_[index]);
      mean += shares.x * shares.y * (own ? depths_[index] : 2 * std::abs(depth));
    }
    return depth >= least - slack && depth <= mean + slack;
  }

 private:
  bool holds(const Vec2& pixel) const {
    return pixel.x >= -0.5 && pixel.y >= -0.5 && pixel.x < last_.x + 0.5 && pixel.y < last_.y + 0.5;
  }
  glm::ivec2 nearestTo(const Vec2& pixel) const { return glm::min(glm::ivec2(pixel + 0.5), last_); }
  std::size_t indexOf(const glm::ivec2& pixel) const {
    return static_cast<std::size_t>(pixel.y) * (last_.x + 1) + pixel.x;
  }
  /// Where another level of detail is drawn, only depth can tell.
  bool isOwn(const Movement& movement, std::size_t index) const {
    const std::uint32_t number = numbers_[index];
    return number != 0 && (rows_[number - 1] == movement.row || !movement.drawn);
  }

  const std::uint32_t* rows_;
  const std::uint32_t* numbers_;
  const float* depths_;
  glm::ivec2 last_;
  const PixelRays& rays_;
};

class FlowTracer {
 public:
  FlowTracer(const Motion& first, const Motion& second)
      : first_(first.surfaces),
        movements_(first, second),
        firstRays_(first_.view.lens, first_.size),
        secondRays_(second.surfaces.view.lens, second.surfaces.size),
        occlusion_(second.surfaces, secondRays_),
        sameLens_(firstRays_ == secondRays_) {}

  void traceRow(int y, Vec2f* vectors, std::uint8_t* occluded) const {
    const std::size_t start = static_cast<std::size_t>(y) * first_.size.width;
    const std::uint32_t* numbers = first_.numbers.data() + start;
    const std::uint32_t* primitives = first_.primitives.data() + start;
    const float* depths = first_.depth.data() + start;
    for (int x = 0; x < first_.size.width; ++x) {
      const Movement& movement = movements_.of(numbers[x]);
      const Vec2 here(x, y);
      std::optional<Vec2> there = here;
      double depth = depths[x];
      if (!movement.still || !sameLens_) {
        const Vec3 point =
            numbers[x] != 0
                ? movement.apply(firstRays_.pointAt(x, y, depth), primitives[x])
                : transformVector(movement.secondFromFirst, firstRays_.pointAt(x, y, 1));
        if (numbers[x] != 0 || !firstRays_.parallel()) there = secondRays_.pixelOf(point);
        depth = secondRays_.depthOf(point);
      }
      if (!firstRays_.sees(x, y)) there.reset();
      const bool shown = there && (numbers[x] != 0 ? occlusion_.shows(movement, *there, depth)
                                                   : occlusion_.showsBackground(*there));
      vectors[x] = there.value_or(here) - here;
      occluded[x] = shown ? 0 : 1;
    }
  }

 private:
  const Surfaces& first_;
  Movements movements_;
  PixelRays firstRays_;
  PixelRays secondRays_;
  OcclusionTest occlusion_;
  bool sameLens_;
};

}  // namespace
}  // namespace detail::render

Flow opticalFlow(const Picture& first, const Picture& second) {
  if (!first.motion || !second.motion) {
    throw UsageError(std::string("the ") + (first.motion ? "second" : "first") +
                     " picture was made without the output 'motion', which optical flow needs");
  }
  if (first.motion->snapshot->scene != second.motion->snapshot->scene) {
    throw UsageError("the pictures are of different scenes: optical flow needs two states of one");
  }
  const detail::render::FlowTracer tracer(*first.motion, *second.motion);
  const Size size = first.motion->surfaces.size;
  const std::size_t width = size.width;
  std::vector<Vec2f> vectors = detail::filledVector<Vec2f>(width * size.height);
  std::vector<std::uint8_t> occluded(vectors.size());
  parallelFor(size.height, 8, [&](std::size_t top, std::size_t bottom) {
    for (std::size_t y = top; y < bottom; ++y) {
      tracer.traceRow(static_cast<int>(y), &vectors[y * width], &occluded[y * width]);
    }
  });
  return {std::move(vectors), std::move(occluded), size};
}

}  // namespace coppice
