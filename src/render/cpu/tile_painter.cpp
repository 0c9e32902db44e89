#include "render/cpu/tile_painter.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <ranges>

#include "render/cpu/layers.h"
#include "render/cpu/shading/resolve.h"
#include "render/cpu/visibility.h"

namespace coppice::detail::render::cpu {
namespace {

using Instances = std::span<const std::uint32_t>;

/// What a thread keeps from tile to tile, so that it stays in that core's cache.
struct Workspace {
  TileColors colors;
  TileData data;
  Plane<std::int32_t> encoded;
  ShadeQueues queues;
  LayerBlender blender;
  std::vector<const LightRecord*> lights;
};

/// Works from front to back: the HUD, the overlays, the world, the backdrop.
class TilePainter {
 public:
  TilePainter(const BinnedView& binned, int number, Workspace& workspace,
              std::vector<std::uint32_t>& ids)
      : binned_(binned),
        view_(*binned.view),
        number_(number),
        area_(binned.world.areaOf(number)),
        work_(workspace),
        ids_(ids),
        samples_(binned.samples),
        wantsData_(!view_.pixels.depth.empty() || !view_.pixels.ids.empty() ||
                   !view_.pixels.normals.empty()) {}

  void paint() {
    if (view_.used != nullptr &&
        !view_.used->meets({area_.left, area_.top}, {area_.right - 1, area_.bottom - 1})) {
      return;
    }
    clear(view_.pixels.normals, 3);
    if (!samples_.empty() && !binned_.hud.draws.empty()) paintHud();
    const Bins& bins = binned_.world;
    const Instances all = bins.instancesIn(number_);
    if (bins.draws.empty() || !bins.draws.back().draw->style.overlay) {
      paintDepthLayer(all, false);
    } else {
      for (const bool overlay : {true, false}) {
        paintDepthLayer(filterInstances(bins, all,
                                        [&](const RasterDraw& draw) {
                                          return draw.draw->style.overlay == overlay;
                                        }),
                        overlay);
      }
    }
    writeOut();
  }

  void paintScene(std::span<const SamplePoint> samples, MipChain& scene) {
    samples_ = samples;
    wantsData_ = false;
    linear_ = true;
    paintSurfaces(filterInstances(binned_.world, binned_.world.instancesIn(number_),
                                  [](const RasterDraw& draw) {
                                    return isIn(Buffer::Scene, *draw.draw, *draw.material);
                                  }),
                  false);
    storeScene(hasColors_ ? &work_.colors : nullptr, binned_.backdrop, binned_.panorama,
               binned_.screen, area_, scene);
  }

 private:
  template <class Sample>
  Sample* cornerIn(std::span<Sample> picture, int channels) const {
    return &picture[(static_cast<std::size_t>(area_.top) * width() + area_.left) * channels];
  }

  int width() const { return view_.camera.size.width; }

  template <class Sample>
  void clear(std::span<Sample> picture, std::size_t channels) const {
    for (int y = 0; y < area_.height() && !picture.empty(); ++y) {
      std::fill_n(cornerIn(picture, channels) + y * channels * width(), area_.width() * channels,
                  Sample{0});
    }
  }

  void writeOut() {
    const PixelBuffers& pixels = view_.pixels;
    if (!pixels.color.empty()) {
      encodeColors(hasColors_ ? &work_.colors : nullptr, binned_.backdrop, binned_.panorama,
                   binned_.screen, area_, view_.camera.size, work_.encoded);
      copyRows(&work_.encoded, area_, cornerIn(pixels.color, 4), width());
    }
    if (!hasData_) {
      clear(pixels.depth, 1);
      clear(pixels.ids, 1);
      return;
    }
    if (!pixels.depth.empty())
      copyRows(&work_.data.depths, area_, cornerIn(pixels.depth, 1), width());
    if (!pixels.ids.empty()) copyRows(&work_.data.ids, area_, cornerIn(pixels.ids, 1), width());
  }

  TileColors& colors() {
    TileColors& own = work_.colors;
    if (!std::exchange(hasColors_, true)) {
      own.samples = static_cast<int>(samples_.size());
      own.hasTransmittance = false;
      std::memset(own.sums.data(), 0, rowPart((area_.height() + 3) & ~3) * sizeof(Vec4f));
    }
    return own;
  }

  TileColors& colorsWithTransmittance() {
    TileColors& own = colors();
    if (!std::exchange(own.hasTransmittance, true)) {
      for (int sample = 0; sample < own.samples; ++sample) own.transmittance[sample].fill(1);
    }
    return own;
  }

  void paintHud() {
    const Instances instances = binned_.hud.instancesIn(number_);
    if (instances.empty()) return;
    Tile& tile = threadLocalTile(binned_.hud, number_);
    clearPlanes(tile, samples_.size(), false);
    work_.blender.blend(tile, {.tile = &tile, .lighting = &view_.lighting},
                        {.samples = samples_, .scissor = fullScissor(tile), .twoSided = true},
                        instances, LayerBlender::Order::AsDrawn, colorsWithTransmittance());
  }

  /// The world or its overlays, each of which has a depth test of its own.
  void paintDepthLayer(Instances instances, bool overlay) {
    for (const Outline& outline : std::views::reverse(binned_.outlines)) {
      if (outline.overlay != overlay) continue;
      for (const Outline::BandPixel& band : outline.pixelsIn(number_)) {
        TileColors::Pixel(colorsWithTransmittance(), band.pixel)
            .addBehind(Vec4f(outline.color, 1) * band.alpha, ~0U);
      }
    }
    paintSurfaces(instances, overlay);
  }

  void paintSurfaces(Instances instances, bool overlay) {
    if (instances.empty()) return;
    Tile& tile = threadLocalTile(binned_.world, number_);
    const int dataPlane = findVisible(tile, instances);
    const ShadeContext context = contextOf(tile, overlay);
    if (!samples_.empty()) {
      const std::vector<std::uint32_t> blended = filterInstances(
          *tile.bins, instances, [](const RasterDraw& draw) { return draw.material->blended(); });
      if (!blended.empty()) {
        // A decal or a text that lies on an opaque surface wins.
        work_.blender.blend(
            tile, context, {.samples = samples_, .scissor = fullScissor(tile), .slopeBias = 0.25F},
            blended,
            binned_.options->transparentLayers > 0 && !linear_ ? LayerBlender::Order::ByDepth
                                                               : LayerBlender::Order::AsDrawn,
            colorsWithTransmittance());
      }
      shadeOpaque(context, work_.queues, colors(), overlay);
    }
    if (!wantsData_) return;
    resolveData(tile, dataPlane, !std::exchange(hasData_, true), work_.data, ids_);
    if (!binned_.primitives.empty()) storePrimitives(tile, dataPlane);
    if (view_.pixels.normals.empty()) return;
    shadeNormals(context, work_.queues, dataPlane, view_.pixels.normals.data());
  }

  void storePrimitives(const Tile& tile, int plane) const {
    std::int32_t last = 0;
    std::uint32_t primitive = 0;
    for (int y = 0; y < area_.height(); ++y) {
      std::uint32_t* row = cornerIn(binned_.primitives, 1) + std::ptrdiff_t{y} * width();
      for (int x = 0; x < area_.width(); ++x) {
        const std::int32_t id = tile.ids[plane][rowPart(y) + columnPart(x)];
        if (id == 0) continue;
        if (id != std::exchange(last, id)) primitive = tile.primitiveOf(id);
        row[x] = primitive;
      }
    }
  }

  /// Fills the colour's planes with what is opaque, and one more with whatever counts as a surface
  /// at the pixels' centres. Returns that one's number.
  int findVisible(Tile& tile, Instances instances) const {
    std::vector<std::uint32_t> both;
    std::vector<std::uint32_t> onlyColor;
    std::vector<std::uint32_t> onlyData;
    both.reserve(instances.size());
    for (const std::uint32_t instance : instances) {
      const RasterDraw& draw = tile.bins->drawOf(instance);
      const bool inColor = !samples_.empty() && !draw.material->blended();
      const bool inData = wantsData_ && !draw.draw->style.bounding;
      if (inColor && inData) both.push_back(instance);
      if (inColor != inData) (inColor ? onlyColor : onlyData).push_back(instance);
    }

    // A lone sample is at the centre already, and needs a copy only where the two differ.
    std::vector<SamplePoint> points(samples_.begin(), samples_.end());
    if (wantsData_ && samples_.size() != 1) points.push_back(pixelCenter);
    clearToFarClip(tile, points.size(), true);
    const Rect whole = fullScissor(tile);
    drawAlphaTested(tile, {.samples = points, .scissor = whole}, both, clearAlpha);
    int dataPlane = static_cast<int>(points.size()) - 1;
    if (wantsData_ && samples_.size() == 1 && both.size() < instances.size()) {
      dataPlane = 1;
      tile.z[1] = tile.z[0];
      tile.ids[1] = tile.ids[0];
    }
    drawAlphaTested(tile, {.samples = samples_, .scissor = whole}, onlyColor, clearAlpha);
    drawAlphaTested(tile, {.samples = {&pixelCenter, 1}, .firstPlane = dataPlane, .scissor = whole},
                    onlyData, clearAlpha);
    return dataPlane;
  }

  ShadeContext contextOf(const Tile& tile, bool overlay) {
    ShadeContext context{
        .tile = &tile,
        .shading = binned_.options->shading,
        .postProcess = postProcessOf(view_.frame, *binned_.options),
        .lighting = &view_.lighting,
        .lights = lightsOfTile(view_.lights, tile.bins->screen, area_, work_.lights),
        .lightFeatures = view_.lightFeatures,
        .shadows = binned_.shadows,
        .reflections = binned_.reflections,
        .screen = binned_.screen};
    if (linear_) context.postProcess.toneMapping = linearLight;
    if (overlay) {
      context.screen.occlusion = nullptr;
      context.postProcess.fog = Vec4f(0);
      context.postProcess.haze = nullptr;
      context.lightFeatures.shadows = false;
    }
    return context;
  }

  const BinnedView& binned_;
  const RenderView& view_;
  int number_;
  Rect area_;
  Workspace& work_;
  std::vector<std::uint32_t>& ids_;
  std::span<const SamplePoint> samples_;
  bool wantsData_;
  bool linear_ = false;  // It draws `Buffer::Scene`, and not the picture.
  bool hasColors_ = false;
  bool hasData_ = false;
};

Workspace& threadLocalWorkspace() {
  thread_local const auto workspace = std::make_unique_for_overwrite<Workspace>();
  return *workspace;
}

}  // namespace

void paintTile(const BinnedView& binned, int tile, std::vector<std::uint32_t>& ids) {
  TilePainter(binned, tile, threadLocalWorkspace(), ids).paint();
}

void paintSceneTile(const BinnedView& binned, int tile, std::span<const SamplePoint> samples,
                    MipChain& scene) {
  std::vector<std::uint32_t> noIds;
  TilePainter(binned, tile, threadLocalWorkspace(), noIds).paintScene(samples, scene);
}

void paintShadowTile(const Bins& casters, int number, ShadowImages& images, const ShadowMap& map) {
  Tile& tile = threadLocalTile(casters, number);
  clearPlanes(tile, 1, false);
  drawAlphaTested(tile,
                  {.output = RasterPass::Output::Depth,
                   .samples = {&pixelCenter, 1},
                   .scissor = fullScissor(tile),
                   .twoSided = true,
                   .slopeBias = -1},
                  casters.instancesIn(number), castingAlpha);
  convertToClipDepth(tile);
  const int top = images.size - map.corner.y - map.viewpoint.size.height + tile.area.top;
  copyRows(tile.z.data(), tile.area, images.row(map.layer, top) + map.corner.x + tile.area.left,
           images.stride());
}

}  // namespace coppice::detail::render::cpu
