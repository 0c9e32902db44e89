#include "render/cpu/truth_pass.h"

#include <algorithm>
#include <bit>

#include "render/cpu/parallel_tiles.h"
#include "render/cpu/visibility.h"

namespace coppice::detail::render::cpu {
namespace {

/// The first column from `x` on whose bit has this value, or the tile's width.
int nextColumnWith(bool value, const TileBits::value_type& row, int x) {
  for (; x < tileWidth; x = (x | 63) + 1) {
    const std::uint64_t rest = (value ? row[x >> 6] : ~row[x >> 6]) >> (x & 63);
    if (rest != 0) return x + std::countr_zero(rest);
  }
  return tileWidth;
}

/// The pixels of a tile that some instances may cover.
Rect reachOf(const Tile& tile, std::span<const std::uint32_t> instances) {
  const Rect& area = tile.area;
  Rect reach{area.width(), area.height(), 0, 0};
  for (const std::uint32_t instance : instances) {
    const Rect& pixels = tile.bins->footprints[instance].pixels;
    reach = {std::min(reach.left, std::max(pixels.left - area.left, 0)),
             std::min(reach.top, std::max(pixels.top - area.top, 0)),
             std::max(reach.right, std::min(pixels.right, area.right) - area.left),
             std::max(reach.bottom, std::min(pixels.bottom, area.bottom) - area.top)};
  }
  return reach;
}

bool contains(const Rect& outer, const Rect& inner) {
  return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
         inner.bottom <= outer.bottom;
}

}  // namespace

void TruthPass::draw(Resources& resources, TruthJob& job) {
  std::vector<Batch> batches = batchesOf(job.list);
  sortForDrawing(batches);
  Bins& bins = binned_.world;
  bins.draws = resources.drawsOf(batches, job.list, false);
  resources.prepare();
  fillBins(bins, job.list, job.frame, job.camera);
  Instance* instance = bins.instances.data();
  for (const RasterDraw& draw : bins.draws) {
    for (std::uint32_t index = 0; index < draw.count; ++index) {
      instance++->id = 1 + draw.first + index;
    }
  }

  const RenderOptions options{.outputs = {.color = false}};
  RenderView view;
  view.camera = job.camera;
  view.pixels = {.depth = job.depth, .ids = job.surfaces};
  binned_.view = &view;
  binned_.options = &options;
  binned_.primitives = job.primitives;
  runsByTile_.resize(bins.tileCount());
  parallelForDynamic(runsByTile_.size(), [&](std::size_t index) {
    const int tile = static_cast<int>(index);
    std::vector<std::uint32_t> shown;
    if (!job.surfaces.empty()) paintTile(binned_, tile, shown);
    runsByTile_[index].clear();
    if (!job.objects.empty() && !contains(job.skipped, bins.areaOf(tile))) {
      drawSilhouettes(job, tile, runsByTile_[index]);
    }
  });
  for (const std::vector<ObjectRun>& runs : runsByTile_) {
    for (const auto& [object, run] : runs) job.silhouettes[object].push_back(run);
  }
}

void TruthPass::drawSilhouettes(const TruthJob& job, int number,
                                std::vector<ObjectRun>& runs) const {
  const Bins& bins = binned_.world;
  const auto objectOf = [&](std::uint32_t instance) {
    return job.objects[bins.instances[instance].id - 1];
  };
  std::vector<std::uint32_t> instances;
  std::ranges::copy_if(bins.instancesIn(number), std::back_inserter(instances),
                       [&](std::uint32_t instance) { return objectOf(instance) != none; });
  if (instances.empty()) return;
  std::ranges::sort(instances, {}, [&](std::uint32_t instance) {
    return std::pair(objectOf(instance), bins.footprints[instance].nearestDepth);
  });

  Tile& tile = threadLocalTile(bins, number);
  clearToFarClip(tile, 2, false);
  TileBits bits;
  for (auto first = instances.begin(); first != instances.end();) {
    const std::uint32_t object = objectOf(*first);
    const std::span own(first,
                        std::ranges::upper_bound(first, instances.end(), object, {}, objectOf));
    first += std::ssize(own);
    drawAlphaTested(tile,
                    {.output = RasterPass::Output::Depth,
                     .samples = {&pixelCenter, 1},
                     .scissor = fullScissor(tile)},
                    own, clearAlpha);
    const Rect reach = reachOf(tile, own);
    takeCoverage(tile, reach, bits);
    for (int y = reach.top; y < reach.bottom; ++y) {
      for (int left = nextColumnWith(true, bits[y], 0); left < tileWidth;) {
        const int right = nextColumnWith(false, bits[y], left);
        runs.push_back(
            {object,
             {job.firstRow + tile.area.top + y, tile.area.left + left, tile.area.left + right}});
        left = nextColumnWith(true, bits[y], right);
      }
    }
  }
}

}  // namespace coppice::detail::render::cpu
