// Colour and data are drawn apart. Ids cannot be filtered, so they need about three times as many
// samples as colour does, and shading those would cost more than a second pass over the geometry.

#include "render/lens/lens_pass.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "coppice/core/parallel.h"

#include "core/memory/prefetch.h"
#include "render/lens/resample.h"
#include "scene/frame/scene_extent.h"

namespace coppice::detail::render {
namespace {

constexpr std::size_t nearestGrain = 16384;

std::size_t areaOf(Size size) { return static_cast<std::size_t>(size.width) * size.height; }

template <class Sample>
std::span<Sample> roomIn(RawVector<Sample>& buffer, bool wanted, std::size_t count) {
  if (!wanted) return {};
  if (buffer.size() < count) buffer = RawVector<Sample>(count);
  return std::span(buffer).first(count);
}

bool hasScreenEffects(const RenderView& view, const RenderOptions& options) {
  const EffectsData& effects = view.effects;
  return options.shading == Shading::Lit &&
         (effects.ambientOcclusion || effects.reflections || effects.bloom > 0);
}

/// Whether `FrameBuilder::cull` would list the draw as it is.
bool isPlainShape(const Draw& draw) {
  return draw.kind == Kind::Shape && !draw.style.outline && !draw.style.bounding &&
         !draw.style.viewerOverlay;
}

void addWork(RenderView& whole, const RenderView& part) {
  whole.stats.drawCalls += part.stats.drawCalls;
  whole.stats.triangles += part.stats.triangles;
  whole.stats.bytesUploaded += part.stats.bytesUploaded;
  whole.unshadowedLights = std::max(whole.unshadowedLights, part.unshadowedLights);
}

void takeNearestIds(std::span<const std::int32_t> nearest, const std::uint32_t* sources,
                    RenderView& view) {
  std::vector<std::vector<std::uint32_t>> found(nearest.size() / nearestGrain + 1);
  parallelFor(nearest.size(), nearestGrain, [=, &found, &view](std::size_t begin, std::size_t end) {
    std::uint32_t* const ids = view.pixels.ids.data();
    std::array<std::uint32_t, 256> listed{};
    for (std::size_t pixel = begin; pixel < end; ++pixel) {
      if (pixel + prefetchDistance < end) {
        prefetch(sources + std::max(nearest[pixel + prefetchDistance], 0));
      }
      const std::uint32_t id = nearest[pixel] < 0 ? 0 : sources[nearest[pixel]];
      ids[pixel] = id;
      if (listed[id % 256] == id || id == 0) continue;
      listed[id % 256] = id;
      found[begin / nearestGrain].push_back(id);
    }
  });
  for (const auto& some : found) view.ids.insert(view.ids.end(), some.begin(), some.end());
}

/// Both are sRGB with straight alpha.
void layOver(const std::uint8_t* front, std::uint8_t* back) {
  const float cover = static_cast<float>(front[3]) / 255;
  const float behind = static_cast<float>(back[3]) / 255 * (1 - cover);
  const auto light = [](std::uint8_t byte) {
    return linearFromSrgb(static_cast<float>(byte) / 255);
  };
  for (int channel = 0; channel < 3; ++channel) {
    const float sum = light(front[channel]) * cover + light(back[channel]) * behind;
    back[channel] = std::lround(255 * srgbFromLinear(sum / (cover + behind)));
  }
  back[3] = std::lround(255 * (cover + behind));
}

}  // namespace

Viewpoint viewpointOfSource(const View& source, const Frame& whole, Size size, double pixelRatio) {
  Viewpoint camera = viewpointOf(source, size, pixelRatio);
  const Lens& lens = whole.view.lens;
  const Box& bounds = whole.sceneBounds;
  if (!measuresDistance(lens) || bounds.empty()) return camera;
  const auto [nearest, farthest] = distancesTo(bounds, camera.eye());
  // A fitted range is not meant to hide anything.
  if (!whole.view.fitClipRange && nearest < lens.nearClip) camera.nearDistance = lens.nearClip;
  if (farthest > lens.farClip) camera.farDistance = lens.farClip;
  return camera;
}

void LensPass::draw(std::span<RenderView> views, const RenderOptions& options) {
  // Views that are drawn together share their shadow maps, but each needs room for its sources.
  const std::size_t most = std::max<std::size_t>((1 << 20) / areaOf(options.size), 1);
  mayCull_ = options.culling && (views.size() == 1 || !builder_.hasLevels());
  while (!views.empty()) {
    const Lens& lens = views[0].frame.view.lens;
    const auto joins = [&](const RenderView& view, std::size_t index) {
      if (!isCurved(lens)) return !hasCurvedLens(view);
      return index < most && view.frame.view.lens.intrinsics == lens.intrinsics;
    };
    std::size_t count = 1;
    while (count < views.size() && joins(views[count], count)) ++count;
    const std::span<RenderView> alike = views.first(count);
    views = views.subspan(count);
    if (!isCurved(lens)) {
      draw_(alike, options);
      continue;
    }
    const std::shared_ptr<const LensMap> map = LensMap::of(lens, options.size);
    warnOfEmptyCorners(lens, *map);
    for (RenderView& view : alike) view.unshadowedLights = 0;
    if (options.outputs.color) drawColors(alike, *map, options);
    drawData(alike, *map, options);
  }
}

std::span<const std::uint8_t> LensPass::drawColor(RenderView& view, const RenderOptions& options) {
  view.pixels = {.color = roomIn(shown_, true, 4 * areaOf(options.size))};
  draw({&view, 1}, options);
  return view.pixels.color;
}

void LensPass::drawColors(std::span<RenderView> views, const LensMap& map,
                          const RenderOptions& options) {
  const bool forEffects = hasScreenEffects(views[0], options);
  std::vector<View> sources;
  for (const RenderView& view : views) {
    std::ranges::copy(map.colorViews(view.frame.view, forEffects), std::back_inserter(sources));
  }
  RenderOptions own = options;
  own.size = map.colorSize(forEffects);
  own.outputs = {};
  const PixelBuffers drawn = drawSources(views, sources, map.colorUse(forEffects), own);
  const float alpha = options.background ? std::min(options.background->a, 1.0F) : 1;
  parallelFor(views.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    map.resampleColor(partOf(drawn.color, index, views.size()), forEffects,
                      std::lround(255 * alpha), views[index].pixels.color);
  });
  for (RenderView& view : views) drawHud(view, options);
}

void LensPass::drawData(std::span<RenderView> views, const LensMap& map,
                        const RenderOptions& options) {
  const PixelBuffers& wanted = views[0].pixels;
  if (wanted.depth.empty() && wanted.normals.empty() && wanted.ids.empty()) return;
  std::vector<View> sources;
  for (const RenderView& view : views) {
    std::ranges::copy(map.dataViews(view.frame.view), std::back_inserter(sources));
  }
  RenderOptions own = options;
  own.size = map.dataSize();
  own.pixelRatio *= LensMap::dataDensity;
  own.outputs = {.color = false,
                 .depth = !wanted.depth.empty(),
                 .normals = !wanted.normals.empty(),
                 .ids = !wanted.ids.empty()};
  const PixelBuffers drawn = drawSources(views, sources, map.dataUse(), own);
  const std::span<const std::int32_t> nearest = map.nearestSamples();
  parallelFor(views.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    RenderView& view = views[index];
    const auto part = [&](auto stack) { return partOf(stack, index, views.size()); };
    if (own.outputs.depth) map.resampleDepth(part(drawn.depth), view.pixels.depth);
    if (own.outputs.ids) takeNearestIds(nearest, part(drawn.ids).data(), view);
    if (own.outputs.normals) takeNearest<3>(map, part(drawn.normals).data(), view.pixels.normals);
  });
}

PixelBuffers LensPass::drawSources(std::span<RenderView> views, std::span<const View> sources,
                                   std::span<const UsedPixels> use, const RenderOptions& options) {
  const std::size_t count = sources.size();
  const std::size_t each = use.size();
  const std::size_t samples = count * areaOf(options.size);
  const PixelBuffers stack{roomIn(colors_, options.outputs.color, 4 * samples),
                           roomIn(depths_, options.outputs.depth, samples),
                           roomIn(normals_, options.outputs.normals, 3 * samples),
                           roomIn(ids_, options.outputs.ids, samples)};
  if (sources_.size() < count) sources_.resize(count);
  for (std::size_t index = 0; index < count; ++index) {
    const RenderView& whole = views[index / each];
    const bool culls =
        mayCull_ && each > 1 && std::ranges::all_of(whole.frame.world.draws, isPlainShape);
    setUpSource(sources_[index], whole, sources[index], options, culls);
    sources_[index].used = &use[index % each];
    sources_[index].pixels = partOf(stack, index, count);
  }
  draw_(std::span(sources_).first(count), options);
  for (std::size_t index = 0; index < count; ++index) addWork(views[index / each], sources_[index]);
  return stack;
}

void LensPass::setUpSource(RenderView& source, const RenderView& whole, const View& view,
                           const RenderOptions& options, bool culls) {
  Frame& frame = source.frame;
  frame = whole.frame;
  frame.view = view;
  frame.curvedView = &whole.frame.view;
  frame.hud = {};
  if (culls) {
    builder_.cull(view.worldFromCamera, view.lens.clipFromCamera(options.size), frame.world);
    source.batches = batchesOf(frame.world);
    sortForDrawing(source.batches);
  } else {
    source.batches = whole.batches;
    for (Batch& batch : source.batches) {
      batch.draw = &frame.world.draws[batch.draw - whole.frame.world.draws.data()];
    }
  }
  source.camera = viewpointOfSource(view, whole.frame, options.size, options.pixelRatio);
  source.effects = whole.effects;
  source.ids.clear();
  source.stats = {};
}

void LensPass::drawHud(RenderView& view, RenderOptions options) {
  if (view.frame.hud.draws.empty()) return;
  options.outputs = {};
  options.background = Rgba(0);
  options.environment.visible = false;
  RenderView& hud = sources_[0];
  hud.frame = view.frame;
  hud.frame.view.lens = {};
  hud.frame.world = {};
  hud.camera = viewpointOf(hud.frame.view, options.size, options.pixelRatio);
  hud.batches.clear();
  hud.effects = {};
  hud.stats = {};
  hud.used = nullptr;
  hud.pixels = {.color = roomIn(colors_, true, 4 * areaOf(options.size))};
  draw_({&hud, 1}, options);
  addWork(view, hud);
  parallelFor(areaOf(options.size), nearestGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t first = 4 * begin; first < 4 * end; first += 4) {
      if (colors_[first + 3] > 0) layOver(&colors_[first], &view.pixels.color[first]);
    }
  });
}

// A fisheye's image circle is expected, but a pinhole's is a flaw of its calibration.
void LensPass::warnOfEmptyCorners(const Lens& lens, const LensMap& map) {
  if (measuresDistance(lens) || map.emptyPixels() == 0 || !warnings_.empty()) return;
  warnings_.push_back(
      {.cause = fmt::format("the lens cannot be inverted in the picture's corners, which are left "
                            "empty: its distortion folds back {:.1f} degrees from the axis",
                            LensProjection(lens, lens.intrinsics->size).widestAngle() * 180 / pi)});
}

}  // namespace coppice::detail::render
