#include "render/gl/pass/presenter.h"

#include <fmt/core.h>

namespace coppice::detail::render::gl {

void Presenter::toFramebuffer(const ColorPass& drawn, const Backdrop& backdrop,
                              const ScreenPlan& plan, GLuint framebuffer) {
  bindHostFramebuffer(framebuffer, drawn.radiance().size());
  run(sourceOf(drawn), backdrop, plan, true);
}

void Presenter::toImage(const ColorPass& drawn, const Backdrop& backdrop, const ScreenPlan& plan,
                        std::span<std::uint8_t> pixels) {
  const Size size = drawn.radiance().size();
  image_.bind({.size = size, .colors = {GL_RGBA8}});
  run(sourceOf(drawn), backdrop, plan, false);
  readBack_->read(0, size, GL_RGBA, GL_UNSIGNED_BYTE, std::as_writable_bytes(pixels));
}

void Presenter::toScene(const Target& samples, Backdrop backdrop, ScreenPlan plan) {
  backdrop.postProcess.toneMapping = linearLight;
  plan.bloom = false;
  run({&samples, nullptr, {.toneMapping = linearLight}}, backdrop, plan, true);
}

void Presenter::run(const Source& drawn, const Backdrop& backdrop, const ScreenPlan& plan,
                    bool premultiply) {
  if (backdrop.type == Backdrop::Type::Panorama) environment_->bindPanorama(unit::input + 1);
  const Target& radiance = *drawn.radiance;
  const Program& program = screen_->use(
      "present.frag.glsl",
      fmt::format("#define SAMPLES {}\n#define TONE_MAPPING {}\n"
                  "#define BACKDROP {}\n#define BACKDROP_TONE_MAPPING {}\n"
                  "#define PREMULTIPLY {:d}\n#define HAS_GROUND {:d}\n#define HAS_BLOOM {:d}\n",
                  radiance.samples(), static_cast<int>(drawn.postProcess.toneMapping),
                  static_cast<int>(backdrop.type),
                  static_cast<int>(backdrop.postProcess.toneMapping), premultiply, plan.ground,
                  plan.bloom));
  program.set("cpFog", drawn.postProcess.fog);
  program.set("cpBackground", backdrop.color);
  program.set("cpBackdropExposure", backdrop.postProcess.exposure);
  program.set("cpSkyFromViewport", backdrop.skyFromViewport);
  program.set("cpPixelHeight", 2.0F / static_cast<float>(radiance.size().height));
  radiance.bindAsTexture(unit::input);
  const Target* display = drawn.display;
  program.set("cpHasDisplay", display != nullptr ? 1 : 0);
  (display != nullptr ? *display : radiance).bindAsTexture(unit::input + 2);
  setRasterState(DepthUse::None, Blending::None);
  screen_->run();
}

}  // namespace coppice::detail::render::gl
