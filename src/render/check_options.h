#pragma once

#include "coppice/render/renderer.h"

namespace coppice::detail::render {

/// Throws unless the device can make such a picture. The view is checked elsewhere.
void checkOptions(const RenderOptions& options, const Device& device);

/// Throws unless each view is valid, and each of `into`'s spans is empty or fits its output.
void checkViews(std::span<const View> views, const RenderOptions& options,
                const PixelBuffers& into);

}  // namespace coppice::detail::render
