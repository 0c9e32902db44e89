#pragma once

#include <vector>

#include "coppice/geometry/material_properties.h"

/// Brings images into forms that every driver takes. Floats and alpha are linear in any encoding.
namespace coppice::detail::render {

/// A pixel as linear RGBA. What is not a number becomes 0, and the rest fits a half float.
Vec4f linearPixel(const ImageData& image, int x, int y, TextureEncoding encoding);

/// The image as RGB or RGBA, scaled down by a whole factor if a side is longer than `maxSize`.
ImageData preparedImage(const ImageData& image, TextureEncoding encoding, int maxSize);

/// A prepared RGBA image, whose alpha becomes 1 if it is at least `level` 255ths, and otherwise 0.
ImageData withAlphaCut(const ImageData& prepared, int level);

/// The image as linear RGBA of another size, filtered as if it repeated.
std::vector<Vec4f> linearTexels(const ImageData& image, TextureEncoding encoding, Size size);

}  // namespace coppice::detail::render
