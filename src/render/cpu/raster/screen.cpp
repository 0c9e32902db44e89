#include "render/cpu/raster/screen.h"

#include <limits>
#include <vector>

namespace coppice::detail::render::cpu {
namespace {

constexpr float farthest = std::numeric_limits<float>::max();

/// From sixteenths of a pixel with y up, as OpenGL's drivers have them.
std::vector<SamplePoint> patternOf(std::initializer_list<glm::ivec2> sixteenths) {
  std::vector<SamplePoint> points;
  for (const glm::ivec2& point : sixteenths) {
    points.push_back(glm::ivec2(point.x, 16 - point.y) * (subpixels / 16));
  }
  return points;
}

}  // namespace

std::span<const SamplePoint> samplePattern(int count) {
  static const std::array patterns{
      patternOf({{8, 8}}), patternOf({{12, 12}, {4, 4}}),
      patternOf({{6, 2}, {14, 6}, {2, 10}, {10, 14}}),
      patternOf({{9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1}})};
  for (const std::vector<SamplePoint>& pattern : patterns) {
    if (std::ssize(pattern) >= count) return pattern;
  }
  return patterns.back();
}

Screen::Screen(const Viewpoint& viewpoint)
    : perspective(viewpoint.perspective()),
      size(viewpoint.size),
      center(size.width / 2, size.height / 2) {
  const Mat4 clip = glm::transpose(viewpoint.clipFromRelative());
  const Vec2 half = Vec2(size.width, size.height) / 2.0;
  const Vec2 rest = half - Vec2(center);
  rows = {(clip[0] * half.x + clip[3] * rest.x) * double{subpixels},
          (clip[3] * rest.y - clip[1] * half.y) * double{subpixels}, Vec4(viewpoint.forward(), 0)};

  const double scale = viewpoint.clipFromCamera[2][2];
  const double offset = viewpoint.clipFromCamera[3][2];
  if (perspective) {
    clipDepthFromZ = {offset, -scale};
    nearDepth = static_cast<float>(offset / (1 + scale));
    farZ = static_cast<float>(scale / offset);
    if (viewpoint.nearDistance > 0) nearSphereZ = static_cast<float>(1 / viewpoint.nearDistance);
    firstSlopes = Vec2(viewpoint.cornerAt(2, 1));
    slopeStep = (Vec2(viewpoint.cornerAt(1, 1)) - firstSlopes) / (2.0 * half);
  } else if (scale != 0) {
    clipDepthFromZ = {scale, offset};
    nearDepth = static_cast<float>((offset - 1) / scale);
    farZ = static_cast<float>(-offset / scale);
  } else {  // A HUD has no depth.
    rows[2] = Vec4f(0);
    nearDepth = farZ = -farthest;
  }
}

void Screen::openNearPlane() { nearDepth = perspective ? 1e-6F / farZ : -farthest; }

}  // namespace coppice::detail::render::cpu
