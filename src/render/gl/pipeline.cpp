#include "render/gl/pipeline.h"

namespace coppice::detail::render::gl {

Pipeline::Pipeline(Capabilities capabilities)
    : capabilities_(std::move(capabilities)),
      painter_(capabilities_, stats_),
      environment_(capabilities_, stats_),
      shadowMaps_(painter_),
      data_(painter_, readBack_),
      color_(capabilities_, painter_, screen_),
      presenter_(screen_, environment_, readBack_),
      screenPasses_(capabilities_, painter_, screen_, presenter_) {}

void Pipeline::run(const Job& job) {
  const StateScope state(capabilities_);
  environment_.select(job.panorama);
  painter_.freeOrphans();
  readBack_.begin(job.views.front()->pixels, job.views.size());
  for (RenderView* view : job.views) {
    const bool first = view == job.views.front();
    if (!first) view->frame.changed.clear();
    stats_ = view->stats;
    painter_.updatePlacements(view->frame);
    if (first) shadowMaps_.draw(job.shadows);
    const ScreenPlan plan = planScreenPasses(*view, job.options, job.ground);
    if (first && plan.ground) screenPasses_.drawGround(*job.ground, plan);
    draw(*view, plan, job);
    view->stats = stats_;
  }
  readBack_.finish();
  throwIfFailed();
  for (RenderView* view : job.views) listIds(*view);
}

void Pipeline::draw(const RenderView& view, const ScreenPlan& plan, const Job& job) {
  const Frame& frame = view.frame;
  const RenderOptions& options = job.options;
  painter_.setView(view.camera, frame.world);
  data_.run(view);
  if (!options.outputs.color) return;

  if (view.reflects) environment_.bindReflections();
  lighting_.upload(view, capabilities_, stats_);
  screenPasses_.draw(view, plan, options);
  color_.drawWorld(frame, view.batches, view.lightFeatures, plan, options);
  color_.drawHud(frame.hud, hudViewpoint(layoutSize(options), options.size, options.pixelRatio));
  const Backdrop backdrop = backdropOf(frame, options);
  if (!view.pixels.color.empty()) presenter_.toImage(color_, backdrop, plan, view.pixels.color);
  if (job.framebuffer) presenter_.toFramebuffer(color_, backdrop, plan, *job.framebuffer);
}

}  // namespace coppice::detail::render::gl
