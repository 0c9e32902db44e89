#include "render/gl/pipeline.h"

#include <algorithm>
#include <cmath>

namespace coppice::detail::render::gl {

Pipeline::Pipeline(Capabilities capabilities, FrameBuilder& builder)
    : capabilities_(std::move(capabilities)),
      painter_(capabilities_, stats_),
      environment_(capabilities_, screen_, stats_),
      lighting_(painter_, builder, environment_),
      data_(painter_, builder),
      color_(capabilities_, painter_, screen_),
      presenter_(screen_, environment_) {}

Picture Pipeline::run(const Frame& frame, const RenderOptions& options,
                      const Destination& destination) {
  const StateScope state(capabilities_);
  stats_ = {.drawn = frame.stats.drawn, .culled = frame.stats.culled};
  painter_.beginFrame(frame);
  environment_.select(options.environment.image);

  const Viewpoint camera = viewpointOf(frame.view, options.size, options.pixelRatio);
  const std::vector<Batch> batches = batchesOf(frame.world);
  LightFeatures lights;
  if (options.outputs.color && options.shading == Shading::Lit) {
    lights = lighting_.prepare(frame, batches, camera, options);
  }

  Picture picture{.size = options.size, .view = frame.view};
  painter_.aim(camera, frame.world);
  data_.run(frame, batches, options.outputs, picture);
  if (options.outputs.color) {
    color_.drawWorld(frame, batches, lights, options);
    color_.drawHud(frame.hud, hudViewpoint(layoutSize(options), options.size, options.pixelRatio));
    if (destination.image) picture.color = presenter_.toImage(color_.target(), frame, options);
    if (destination.framebuffer) {
      presenter_.toFramebuffer(color_.target(), frame, options, *destination.framebuffer);
    }
  }
  throwIfFailed();
  picture.stats = stats_;
  return picture;
}

}  // namespace coppice::detail::render::gl
