#include "render/gl/pass/presenter.h"

#include <fmt/core.h>

#include "render/gl/pass/read_back.h"

namespace coppice::detail::render::gl {

void Presenter::toFramebuffer(const Target& drawn, const Backdrop& backdrop, GLuint framebuffer) {
  if (framebuffer != 0 && glIsFramebuffer(framebuffer) == GL_FALSE) {
    throw UsageError(fmt::format("the current context has no framebuffer {}", framebuffer));
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  requireCompleteFramebuffer(drawn.size());
  glViewport(0, 0, drawn.size().width, drawn.size().height);
  run(drawn, backdrop, true);
}

void Presenter::toImage(const Target& drawn, const Backdrop& backdrop,
                        std::span<std::uint8_t> pixels) {
  image_.bind({.size = drawn.size(), .colors = {GL_RGBA8}});
  run(drawn, backdrop, false);
  readAttachment(0, drawn.size(), GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void Presenter::run(const Target& drawn, const Backdrop& backdrop, bool premultiply) {
  if (backdrop.type == Backdrop::Type::Panorama) environment_->bindPanorama(unit::input + 1);
  const Program& program =
      screen_->use("present.frag.glsl",
                   fmt::format("#define SAMPLES {}\n#define BACKDROP {}\n#define TONE_MAPPING {}\n"
                               "#define PREMULTIPLY {:d}\n",
                               drawn.samples(), static_cast<int>(backdrop.type),
                               static_cast<int>(backdrop.development.toneMapping), premultiply));
  program.set("cpBackground", backdrop.color);
  program.set("cpExposure", backdrop.development.exposure);
  program.set("cpSkyFromViewport", backdrop.skyFromViewport);
  program.set("cpPixelHeight", 2.0F / static_cast<float>(drawn.size().height));
  drawn.bindAsTexture(unit::input);
  setRasterState(DepthUse::None, Blending::None);
  screen_->run();
}

}  // namespace coppice::detail::render::gl
