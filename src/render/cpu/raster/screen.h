#pragma once

#include <array>
#include <limits>
#include <span>

#include "render/view/viewpoint.h"

/// The rasteriser's coordinates. x runs right and y down, in whole 256ths of a pixel, so that
/// coverage is exact. z grows towards the eye: it is 1 / depth, or −depth for parallel rays.
namespace coppice::detail::render::cpu {

inline constexpr int subpixelBits = 8;
inline constexpr int subpixels = 1 << subpixelBits;

/// The longest side of a picture.
inline constexpr int maxPictureSide = 16384;
/// Triangles are clipped only this far from the picture's centre, in subpixels. A float still
/// tells subpixels apart there, and the edge functions of a block fit 32 bits.
inline constexpr float guardBand = 0.98F * maxPictureSide * subpixels;

/// Pixels, up to but not including `right` and `bottom`.
struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool empty() const { return left >= right || top >= bottom; }
};

/// A point within a pixel, in subpixels from its top left corner. Each is a multiple of 16.
using SamplePoint = glm::ivec2;

inline constexpr int maxSamples = 8;
inline constexpr SamplePoint pixelCenter(subpixels / 2);

/// The standard pattern of 1, 2, 4 or 8 samples that has at least `count`, or else the largest.
std::span<const SamplePoint> samplePattern(int count);

/// A viewpoint as the rasteriser uses it.
struct Screen {
  Screen() = default;
  explicit Screen(const Viewpoint& viewpoint);

  /// Takes in what lies before the near plane too, as a shadow map does.
  void openNearPlane();

  /// From a relative position to (x · w, y · w, depth), with x and y from `center`. w is the depth,
  /// or 1 for parallel rays.
  std::array<Vec4f, 3> rows{};
  bool perspective = false;
  float nearDepth = 0;
  float farZ = 0;
  /// The viewpoint's own depth, from 1 at the near plane to 0, is `z · x + y`.
  Vec2f clipDepthFromZ{0};
  Size size{};
  glm::ivec2 center{0};  ///< The pixel whose corner is the origin.
  /// The z of the near sphere on the view axis, where it is least. Infinite if there is none.
  float nearSphereZ = std::numeric_limits<float>::infinity();
  /// A ray's x and y at a depth of 1 are `firstSlopes + slopeStep · pixels`, from the top left.
  Vec2 firstSlopes{0};
  Vec2 slopeStep{0};
};

}  // namespace coppice::detail::render::cpu
