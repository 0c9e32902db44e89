#pragma once

#include "coppice/render/renderer.h"

namespace coppice::detail::render {

/// Throws unless the device can make such a picture. The view is checked elsewhere.
void checkOptions(const RenderOptions& options, const Device& device);

}  // namespace coppice::detail::render
