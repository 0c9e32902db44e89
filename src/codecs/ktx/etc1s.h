#pragma once

#include "coppice/geometry/image_data.h"

#include "codecs/ktx/container.h"

namespace coppice::detail::ktx {

/// RGB from the first slice. If the file has four stored channels, the second slice gives alpha.
ImageData decodeEtc1s(const Container& file);

}  // namespace coppice::detail::ktx
