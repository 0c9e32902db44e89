#pragma once

#include <string>

#include "coppice/render/mask.h"

namespace coppice::detail::datasets {

/// The `counts` of COCO's compressed run-length encoding, which runs down the columns. Its time
/// grows with the mask's outline.
std::string compressedRunLengths(const Mask& mask);

}  // namespace coppice::detail::datasets
