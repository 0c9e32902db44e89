#pragma once

#include <array>

#include "coppice/geometry/image_data.h"

/// Panoramas are in "sky" space: +Y is up, and the middle of the image lies along −Z.
namespace coppice::detail::render {

/// Azimuth from −Z towards +X, and elevation, at the centre of a panorama's pixel.
Vec2 skyAnglesOf(int x, int y, Size size);
Vec3 skyDirectionOf(const Vec2& angles);

/// A bright, nearly neutral sky with a few soft lights, which give metals something to mirror.
const ImageData& builtInSky();

/// Towards the built-in sky's sun, which is not part of its image.
Vec3 skySunDirection();

Mat3 skyFromWorld(Axis up, double rotation);

/// The colour of a white matt surface under a panorama, in spherical harmonics of its normal: the
/// terms 1, x, y, z, xy, yz, xz, 3z² − 1 and x² − y². The cosine lobe leaves little above these
/// three bands (Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment
/// Maps", 2001).
using Irradiance = std::array<Color, 9>;

Irradiance irradianceOf(const ImageData& panorama);

}  // namespace coppice::detail::render
