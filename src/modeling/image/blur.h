#pragma once

#include "modeling/image/raster.h"

namespace coppice::modeling {

/// Nearly a Gaussian blur, whose standard deviations along x and y are in pixels. Its cost does not
/// depend on them.
Raster blurRaster(Raster raster, Vec2 deviation, Border border);

/// Linear floats of this kind. Colours count by their alpha, so that clear pixels leave no fringe.
ImageData blurImage(const ImageData& image, ImageKind kind, double deviation, Border border);

}  // namespace coppice::modeling
