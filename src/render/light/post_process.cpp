#include "render/light/post_process.h"

#include "coppice/scene/lens_projection.h"

#include "render/light/daylight.h"
#include "render/light/sky.h"

namespace coppice::detail::render {
namespace {

const Fog* activeFog(const Frame& frame, const RenderOptions& options) {
  const bool shows =
      options.shading == Shading::Lit && frame.fog != nullptr && frame.fog->visibilityRange() > 0;
  return shows ? frame.fog : nullptr;
}

bool showsDaylight(const Frame& frame, const RenderOptions& options) {
  if (frame.daylight == nullptr) return false;
  return options.environment.visible ||
         (frame.daylight->isBackdrop && options.shading == Shading::Lit && !options.background);
}

Mat3 worldFromViewport(const Frame& frame, const RenderOptions& options) {
  // Parallel rays would all meet one point of the sky.
  const bool perspective = frame.view.lens.projection == Projection::Perspective;
  const Mat4 clip = (perspective ? frame.view.lens : Lens()).clipFromCamera(options.size);
  const Mat3 cameraFromViewport(Vec3(1 / clip[0].x, 0, 0), Vec3(0, 1 / clip[1].y, 0),
                                Vec3(clip[2].x / clip[0].x, clip[2].y / clip[1].y, -1));
  return Mat3(frame.view.worldFromCamera) * cameraFromViewport;
}

Mat3 skyFromViewport(const Frame& frame, const RenderOptions& options) {
  return skyFromWorld(frame, options.environment) * worldFromViewport(frame, options);
}

}  // namespace

PostProcess postProcessOf(const Frame& frame, const RenderOptions& options) {
  if (options.shading != Shading::Lit) return {};
  PostProcess postProcess{options.toneMapping, options.exposure};
  if (const Fog* fog = activeFog(frame, options)) {
    postProcess.fog = {fog->color(), 1 / fog->visibilityRange()};
    postProcess.radialFog = frame.curvedView != nullptr && measuresDistance(frame.curvedView->lens);
  }
  if (frame.daylight != nullptr && frame.daylight->block.hazeDensity > 0) {
    postProcess.haze = &frame.daylight->block;
  }
  return postProcess;
}

Backdrop backdropOf(const Frame& frame, const RenderOptions& options) {
  std::optional<Rgba> color = options.background;
  if (const Fog* fog = activeFog(frame, options); fog != nullptr && !color) {
    color = Rgba(fog->color(), 1);
  }
  Backdrop backdrop{.type = color ? Backdrop::Type::Plain : Backdrop::Type::Gradient,
                    .color = glm::clamp(color.value_or(Rgba(0)), 0.0F, 1.0F)};
  if (showsDaylight(frame, options)) {
    backdrop.type = Backdrop::Type::Daylight;
    backdrop.daylight = &frame.daylight->block;
    backdrop.postProcess = {options.toneMapping, options.exposure * backdrop.daylight->intensity};
    backdrop.skyFromViewport = skyFromViewport(frame, options);
  } else if (options.environment.visible) {
    backdrop.type = Backdrop::Type::Panorama;
    backdrop.postProcess = {options.toneMapping,
                            options.exposure * options.environment.intensity.value_or(1)};
    backdrop.skyFromViewport = skyFromViewport(frame, options);
  } else if (frame.curvedView != nullptr && !color) {
    const Intrinsics& lens = *frame.curvedView->lens.intrinsics;
    backdrop.color = {2 * lens.fx / lens.size.width, 2 * lens.fy / lens.size.height, 0, 0};
    backdrop.skyFromViewport =
        glm::transpose(Mat3(frame.curvedView->worldFromCamera)) * worldFromViewport(frame, options);
  }
  return backdrop;
}

}  // namespace coppice::detail::render
