#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include "coppice/scene/scene.h"
#include "coppice/scene/view.h"

namespace coppice {

struct Hit {
  Path path{};          ///< To a drawable or a custom node.
  Vec3 point{0};        ///< In the world; in a `ViewportOverlay`, in that overlay's space.
  Vec3 normal{0};       ///< Of the face's front. For lines, points and labels, back along the ray.
  double distance = 0;  ///< From the ray's origin.
  std::size_t element = 0;  ///< The triangle, the segment or the point.
  Vec3 weights{1, 0, 0};    ///< Of the element's vertices at the hit.
  std::size_t item = 0;     ///< Which item of a custom node.
};

struct PickOptions {
  Layers layers = allLayers;
  double maxDistance = std::numeric_limits<double>::infinity();
  /// By pixel: how many pixels beyond its drawn edge a line, a point or a glyph is still hit.
  double tolerance = 3;
  /// By ray: how near, in metres, it must pass a line or a point. With 0 they are not hit.
  double radius = 0;
  /// Also hits what is cut out or wholly transparent, and a label anywhere in its rectangle.
  bool ignoreAlpha = false;
};

/// The nearest hit along a ray. As in a picture, it skips the back faces of solid shapes, and what
/// is cut out or wholly transparent. A `Lod` is hit on its finest level, and by pixel on the one
/// that is drawn.
std::optional<Hit> pick(const Scene& scene, const Ray& ray, const PickOptions& options = {});

/// The hit at a pixel of a picture of this size: overlays come before the scene.
std::optional<Hit> pick(const Scene& scene, const View& view, const Vec2& pixel, Size size,
                        const PickOptions& options = {});

/// The nearest hit on each placement, in the order in which `pick` prefers them.
std::vector<Hit> pickAll(const Scene& scene, const Ray& ray, const PickOptions& options = {});
std::vector<Hit> pickAll(const Scene& scene, const View& view, const Vec2& pixel, Size size,
                         const PickOptions& options = {});

}  // namespace coppice
