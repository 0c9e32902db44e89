#include "render/cpu/visibility.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "render/cpu/shading/shade.h"

namespace coppice::detail::render::cpu {
namespace {

void depthTestFragments(Tile& tile, const RasterPass& pass, bool withIds, Fragments& fragments,
                        float threshold) {
  std::array<std::int32_t, Fragments::capacity> covered;
  findCoverage(tile, fragments, static_cast<int>(pass.samples.size()), threshold, covered.data());
  for (std::size_t sample = 0; sample < pass.samples.size(); ++sample) {
    const int plane = pass.firstPlane + static_cast<int>(sample);
    for (int index = 0; index < fragments.count; ++index) {
      const float z =
          (covered[index] >> sample & 1) != 0 ? fragments.z[sample][index] : Fragments::uncovered;
      const int pixel = fragments.pixels[index];
      if (withIds) {
        tile.depthTest(plane, pixel, z, fragments.ids[index]);
      } else {
        tile.z[plane][pixel] = std::max(tile.z[plane][pixel], z);
      }
    }
  }
}

}  // namespace

void fillBins(Bins& bins, const DrawList& list, const Frame& frame, const Viewpoint& viewpoint,
              bool castsShadows) {
  for (RasterDraw& draw : bins.draws) {
    const ShadingMaterial& material = *draw.material;
    draw.alphaVaries = material.alphaMode != AlphaMode::Opaque &&
                       (draw.coreMaps[0] != nullptr || draw.atlas != nullptr ||
                        !draw.geometry->arrays.colors.empty());
    if (material.blended() || material.alphaMode == AlphaMode::Mask)
      draw.alpha = constantAlphaOf(material);
  }
  bins.fill(list, frame, viewpoint, castsShadows);
}

Tile& threadLocalTile(const Bins& bins, int tile) {
  thread_local const auto own = std::make_unique_for_overwrite<Tile>();
  own->bins = &bins;
  own->area = bins.areaOf(tile);
  return *own;
}

void clearToFarClip(Tile& tile, int planes, bool withIds) {
  clearPlanes(tile, planes, withIds);
  const double farDistance = tile.bins->viewpoint.farDistance;
  if (farDistance == 0) return;
  const Screen& screen = tile.bins->screen;
  const Rect& area = tile.area;
  const auto scale = static_cast<float>(1 / farDistance);
  for (int y = 0; y < area.height(); ++y) {
    for (int x = 0; x < area.width(); ++x) {
      const Vec2f slopes(screen.firstSlopes +
                         screen.slopeStep * Vec2(area.left + x + 0.5, area.top + y + 0.5));
      tile.z[0][rowPart(y) + columnPart(x)] = std::sqrt(1 + glm::dot(slopes, slopes)) * scale;
    }
  }
  std::fill_n(&tile.z[1], planes - 1, tile.z[0]);
}

void drawAlphaTested(Tile& tile, RasterPass pass, std::span<const std::uint32_t> instances,
                     float threshold) {
  const Bins& bins = *tile.bins;
  rasterize(tile, pass, filterInstances(bins, instances, [&](const RasterDraw& draw) {
              return !draw.alphaVaries && draw.alpha > threshold;
            }));

  const bool withIds = pass.output == RasterPass::Output::DepthAndIds;
  pass.output = RasterPass::Output::Fragments;
  pass.consume = [&](Fragments& fragments) {
    depthTestFragments(tile, pass, withIds, fragments, threshold);
  };
  rasterize(tile, pass, filterInstances(bins, instances, [](const RasterDraw& draw) {
              return draw.alphaVaries;
            }));
}

}  // namespace coppice::detail::render::cpu
