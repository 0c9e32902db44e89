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

#include <fmt/core.h>

#include "render/cpu/geometry/resources.h"
#include "render/cpu/parallel_tiles.h"
#include "render/cpu/screen_passes.h"
#include "render/cpu/truth_pass.h"
#include "render/cpu/visibility.h"

namespace coppice::detail::render::cpu {
namespace {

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

class CpuBackend final : public RasterBackend {
 public:
  const Device& device() const override { return device_; }
  std::size_t cachedObjects() const override { return resources_.size(); }
  void freeOrphans() override { resources_.beginJob(); }

  void draw(const Job& job) override {
    prepare(job);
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
    if (job.ground != nullptr) drawGroundOf(job);
    drawViews(job);
  }

  void draw(TruthJob& job) override { truth_.draw(resources_, job); }

 private:
  /// Brings the resources up to date, and lists the draws.
  void prepare(const Job& job) {
    resources_.beginJob();
    const Outputs& outputs = job.options.outputs;
    views_.resize(job.views.size());
    plans_.resize(job.views.size());
    for (std::size_t index = 0; index < views_.size(); ++index) {
      RenderView& view = *job.views[index];
      BinnedView& binned = views_[index];
      plans_[index] = planScreenPasses(view, job.options, job.ground);
      binned.screen = {.block = &plans_[index].block};
      if (plans_[index].ground) binned.screen.ground = &groundImages_.data(Buffer::Ground);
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
    for (Bins& bins : groundCasters_) {
      if (job.ground == nullptr) break;
      bins.draws = resources_.drawsOf(job.ground->batches, job.ground->casters, false);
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
    shadows_.size = layerSizeOf(job.shadows);
    const std::size_t texels =
        static_cast<std::size_t>(layerCountOf(job.shadows)) * shadows_.size * shadows_.stride();
    if (texels > shadows_.depths.capacity()) shadows_.depths = {};
    shadows_.depths.resize(texels);
    const std::size_t tiles = casters_[0].tileCount();
    parallelForDynamic(casters_.size() * tiles, [&](std::size_t index) {
      const Bins& bins = casters_[index / tiles];
      const int tile = static_cast<int>(index % tiles);
      if (std::cmp_less(tile, bins.tileCount())) {  // Later maps may be smaller.
        paintShadowTile(bins, tile, shadows_, job.shadows[index / tiles]);
      }
    });
    for (const Bins& bins : casters_) count(bins, job.views[0]->stats);
  }

  void drawGroundOf(const Job& job) {
    const Ground& ground = *job.ground;
    parallelForDynamic(2, [&](std::size_t index) {
      fillBins(groundCasters_[index], ground.casters, job.views[0]->frame,
               index == 0 ? ground.below : ground.above);
    });
    drawGround(groundCasters_[0], groundCasters_[1], plans_[0], groundImages_);
  }

  /// How many views are drawn at once. Those with screen passes each need images of their own.
  std::size_t viewsAtOnce(Size size) {
    const bool hasPasses = std::ranges::any_of(
        plans_, [](const ScreenPlan& plan) { return plan.needsDepth() || plan.needsScene(); });
    constexpr std::size_t maxPixels = std::size_t{1} << 20;
    const std::size_t fitting = maxPixels / (static_cast<std::size_t>(size.width) * size.height);
    screenImages_.resize(hasPasses ? std::clamp<std::size_t>(fitting, 1, views_.size()) : 0);
    return hasPasses ? screenImages_.size() : views_.size();
  }

  void drawViews(const Job& job) {
    const std::size_t tiles = views_[0].world.tileCount();
    idsByTile_.resize(views_.size() * tiles);
    const std::size_t atOnce = viewsAtOnce(job.options.size);
    for (std::size_t first = 0; first < views_.size(); first += atOnce) {
      const std::size_t count = std::min(atOnce, views_.size() - first);
      parallelForDynamic(screenImages_.empty() ? 0 : count, [&](std::size_t index) {
        drawScreenPasses(views_[first + index], plans_[first + index], screenImages_[index]);
      });
      parallelForDynamic(count * tiles, [&](std::size_t index) {
        std::vector<std::uint32_t>& ids = idsByTile_[first * tiles + index];
        ids.clear();
        paintTile(views_[first + index / tiles], index % tiles, ids);
      });
    }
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
  TruthPass truth_;
  std::vector<BinnedView> views_;
  std::vector<Bins> casters_;
  ShadowImages shadows_;
  std::vector<ScreenPlan> plans_;
  std::vector<ScreenImages> screenImages_;
  std::array<Bins, 2> groundCasters_;
  ScreenImages groundImages_;
  std::vector<std::vector<std::uint32_t>> idsByTile_;
};

}  // namespace

std::unique_ptr<RasterBackend> makeBackend() { return std::make_unique<CpuBackend>(); }

}  // namespace coppice::detail::render::cpu
