#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "coppice/scene/view.h"

/// Cameras as OpenCV describes them.
namespace coppice {

/// The words for `LensModel` in the command, in Python and in JSON.
inline constexpr std::array<std::string_view, 3> lensModelNames{"pinhole", "fisheye", "panorama"};

/// `intrinsics` with this model and OpenCV's terms for it: 4, 5, 8, 12 or 14 for a pinhole, 4 for a
/// fisheye, or none. Throws for another number, or if the lens cannot be inverted.
Intrinsics withDistortion(Intrinsics intrinsics, std::span<const double> terms,
                          LensModel model = LensModel::Pinhole);

/// The terms as OpenCV takes them: 4 for a fisheye, and for a pinhole 5 or as many more as it uses.
/// There are none for a rectilinear lens or a panorama.
std::vector<double> distortionTerms(const Intrinsics& intrinsics);

/// From OpenCV's camera matrix. Throws if it has a skew, or is transposed.
Intrinsics intrinsicsFromMatrix(const Mat3& matrix, Size size);

/// A panorama of all directions, with the camera's axis in the middle.
Intrinsics panoramaIntrinsics(Size size);

/// A view's `worldFromCamera`, from the pose of a camera that looks down its +Z with +Y down.
Mat4 poseFromOpenCv(const Mat4& worldFromOpenCvCamera);

/// The same from OpenCV's extrinsics, which take a point p in the world to R p + t in the camera.
/// Throws if R is not a rotation.
Mat4 poseFromOpenCv(const Mat3& rotation, const Vec3& tvec);
Mat4 poseFromOpenCv(const Vec3& rvec, const Vec3& tvec);

/// `View::rayThrough` for each pixel, in rows from the top. Outside the image circle, a direction
/// is NaN. Each span has one element for each pixel.
void raysThrough(const View& view, Size size, std::span<Vec3> origins, std::span<Vec3> directions);

/// `View::pixelOf` for each point, with NaN for one that the lens cannot see.
void pixelsOf(const View& view, std::span<const Vec3> worldPoints, Size size,
              std::span<Vec2> pixels);

}  // namespace coppice
