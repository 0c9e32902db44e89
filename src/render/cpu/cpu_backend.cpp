// A tiled rasteriser with a visibility buffer (Burns and Hunt, "The Visibility Buffer: A
// Cache-Friendly Approach to Deferred Shading", 2013). Its stages, by folder:
//
//   geometry  Meshes become meshlets below a tree of boxes, which are kept between frames.
//   raster    Instances are binned to tiles. A tile keeps only z and a primitive's id per sample.
//   shading   Each visible primitive is interpolated and shaded once per pixel.
//
// So hidden surfaces cost no shading. One thread takes a tile through all stages
// (tile_painter.cpp), so it stays in that core's cache, and the number of threads changes no byte.

#include "render/cpu/cpu_backend.h"

#include <atomic>

#include <fmt/core.h>

#include "coppice/core/parallel.h"

#include "render/cpu/geometry/resources.h"
#include "render/cpu/tile_painter.h"

namespace coppice::detail::render::cpu {
namespace {

/// Calls `body(index)` for each index. Tiles differ greatly in cost, so each thread takes the next
/// one as it comes free.
template <class Body>
void parallelForDynamic(std::size_t count, const Body& body) {
  std::atomic<std::size_t> next = 0;
  parallelFor(std::min<std::size_t>(count, threadCount()), 1, [&](std::size_t, std::size_t) {
    for (std::size_t index = next++; index < count; index = next++) body(index);
  });
}

/// Works out the alpha of each of `bins.draws`, and sorts them into tiles.
void fillBins(Bins& bins, const DrawList& list, const Frame& frame, const Viewpoint& viewpoint,
              bool castsShadows = false) {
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

void count(const Bins& bins, FrameStats& stats) {
  const Draw* previous = nullptr;
  for (const RasterDraw& draw : bins.draws) {
    if (draw.draw->style.viewerOverlay) continue;
    if (std::exchange(previous, draw.draw) != draw.draw) ++stats.drawCalls;
    if (!draw.geometry->vertices.empty()) {
      stats.triangles += draw.geometry->layout->primitives.size() * draw.count;
    }
  }
}

class CpuBackend final : public Backend {
 public:
  const Device& device() const override { return device_; }
  std::size_t cachedObjects() const override { return resources_.size(); }
  void freeOrphans() override { resources_.beginJob(); }

  void draw(const Job& job) override {
    prepare(job);
    // Three parallel passes: bin all views and shadow maps, draw the maps, and draw the views.
    parallelForDynamic(views_.size() + casters_.size(), [&](std::size_t index) {
      if (index < views_.size()) {
        sortIntoTiles(job, *job.views[index], views_[index]);
        return;
      }
      const ShadowMap& map = job.shadows[index - views_.size()];
      fillBins(casters_[index - views_.size()], map.casters, job.views[0]->frame, map.viewpoint,
               true);
    });
    drawShadows(job);
    drawViews(job);
  }

 private:
  /// Brings the resources up to date, and lists the draws.
  void prepare(const Job& job) {
    resources_.beginJob();
    const Outputs& outputs = job.options.outputs;
    views_.resize(job.views.size());
    for (std::size_t index = 0; index < views_.size(); ++index) {
      const RenderView& view = *job.views[index];
      BinnedView& binned = views_[index];
      binned.world.draws =
          resources_.drawsOf(view.batches, view.frame.world, outputs.color || outputs.normals);
      binned.hudBatches = outputs.color ? batchesOf(view.frame.hud) : std::vector<Batch>();
      binned.hud.draws = resources_.drawsOf(binned.hudBatches, view.frame.hud, true);
      binned.reflections = view.reflects ? &job.panorama->reflections() : nullptr;
      const bool showsSky = outputs.color && job.options.environment.visible;
      binned.panorama = showsSky ? &job.panorama->mipChain() : nullptr;
    }
    casters_.resize(job.shadows.size());
    for (std::size_t index = 0; index < casters_.size(); ++index) {
      const ShadowMap& map = job.shadows[index];
      casters_[index].draws = resources_.drawsOf(map.batches, map.casters, false);
    }
    job.views[0]->stats.bytesUploaded += resources_.prepare();
  }

  void sortIntoTiles(const Job& job, RenderView& view, BinnedView& binned) const {
    const RenderOptions& options = job.options;
    binned.view = &view;
    binned.options = &options;
    binned.shadows = &shadows_;
    fillBins(binned.world, view.frame.world, view.frame, view.camera);
    count(binned.world, view.stats);
    binned.samples = {};
    binned.outlines.clear();
    if (!options.outputs.color) return;

    binned.samples = samplePattern(options.samples);
    binned.backdrop = backdropOf(view.frame, options);
    binned.outlines = outlinesOf(binned.world, binned.samples);
    if (binned.hud.draws.empty()) return;
    fillBins(binned.hud, view.frame.hud, view.frame,
             hudViewpoint(layoutSize(options), options.size, options.pixelRatio));
    count(binned.hud, view.stats);
  }

  void drawShadows(const Job& job) {
    if (casters_.empty()) return;
    shadows_.size = casters_[0].screen.size.width;
    const std::size_t texels = casters_.size() * shadows_.size * shadows_.stride();
    if (texels > shadows_.depths.capacity()) shadows_.depths = {};
    shadows_.depths.resize(texels);
    const std::size_t tiles = casters_[0].tileCount();
    parallelForDynamic(casters_.size() * tiles, [&](std::size_t index) {
      paintShadowTile(casters_[index / tiles], index % tiles, shadows_, index / tiles);
    });
    for (const Bins& bins : casters_) count(bins, job.views[0]->stats);
  }

  void drawViews(const Job& job) {
    const std::size_t tiles = views_[0].world.tileCount();
    idsByTile_.resize(views_.size() * tiles);
    parallelForDynamic(idsByTile_.size(), [&](std::size_t index) {
      idsByTile_[index].clear();
      paintTile(views_[index / tiles], index % tiles, idsByTile_[index]);
    });
    for (std::size_t index = 0; index < idsByTile_.size() && job.options.outputs.ids; ++index) {
      std::vector<std::uint32_t>& ids = job.views[index / tiles]->ids;
      ids.insert(ids.end(), idsByTile_[index].begin(), idsByTile_[index].end());
    }
  }

  Device device_{.name = fmt::format("Coppice rasteriser ({})", instructionSet()),
                 .software = true,
                 .maxSamples = maxSamples,
                 .maxSize = maxPictureSide};
  Resources resources_;
  std::vector<BinnedView> views_;
  std::vector<Bins> casters_;
  ShadowImages shadows_;
  std::vector<std::vector<std::uint32_t>> idsByTile_;
};

}  // namespace

std::unique_ptr<Backend> makeBackend() { return std::make_unique<CpuBackend>(); }

}  // namespace coppice::detail::render::cpu
