#include "render/gl/pipeline.h"

namespace coppice::detail::render::gl {

Pipeline::Pipeline(Capabilities capabilities)
    : capabilities_(std::move(capabilities)),
      painter_(capabilities_, stats_),
      environment_(capabilities_, stats_),
      shadowMaps_(painter_),
      data_(painter_, readBack_),
      color_(capabilities_, painter_, screen_),
      presenter_(screen_, environment_, readBack_) {}

void Pipeline::run(const Job& job) {
  const StateScope state(capabilities_);
  environment_.select(job.panorama);
  painter_.freeOrphans();
  readBack_.begin(job.shots.front()->pixels, job.shots.size());
  for (Shot* shot : job.shots) {
    const bool first = shot == job.shots.front();
    if (!first) shot->frame.changed.clear();
    stats_ = shot->stats;
    painter_.place(shot->frame);
    if (first) shadowMaps_.draw(job.shadows);
    draw(*shot, job);
    shot->stats = stats_;
  }
  readBack_.finish();
  throwIfFailed();
  for (Shot* shot : job.shots) listIds(*shot);
}

void Pipeline::draw(const Shot& shot, const Job& job) {
  const Frame& frame = shot.frame;
  const RenderOptions& options = job.options;
  painter_.aim(shot.camera, frame.world);
  data_.run(shot);
  if (!options.outputs.color) return;

  if (shot.reflects) environment_.bindReflections();
  uploadBlock(lighting_, block::lighting, shot.lighting);
  color_.drawWorld(frame, shot.batches, shot.lightFeatures, options);
  color_.drawHud(frame.hud, hudViewpoint(layoutSize(options), options.size, options.pixelRatio));
  const Backdrop backdrop = backdropOf(frame, options);
  if (!shot.pixels.color.empty()) presenter_.toImage(color_, backdrop, shot.pixels.color);
  if (job.framebuffer) presenter_.toFramebuffer(color_, backdrop, *job.framebuffer);
}

}  // namespace coppice::detail::render::gl
