#pragma once

#include <optional>

#include "coppice/core/box.h"
#include "coppice/scene/lens.h"
#include "coppice/scene/path.h"

namespace coppice {

/// All that a picture or a pick needs to know of a camera. Pixel coordinates are OpenCV's: (0, 0)
/// is the centre of the top left pixel, and y runs down.
struct View {
  Mat4 worldFromCamera{1};  ///< Rigid: see `lookAt`.
  Lens lens{};
  Layers layers = allLayers;
  /// Ignore the lens's near and far planes, and take in the whole scene.
  bool fitClipRange = false;

  /// The ray through a pixel, from the camera's own plane, with a unit direction. Throws
  /// outside a curved lens's image circle.
  Ray rayThrough(const Vec2& pixel, Size size) const;

  /// Where a point appears, or nothing if it is behind a pinhole or beyond the image circle.
  std::optional<Vec2> pixelOf(const Vec3& worldPoint, Size size) const;

  bool operator==(const View&) const = default;
};

/// Throws unless the pose is rigid and the lens is valid.
void validate(const View& view);

/// The view through a camera node, without any scale on its path. Throws if the path does not end
/// at a camera, or if the camera is hidden or below `Instances`.
View viewFrom(const Path& camera);

struct FramingOptions {
  Lens lens{.fieldOfView = radians(30)};
  /// The way to look. The default is from the front (+Z, or +X with Z up), a little from the side
  /// and above.
  std::optional<Vec3> direction{};
  std::optional<Vec3> up{};  ///< The default is the scene's.
  double margin = 0.08;      ///< The share of the picture's width or height left free on each side.
};

/// A view in which what is shown at and below `subject` fills a picture of this size.
View viewFraming(const Path& subject, Size size, const FramingOptions& options = {});

}  // namespace coppice
