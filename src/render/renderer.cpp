#include "coppice/render/renderer.h"

#include <algorithm>

#include <fmt/core.h>

#include "coppice/core/parallel.h"

#include "core/memory/array_pool.h"
#include "render/backends.h"
#include "render/check_options.h"
#include "render/lens/lens_pass.h"
#include "render/light/environment_cache.h"
#include "render/light/exposure.h"
#include "render/light/lighting.h"
#include "render/truth/ground_truth.h"
#include "scene/frame/viewer_overlay.h"
#include "scene/loop/scene_runtime.h"

namespace coppice {
namespace {

using namespace detail::render;

void accumulate(FrameStats& sum, const FrameStats& stats) {
  sum.drawn += stats.drawn;
  sum.culled += stats.culled;
  sum.drawCalls += stats.drawCalls;
  sum.triangles += stats.triangles;
  sum.bytesUploaded += stats.bytesUploaded;
}

}  // namespace

struct Renderer::State {
  State(Context context, std::string_view device) : backends(context, device) {}

  /// Brings the scene up to date, and starts the list of views with this one.
  void begin(Scene& scene, const View& view, const RenderOptions& options) {
    viewCount = 0;
    const detail::Frame& frame = builder.build(scene, view, layoutSize(options), options.culling);
    backends.beginFrame(frame);
    add(frame);
  }

  void add(const detail::Frame& frame) {
    if (viewCount == renderViews.size()) renderViews.emplace_back();
    RenderView& added = renderViews[viewCount++];
    added.frame = frame;
    added.pixels = {};
  }

  void addViewerOverlay(const Scene& scene, const detail::ViewerOverlay& overlay, const View& view,
                        Size size) {
    detail::Frame& frame = renderViews.front().frame;
    detail::addHighlight(frame, scene, overlay.highlight);
    if (overlay.scene == nullptr) return;
    View unmasked = view;
    unmasked.layers = allLayers;
    detail::addViewerOverlay(frame, overlayBuilder.build(*overlay.scene, unmasked, size, false),
                             view);
  }

  /// Gives the options to draw it with.
  RenderOptions beginWindowFrame(Scene& scene, RenderOptions options,
                                 const detail::ViewerOverlay& overlay) {
    options.outputs = {};
    checkOptions(options, backends.usualDevice());
    scene.runPosted();  // Before the default view is fitted to the scene.
    const View view = options.view ? *options.view : viewFraming(scene.root(), options.size);
    begin(scene, view, options);
    if (options.autoExposure) {
      heldExposure.apply(options, renderViews.front().frame, meterDraw());
    } else {
      heldExposure.release();
    }
    addViewerOverlay(scene, overlay, view, layoutSize(options));
    unshadowedLights = 0;
    lenses.clearWarnings();
    return options;
  }

  /// Runs what must come before a still picture, and gives its view.
  View settle(Scene& scene, const RenderOptions& options) {
    checkOptions(options, backends.usualDevice());
    scene.runPosted();
    detail::finishBehaviours(scene);
    scene.runPosted();  // Before the default view is fitted to the scene.
    return options.view ? *options.view : viewFraming(scene.root(), options.size);
  }

  DrawView meterDraw() {
    return [this](RenderView& view, const RenderOptions& options) {
      lightAndDraw({&view, 1}, options, {});
    };
  }

  /// The least that any of a few of the views needs, so that none of them burns out.
  float fitExposure(Scene& scene, std::span<const View> views, const RenderOptions& options) {
    const std::size_t count = std::min<std::size_t>(views.size(), 8);
    std::optional<float> least;
    for (std::size_t index = 0; index < count; ++index) {
      const View& view = views[index * views.size() / count];
      builder.finishPages(scene, view);
      begin(scene, view, options);
      const auto factor = meterExposure(renderViews.front().frame, options, meterDraw());
      if (factor) least = std::min(*factor, least.value_or(*factor));
    }
    return options.exposure * least.value_or(1);
  }

  void lightAndDraw(std::span<RenderView> views, const RenderOptions& options,
                    std::optional<std::uint32_t> framebuffer) {
    if (std::ranges::any_of(views, hasCurvedLens)) {
      if (framebuffer) {
        backends.show(lenses.drawColor(views[0], options), options, *framebuffer);
      } else {
        lenses.draw(views, options);
      }
      return;
    }
    const std::shared_ptr<const Panorama> panorama =
        environments.select(views, options.environment);
    std::optional<Ground> ground;
    if (views[0].effects.ground && options.outputs.color && options.shading == Shading::Lit) {
      ground = groundUnder(views[0].frame, options, builder);
    }
    lightViews(views, options, *panorama, builder,
               [&](std::span<RenderView* const> some, const ShadowPlan& shadows) {
                 backends.draw(
                     {options, some, shadows, panorama, framebuffer, ground ? &*ground : nullptr});
               });
  }

  std::vector<Warning> warnings() const {
    std::vector<Warning> all = lenses.warnings();
    if (unshadowedLights == 0) return all;
    all.push_back({.cause = fmt::format(
                       "{} no shadow: a picture has {} shadow maps, and a point light "
                       "takes up to 6",
                       unshadowedLights == 1 ? "1 light casts"
                                             : fmt::format("{} lights cast", unshadowedLights),
                       maxShadowMaps)});
    return all;
  }

  std::span<RenderView> drawViews(const RenderOptions& options,
                                  std::optional<std::uint32_t> framebuffer = {}) {
    const std::span<RenderView> taken = std::span(renderViews).first(viewCount);
    parallelFor(viewCount, 8, [&](std::size_t begin, std::size_t end) {
      for (RenderView& each : taken.subspan(begin, end - begin)) {
        each.camera = viewpointOf(each.frame.view, options.size, options.pixelRatio);
        each.batches = batchesOf(each.frame.world);
        sortForDrawing(each.batches);
        each.effects = options.effects.over(each.frame.effects);
        each.ids.clear();
        each.stats = {.drawn = each.frame.stats.drawn, .culled = each.frame.stats.culled};
      }
    });
    lightAndDraw(taken, options, framebuffer);
    exposure = options.exposure;
    for (const RenderView& each : taken) {
      unshadowedLights = std::max(unshadowedLights, each.unshadowedLights);
    }
    return taken;
  }

  /// How many of `views` can be drawn from the first one's state of the scene.
  std::size_t countAlike(std::span<const View> views, const RenderOptions& options) const {
    constexpr std::size_t maxViews = 256;
    constexpr std::size_t maxRows = std::size_t{1} << 22;  // Each view lists what it sees.
    const bool shadows = options.shadows && options.outputs.color;
    // Pages follow one camera, as do the levels of detail of casters and of ground truth.
    const bool looksAgain = shadows || GroundTruth::isWanted(options.outputs);
    if (builder.hasPages() || (looksAgain && builder.hasLevels())) return 1;
    const std::size_t most = std::clamp<std::size_t>(
        maxRows / (renderViews[0].frame.placements.size() + 1), 1, maxViews);
    std::size_t count = 1;
    while (count < std::min(views.size(), most) && views[count].layers == views[0].layers) ++count;
    return count;
  }

  /// Gives `pictures` arrays for the outputs that `given` has no place for.
  PixelBuffers buffersFor(Pictures& pictures, std::size_t pixels, const Outputs& outputs,
                          PixelBuffers given) {
    if (outputs.color && given.color.empty())
      given.color = colors.acquire(pictures.color, 4 * pixels);
    if (outputs.depth && given.depth.empty()) given.depth = depths.acquire(pictures.depth, pixels);
    if (outputs.normals && given.normals.empty()) {
      given.normals = normals.acquire(pictures.normals, 3 * pixels);
    }
    if (outputs.ids && given.ids.empty()) given.ids = ids.acquire(pictures.ids, pixels);
    return given;
  }

  Pictures render(Scene& scene, std::span<const View> views, RenderOptions options,
                  const PixelBuffers& given) {
    if (options.autoExposure) options.exposure = fitExposure(scene, views, options);
    unshadowedLights = 0;
    lenses.clearWarnings();
    Pictures pictures{.size = options.size, .exposure = options.exposure};
    const std::size_t pixels = views.size() * options.size.width * options.size.height;
    const PixelBuffers stack = buffersFor(pictures, pixels, options.outputs, given);
    while (pictures.views.size() < views.size()) {
      const std::size_t done = pictures.views.size();
      builder.finishPages(scene, views[done]);
      begin(scene, views[done], options);
      const std::size_t count = countAlike(views.subspan(done), options);
      for (std::size_t index = 0; index < count; ++index) {
        if (index > 0) add(builder.look(views[done + index], layoutSize(options), options.culling));
        renderViews[index].pixels = partOf(stack, done + index, views.size());
      }
      for (const RenderView& each : drawViews(options)) {
        pictures.views.push_back(each.frame.view);
        accumulate(pictures.stats, each.stats);
        builder.addPaths(each.frame, each.ids, pictures.paths);
      }
      if (GroundTruth::isWanted(options.outputs)) {
        truth.add(views.subspan(done, count), options, backends.rasterizer(), pictures);
      }
    }
    pictures.warnings = warnings();
    return pictures;
  }

  Backends backends;
  detail::FrameBuilder builder;
  detail::FrameBuilder overlayBuilder;
  LensPass lenses{builder, [this](std::span<RenderView> views, const RenderOptions& options) {
                    lightAndDraw(views, options, {});
                  }};
  GroundTruth truth{builder};
  EnvironmentCache environments;
  std::vector<RenderView> renderViews;  // Kept for their memory.
  std::size_t viewCount = 0;
  HeldExposure heldExposure;
  float exposure = 1;                // Of the last frame.
  std::size_t unshadowedLights = 0;  // The most in any view of the last call.
  detail::ArrayPool<std::uint8_t> colors;
  detail::ArrayPool<float> depths;
  detail::ArrayPool<float> normals;
  detail::ArrayPool<std::uint32_t> ids;
};

void validateDevice(std::string_view device) { chooseDevice(device, nullptr); }

int gpuCount() { return static_cast<int>(gl::countGpus()); }

Renderer::Renderer(Context context, std::string_view device)
    : state_(std::make_unique<State>(context, device)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

const Device& Renderer::device() const { return state_->backends.device(); }

Picture Renderer::render(Scene& scene, const RenderOptions& options) {
  const View view = state_->settle(scene, options);
  Pictures one = state_->render(scene, {&view, 1}, options, {});

  Picture picture{.size = one.size,
                  .ids = one.ids,
                  .paths = std::move(one.paths),
                  .view = one.views[0],
                  .stats = one.stats,
                  .exposure = one.exposure,
                  .warnings = std::move(one.warnings)};
  if (options.outputs.labels) picture.labels = std::move(one.labels[0]);
  if (options.outputs.motion) picture.motion = std::move(one.motion[0]);
  if (options.outputs.color) picture.color = {one.size, 4, one.color};
  if (options.outputs.depth) picture.depth = ImageData(one.size, 1, one.depth).as(ImageKind::Data);
  if (options.outputs.normals) {
    picture.normals = ImageData(one.size, 3, one.normals).as(ImageKind::Data);
  }
  return picture;
}

Pictures Renderer::renderMany(Scene& scene, std::span<const View> views,
                              const RenderOptions& options, const PixelBuffers& into) {
  checkOptions(options, state_->backends.usualDevice());
  checkViews(views, options, into);
  scene.runPosted();
  detail::finishBehaviours(scene);
  return state_->render(scene, views, options, into);
}

FrameStats Renderer::draw(Scene& scene, const RenderOptions& options, std::uint32_t framebuffer) {
  return draw(scene, options, framebuffer, {});
}

FrameStats Renderer::draw(Scene& scene, const RenderOptions& options, std::uint32_t framebuffer,
                          const detail::ViewerOverlay& overlay) {
  const RenderOptions colorOnly = state_->beginWindowFrame(scene, options, overlay);
  return state_->drawViews(colorOnly, framebuffer).front().stats;
}

Picture Renderer::drawToMemory(Scene& scene, const RenderOptions& options,
                               const detail::ViewerOverlay& overlay) {
  const RenderOptions colorOnly = state_->beginWindowFrame(scene, options, overlay);
  Pictures one;
  const std::size_t pixels = static_cast<std::size_t>(options.size.width) * options.size.height;
  state_->renderViews.front().pixels = state_->buffersFor(one, pixels, colorOnly.outputs, {});
  const FrameStats stats = state_->drawViews(colorOnly).front().stats;
  return {.size = options.size,
          .color = {options.size, 4, one.color},
          .stats = stats,
          .exposure = exposure(),
          .warnings = warnings()};
}

float Renderer::fitExposure(Scene& scene, const RenderOptions& options) {
  const View view = state_->settle(scene, options);
  return state_->fitExposure(scene, {&view, 1}, options);
}

float Renderer::exposure() const { return state_->exposure; }

std::vector<Warning> Renderer::warnings() const { return state_->warnings(); }

void Renderer::finish() { state_->backends.finish(); }

std::size_t Renderer::cachedObjects() const { return state_->backends.cachedObjects(); }

Picture renderImage(Scene& scene, const RenderOptions& options) {
  return Renderer().render(scene, options);
}

}  // namespace coppice
