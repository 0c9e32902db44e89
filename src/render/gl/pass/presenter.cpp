#include "render/gl/pass/presenter.h"

#include <fmt/core.h>

#include "render/gl/pass/color_pass.h"
#include "render/gl/pass/read_back.h"

namespace coppice::detail::render::gl {
namespace {

/// The numbers are those of `present.frag.glsl`.
enum class Backdrop { Plain, Gradient, Panorama };

/// From `(x, y, 1)` in the viewport's −1 to 1 to the direction in which the sky is seen there.
Mat3 skyFromViewport(const Frame& frame, const RenderOptions& options) {
  // Parallel rays would all meet one point of the sky.
  const bool perspective = frame.view.lens.projection == Projection::Perspective;
  const Mat4 clip = (perspective ? frame.view.lens : Lens()).clipFromCamera(options.size);
  const Mat3 cameraFromViewport(Vec3(1 / clip[0].x, 0, 0), Vec3(0, 1 / clip[1].y, 0),
                                Vec3(clip[2].x / clip[0].x, clip[2].y / clip[1].y, -1));
  return skyFromWorld(frame.up, options.environment.rotation) * Mat3(frame.view.worldFromCamera) *
         cameraFromViewport;
}

}  // namespace

void Presenter::toFramebuffer(const Target& drawn, const Frame& frame, const RenderOptions& options,
                              GLuint framebuffer) {
  if (framebuffer != 0 && glIsFramebuffer(framebuffer) == GL_FALSE) {
    throw UsageError(fmt::format("the current context has no framebuffer {}", framebuffer));
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  requireCompleteFramebuffer(options.size);
  glViewport(0, 0, options.size.width, options.size.height);
  run(drawn, frame, options, true);
}

ImageData Presenter::toImage(const Target& drawn, const Frame& frame,
                             const RenderOptions& options) {
  const Size size = options.size;
  image_.bind({.size = size, .colors = {GL_RGBA8}});
  run(drawn, frame, options, false);
  return {size, 4, readAttachment<std::uint8_t>(0, size, {GL_RGBA, GL_UNSIGNED_BYTE, 4})};
}

void Presenter::run(const Target& drawn, const Frame& frame, const RenderOptions& options,
                    bool premultiply) {
  std::optional<Rgba> color = options.background;
  if (const Fog* fog = activeFog(frame, options); fog != nullptr && !color) {
    color = Rgba(fog->color(), 1);
  }
  Backdrop backdrop = color ? Backdrop::Plain : Backdrop::Gradient;
  if (options.environment.visible) {
    backdrop = Backdrop::Panorama;
    environment_->bindPanorama(unit::input + 1);
  }

  const Program& program = screen_->use(
      "present.frag.glsl",
      fmt::format("#define SAMPLES {}\n#define BACKDROP {}\n#define TONE_MAPPING {}\n"
                  "#define PREMULTIPLY {:d}\n",
                  drawn.samples(), static_cast<int>(backdrop),
                  backdrop == Backdrop::Panorama ? static_cast<int>(options.toneMapping) : 0,
                  premultiply));
  program.set("cpColor", glm::clamp(color.value_or(Rgba(0)), 0.0F, 1.0F));
  program.set("cpExposure", options.exposure * options.environment.intensity.value_or(1));
  program.set("cpSkyFromViewport", glm::mat3(skyFromViewport(frame, options)));
  drawn.bindAsTexture(unit::input);
  setRasterState(DepthUse::None, Blending::None);
  screen_->run();
}

}  // namespace coppice::detail::render::gl
