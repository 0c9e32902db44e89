#pragma once

#include "modeling/image/raster.h"

namespace coppice::modeling {

/// Heights in metres. The centres of the corner pixels lie on the corners of the ground, with x to
/// the right and z down the image.
struct HeightMap {
  Raster heights;
  Vec2f extent{1};  ///< Along x and z.

  Size size() const { return heights.size(); }

  /// From one pixel to the next.
  Vec2f spacing() const {
    return extent / Vec2f(std::max(heights.width - 1, 1), std::max(heights.height - 1, 1));
  }
};

/// From an image's first channel, where 1 stands for `size.y`. Throws if the image is empty.
HeightMap heightMapOf(const ImageData& image, const Vec3f& size);

/// The sizes at which erosion works, doubling up to the map's own. All but the last depend on the
/// map's shape alone, so that the large forms are the same at any resolution.
std::vector<Size> erosionLevels(const HeightMap& map);

/// Smaller, and without the detail that it can no longer hold.
Raster reducedRaster(const Raster& raster, Size size);

/// In radians, from 0 on level ground.
Raster slopeAngles(const HeightMap& map);

/// Unit vectors, as three channels.
ImageData groundNormals(const HeightMap& map);

/// Minus the Laplacian, in 1/m, after a blur of `radius` metres: positive on ridges.
Raster groundCurvature(const HeightMap& map, float radius);

}  // namespace coppice::modeling
