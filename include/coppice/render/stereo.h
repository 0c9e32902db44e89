#pragma once

#include "coppice/render/renderer.h"

namespace coppice {

/// The pictures of a rectified pair of cameras.
struct StereoPair {
  Picture left{};
  Picture right{};
  /// One float for each pixel of `left`: how many pixels further left `right` shows that point. It
  /// is `fx · baseline / depth`, and 0 for the background.
  ImageData disparity{};
  Array<std::uint8_t> occluded{};  ///< For each pixel of `left`, as in `Flow`.
};

/// The view of `options` is the left camera. The right one is `baseline` metres along its x axis,
/// and has the same exposure. Throws unless the lens is a pinhole with no distortion.
StereoPair renderStereo(Renderer& renderer, Scene& scene, double baseline,
                        const RenderOptions& options = {});

}  // namespace coppice
