#pragma once

#include <optional>

#include "coppice/core/math.h"

namespace coppice {

/// A pinhole camera as OpenCV gives it: in pixels, from the centre of the top left one, y down.
struct Intrinsics {
  double fx = 0;
  double fy = 0;
  double cx = 0;
  double cy = 0;
  Size size{};  ///< Of the picture that they describe. They are scaled for one of another size.

  bool operator==(const Intrinsics&) const = default;
};

enum class Projection { Perspective, Orthographic };

/// The side of the picture that a field of view spans.
enum class FovSide { Shorter, Vertical };

/// How a camera, which looks down its −Z with +Y up, maps what it sees to a picture.
struct Lens {
  Projection projection = Projection::Perspective;
  double fieldOfView = pi / 4;
  FovSide fovSide = FovSide::Shorter;
  double height = 2;  ///< Of an orthographic view.
  double nearClip = 0.04;
  double farClip = 200;                    ///< A perspective lens may have infinity here.
  std::optional<Intrinsics> intrinsics{};  ///< If set, they replace the field of view.

  /// The focal lengths and the centre for a picture of this size. For an orthographic lens, `fx`
  /// and `fy` are pixels a metre.
  Intrinsics intrinsicsAt(Size size) const;

  /// OpenGL's projection matrix, with depth from −1 at the near plane to 1 at the far one.
  Mat4 clipFromCamera(Size size) const;

  bool operator==(const Lens&) const = default;
};

/// Throws if no picture can be made through the lens.
void validate(const Lens& lens);

}  // namespace coppice
