#include "coppice/render/renderer.h"

#include <optional>

#include "render/check_options.h"
#include "render/gl/context/headless_context.h"
#include "render/gl/pipeline.h"
#include "scene/frame/furniture.h"
#include "scene/paging/page_watch.h"

namespace coppice {

namespace gl = detail::render::gl;

struct Renderer::State {
  explicit State(Context context) {
    if (context == Context::Current) {
      gl::requireOpenGlLibrary();
    } else {
      headless.emplace(context == Context::HeadlessSoftware);
    }
    const auto current = enter();
    capabilities = gl::queryCapabilities();
    if (context == Context::HeadlessSoftware && !capabilities.device.software) {
      throw Error("EGL offers no software driver: install Mesa's (libegl-mesa0, libgl1-mesa-dri)");
    }
  }

  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    try {
      const auto current = enter();
      pipeline.reset();
    } catch (const Error&) {
      // Its objects go with the context. Deleting them now would hit another context's.
      [[maybe_unused]] const gl::Pipeline* abandoned = pipeline.release();
    }
  }

  std::optional<gl::HeadlessContext::Current> enter() const {
    if (!headless) return std::nullopt;
    return std::optional<gl::HeadlessContext::Current>(std::in_place, *headless);
  }

  Picture run(Scene& scene, const RenderOptions& options,
              const gl::Pipeline::Destination& destination,
              const detail::Furniture& furniture = {}) {
    detail::render::checkOptions(options, capabilities.device);
    scene.runPosted();  // Before the default view is fitted to the scene.
    const View view = options.view ? *options.view : viewFraming(scene.root(), options.size);
    if (destination.image) builder.finishPages(scene, view);
    detail::Frame& frame =
        builder.build(scene, view, detail::render::layoutSize(options), options.culling);
    try {
      furnish(frame, scene, furniture, view, detail::render::layoutSize(options));
      return runOnDevice(frame, options, destination);
    } catch (...) {
      builder.forgetUploads();
      throw;
    }
  }

  void furnish(detail::Frame& frame, const Scene& scene, const detail::Furniture& furniture,
               const View& view, Size size) {
    detail::addHighlight(frame, scene, furniture.highlight);
    if (furniture.scene == nullptr) return;
    View unmasked = view;
    unmasked.layers = allLayers;
    detail::addFurniture(frame, furnitureBuilder.build(*furniture.scene, unmasked, size, false),
                         view);
  }

  Picture runOnDevice(const detail::Frame& frame, const RenderOptions& options,
                      const gl::Pipeline::Destination& destination) {
    const auto current = enter();
    if (!pipeline) pipeline = std::make_unique<gl::Pipeline>(capabilities, builder);
    try {
      return pipeline->run(frame, options, destination);
    } catch (const gl::DeviceFailure&) {
      pipeline.reset();
      throw;
    }
  }

  std::optional<gl::HeadlessContext> headless;
  gl::Capabilities capabilities;
  detail::FrameBuilder builder;
  detail::FrameBuilder furnitureBuilder;
  std::unique_ptr<gl::Pipeline> pipeline;
};

Renderer::Renderer(Context context) : state_(std::make_unique<State>(context)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

const Device& Renderer::device() const { return state_->capabilities.device; }

Picture Renderer::render(Scene& scene, const RenderOptions& options) {
  scene.runPosted();
  detail::finishBehaviours(scene);
  return state_->run(scene, options, {.image = true});
}

FrameStats Renderer::draw(Scene& scene, const RenderOptions& options, std::uint32_t framebuffer) {
  return draw(scene, options, framebuffer, {});
}

FrameStats Renderer::draw(Scene& scene, const RenderOptions& options, std::uint32_t framebuffer,
                          const detail::Furniture& furniture) {
  RenderOptions colorOnly = options;
  colorOnly.outputs = {};
  if (state_->headless) return state_->run(scene, colorOnly, {}, furniture).stats;
  const FrameStats stats =
      state_->run(scene, colorOnly, {.framebuffer = framebuffer}, furniture).stats;
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return stats;
}

void Renderer::finish() {
  const auto current = state_->enter();
  glFinish();
}

std::size_t Renderer::cachedObjects() const {
  return state_->pipeline ? state_->pipeline->cachedObjects() : 0;
}

Picture renderImage(Scene& scene, const RenderOptions& options) {
  return Renderer().render(scene, options);
}

}  // namespace coppice
