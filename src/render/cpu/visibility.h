#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/cpu/raster/raster.h"

namespace coppice::detail::render::cpu {

/// Works out the alpha of each of `bins.draws`, and sorts them into tiles.
void fillBins(Bins& bins, const DrawList& list, const Frame& frame, const Viewpoint& viewpoint,
              bool castsShadows = false);

/// The calling thread's own tile, set to one of `bins`. Its planes are not cleared.
Tile& threadLocalTile(const Bins& bins, int tile);

/// The whole of a tile, as a scissor.
inline Rect fullScissor(const Tile& tile) { return {0, 0, tile.area.width(), tile.area.height()}; }

/// As `clearPlanes`, but to the viewpoint's far sphere if it has one.
void clearToFarClip(Tile& tile, int planes, bool withIds);

/// Draws instances into the pass's planes wherever their alpha is above `threshold`.
void drawAlphaTested(Tile& tile, RasterPass pass, std::span<const std::uint32_t> instances,
                     float threshold);

/// Those of `instances` whose draws pass a test, in their order.
template <class Test>
std::vector<std::uint32_t> filterInstances(const Bins& bins,
                                           std::span<const std::uint32_t> instances,
                                           const Test& test) {
  std::vector<std::uint32_t> chosen;
  chosen.reserve(instances.size());
  for (const std::uint32_t instance : instances) {
    if (test(bins.drawOf(instance))) chosen.push_back(instance);
  }
  return chosen;
}

}  // namespace coppice::detail::render::cpu
