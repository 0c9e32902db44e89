#pragma once

#include <array>
#include <optional>

#include "coppice/core/math.h"

namespace coppice {

enum class LensModel {
  Pinhole,   ///< With OpenCV's k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4, τx and τy.
  Fisheye,   ///< With `cv::fisheye`'s k1, k2, k3 and k4. It may see more than 180°.
  Panorama,  ///< Equirectangular: `fx` and `fy` are pixels a radian of longitude and latitude.
};

/// A calibrated camera as OpenCV gives it: in pixels, from the centre of the top left one, y down.
struct Intrinsics {
  double fx = 0;
  double fy = 0;
  double cx = 0;
  double cy = 0;
  Size size{};  ///< Of the picture that they describe. They are scaled for one of another size.
  std::array<double, 14> distortion{};  ///< The model's terms, in order. The rest are 0.
  LensModel model = LensModel::Pinhole;

  /// Whether straight lines stay straight: it is a pinhole with no distortion.
  bool rectilinear() const {
    return model == LensModel::Pinhole && distortion == decltype(distortion){};
  }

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
