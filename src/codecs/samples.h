#pragma once

#include "coppice/geometry/image_data.h"

/// Conversions between types of sample. They keep the kind, and only colour takes the sRGB curve.
namespace coppice::detail {

/// `bits` is 8 or 16. Floats are clamped, and NaN becomes 0.
ImageData withIntegerSamples(const ImageData& image, int bits);

ImageData withFloatSamples(const ImageData& image);

/// Of an image of linear floats: their sRGB encoding, as floats that are data.
ImageData encodedAsData(const ImageData& image);

/// Of an image of floats. NaN becomes 0.
ImageData clampedSamples(const ImageData& image, float least, float greatest);

}  // namespace coppice::detail
