#include "render/gl/pass/color_pass.h"

#include <algorithm>

namespace coppice::detail::render::gl {

void ColorPass::drawWorld(const Frame& frame, std::span<const Batch> batches,
                          const LightFeatures& lights, const ScreenPlan& plan,
                          const RenderOptions& options) {
  const TargetFormat format{.size = options.size,
                            .colors = {GL_RGBA16F},
                            .depth = true,
                            .samples = std::clamp(options.samples, 1, maxSamples_)};
  if (format != radiance_.format()) display_ = {};
  radiance_.bind(format);
  clearColor(Vec4f(0));
  usesDisplay_ = false;
  postProcess_ = postProcessOf(frame, options);

  Pass pass{.output = Output::Radiance,
            .shading = options.shading,
            .lights = lights,
            .postProcess = postProcess_,
            .screen = {.occlusion = plan.occlusion, .scene = plan.needsScene()},
            .samples = radiance_.samples()};
  const auto firstOverlay = std::ranges::partition_point(
      batches, [](const Batch& batch) { return !batch.draw->style.overlay; });
  drawBatches({batches.begin(), firstOverlay}, pass, options);
  if (firstOverlay == batches.end()) return;

  bindDisplay();
  pass.output = Output::Shaded;
  pass.postProcess.fog = Vec4f(0);
  pass.screen.occlusion = false;
  pass.lights.shadows = pass.lights.cascades = false;
  drawBatches({firstOverlay, batches.end()}, pass, options);
}

void ColorPass::drawBatches(std::span<const Batch> batches, Pass pass,
                            const RenderOptions& options) {
  const auto firstBlended = std::ranges::partition_point(
      batches, [](const Batch& batch) { return !batch.material.blended(); });
  clearDepth();
  setRasterState(DepthUse::TestAndWrite, Blending::None);
  painter_->paint({batches.begin(), firstBlended}, pass);
  if (firstBlended == batches.end() && std::ranges::none_of(batches, hasOutline)) return;

  bindDisplay();
  pass.output = Output::Shaded;
  transparency_.draw({firstBlended, batches.end()}, pass, options.transparentLayers, display_);
  outlines_.draw(batches, options.pixelRatio, display_);
}

void ColorPass::drawHud(const DrawList& hud, const Viewpoint& viewpoint) {
  if (hud.draws.empty()) return;
  bindDisplay();
  painter_->setView(viewpoint, hud);
  setRasterState(DepthUse::None, Blending::Over);
  painter_->paint(batchesOf(hud), {.twoSided = true, .inOrder = true});
}

void ColorPass::bindDisplay() {
  // Sixteen bits keep every step of sRGB apart in linear form, where half floats only just would.
  const TargetFormat format{
      .size = radiance_.size(), .colors = {GL_RGBA16}, .samples = radiance_.format().samples};
  const bool isNew = format != display_.format();
  display_.bind(format);
  if (isNew) radiance_.attachDepth();
  if (!std::exchange(usesDisplay_, true)) clearColor(Vec4f(0));
}

}  // namespace coppice::detail::render::gl
