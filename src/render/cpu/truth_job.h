#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coppice/render/mask.h"

#include "render/cpu/raster/screen.h"
#include "scene/frame/frame.h"

namespace coppice::detail::render::cpu {

/// A pass with no shading, which finds the nearest surfaces, and each object's whole silhouette.
struct TruthJob {
  const Frame& frame;
  const DrawList& list;
  Viewpoint camera;

  /// For each pixel, or empty. A surface's number is `firstSurface` plus its place in `list.rows`.
  std::span<std::uint32_t> surfaces{};
  std::span<std::uint32_t> primitives{};
  std::span<float> depth{};
  std::uint32_t firstSurface = 1;

  /// Beside `list.rows`: an index into `silhouettes`, or `none`. Empty if none are wanted.
  std::span<const std::uint32_t> objects{};
  /// Each gets more runs, in no order, and cut at the edges of tiles.
  std::span<std::vector<PixelRun>> silhouettes{};
  Rect skipped{};  ///< Tiles within this get no silhouettes.
};

}  // namespace coppice::detail::render::cpu
