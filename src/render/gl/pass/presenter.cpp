#include "render/gl/pass/presenter.h"

#include <fmt/core.h>

namespace coppice::detail::render::gl {

void Presenter::toFramebuffer(const ColorPass& drawn, const Backdrop& backdrop,
                              GLuint framebuffer) {
  bindHostFramebuffer(framebuffer, drawn.radiance().size());
  run(drawn, backdrop, true);
}

void Presenter::toImage(const ColorPass& drawn, const Backdrop& backdrop,
                        std::span<std::uint8_t> pixels) {
  const Size size = drawn.radiance().size();
  image_.bind({.size = size, .colors = {GL_RGBA8}});
  run(drawn, backdrop, false);
  readBack_->read(0, size, GL_RGBA, GL_UNSIGNED_BYTE, std::as_writable_bytes(pixels));
}

void Presenter::run(const ColorPass& drawn, const Backdrop& backdrop, bool premultiply) {
  if (backdrop.type == Backdrop::Type::Panorama) environment_->bindPanorama(unit::input + 1);
  const Target& radiance = drawn.radiance();
  const Program& program = screen_->use(
      "present.frag.glsl",
      fmt::format("#define SAMPLES {}\n#define TONE_MAPPING {}\n"
                  "#define BACKDROP {}\n#define BACKDROP_TONE_MAPPING {}\n"
                  "#define PREMULTIPLY {:d}\n",
                  radiance.samples(), static_cast<int>(drawn.postProcess().toneMapping),
                  static_cast<int>(backdrop.type),
                  static_cast<int>(backdrop.postProcess.toneMapping), premultiply));
  program.set("cpFog", drawn.postProcess().fog);
  program.set("cpBackground", backdrop.color);
  program.set("cpBackdropExposure", backdrop.postProcess.exposure);
  program.set("cpSkyFromViewport", backdrop.skyFromViewport);
  if (backdrop.daylight != nullptr) program.set("cpDaylightWords", backdrop.daylight->words());
  program.set("cpPixelHeight", 2.0F / static_cast<float>(radiance.size().height));
  radiance.bindAsTexture(unit::input);
  const Target* display = drawn.display();
  program.set("cpHasDisplay", display != nullptr ? 1 : 0);
  (display != nullptr ? *display : radiance).bindAsTexture(unit::input + 2);
  setRasterState(DepthUse::None, Blending::None);
  screen_->run();
}

}  // namespace coppice::detail::render::gl
