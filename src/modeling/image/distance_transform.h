#pragma once

#include "modeling/image/raster.h"

namespace coppice::modeling {

/// For each pixel, the exact distance in pixels from its centre to that of the nearest pixel where
/// `targets` is not zero. If there is none, the length of the diagonal.
Raster distanceTransform(const Raster& targets, Border border);

}  // namespace coppice::modeling
