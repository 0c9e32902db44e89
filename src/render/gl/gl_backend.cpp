#include "render/gl/gl_backend.h"

#include <optional>

#include "render/gl/context/headless_context.h"
#include "render/gl/pipeline.h"

namespace coppice::detail::render::gl {
namespace {

/// A pipeline, and the context that it lives in.
class GlBackend final : public Backend {
 public:
  explicit GlBackend(Context context) {
    if (context == Context::Current) {
      requireOpenGlLibrary();
    } else {
      headless_.emplace(context == Context::HeadlessSoftware);
    }
    const auto current = enter();
    capabilities_ = queryCapabilities();
    if (context == Context::HeadlessSoftware && !capabilities_.device.software) {
      throw Error("EGL offers no software driver: install Mesa's (libegl-mesa0, libgl1-mesa-dri)");
    }
  }

  ~GlBackend() override {
    try {
      const auto current = enter();
      pipeline_.reset();
    } catch (const Error&) {
      // Its objects go with the context. Deleting them now would hit another context's.
      [[maybe_unused]] const Pipeline* abandoned = pipeline_.release();
    }
  }

  const Device& device() const override { return capabilities_.device; }

  void draw(const Job& job) override {
    const auto current = enter();
    if (!pipeline_) pipeline_ = std::make_unique<Pipeline>(capabilities_);
    Job own = job;
    if (headless_) own.framebuffer.reset();
    try {
      pipeline_->run(own);
    } catch (const DeviceFailure&) {
      pipeline_.reset();
      throw;
    }
    if (own.framebuffer) glBindFramebuffer(GL_FRAMEBUFFER, *own.framebuffer);
  }

  void finish() override {
    const auto current = enter();
    glFinish();
  }

  std::size_t cachedObjects() const override { return pipeline_ ? pipeline_->cachedObjects() : 0; }

 private:
  std::optional<HeadlessContext::Current> enter() const {
    if (!headless_) return std::nullopt;
    return std::optional<HeadlessContext::Current>(std::in_place, *headless_);
  }

  std::optional<HeadlessContext> headless_;
  Capabilities capabilities_;
  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace

std::unique_ptr<Backend> makeBackend(Context context) {
  return std::make_unique<GlBackend>(context);
}

}  // namespace coppice::detail::render::gl
