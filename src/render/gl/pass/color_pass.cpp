#include "render/gl/pass/color_pass.h"

#include <algorithm>

namespace coppice::detail::render::gl {

void ColorPass::drawWorld(const Frame& frame, std::span<const Batch> batches,
                          const LightFeatures& lights, const RenderOptions& options) {
  // Sixteen bits keep every step of sRGB apart in linear form, where half floats only just would.
  target_.bind({.size = options.size,
                .colors = {GL_RGBA16},
                .depth = true,
                .samples = std::clamp(options.samples, 1, maxSamples_)});
  clearColor(Vec4f(0));

  Pass pass{
      .shading = options.shading, .lights = lights, .development = developmentOf(frame, options)};
  const auto firstOverlay = std::ranges::partition_point(
      batches, [](const Batch& batch) { return !batch.draw->style.overlay; });
  drawWithFreshDepth({batches.begin(), firstOverlay}, pass, options);
  pass.development.fog = Vec4f(0);
  pass.lights.shadows = pass.lights.cascades = false;
  drawWithFreshDepth({firstOverlay, batches.end()}, pass, options);
}

void ColorPass::drawWithFreshDepth(std::span<const Batch> batches, const Pass& pass,
                                   const RenderOptions& options) {
  if (batches.empty()) return;
  const auto firstBlended = std::ranges::partition_point(
      batches, [](const Batch& batch) { return !batch.surface.blended(); });
  clearDepth();
  setRasterState(DepthUse::TestAndWrite, Blending::None);
  painter_->paint({batches.begin(), firstBlended}, pass);
  transparency_.draw({firstBlended, batches.end()}, pass, options.transparentLayers, target_);
  outlines_.draw(batches, options.pixelRatio, target_);
}

void ColorPass::drawHud(const DrawList& hud, const Viewpoint& viewpoint) {
  if (hud.draws.empty()) return;
  painter_->aim(viewpoint, hud);
  setRasterState(DepthUse::None, Blending::Over);
  painter_->paint(batchesOf(hud), {.twoSided = true});
}

}  // namespace coppice::detail::render::gl
