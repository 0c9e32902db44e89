#pragma once

#include <cstddef>

#include "coppice/geometry/image_data.h"

#include "codecs/ktx/bit_reader.h"

namespace coppice::detail::ktx {

inline constexpr std::size_t uastcBlockBytes = 16;

/// RGB or RGBA, from all the image's blocks. One that is not valid is magenta, as specified.
ImageData decodeUastc(ByteSpan blocks, Size size, bool withAlpha);

}  // namespace coppice::detail::ktx
