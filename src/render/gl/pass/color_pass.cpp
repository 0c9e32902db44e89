#include "render/gl/pass/color_pass.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <vector>

namespace coppice::detail::render::gl {
namespace {

/// Where depths are equal the later draw shows: lines over faces, and text over a sprite.
auto drawOrderOf(const Batch& batch) {
  const Kind kind = batch.draw->kind;
  return std::tuple(batch.surface.blended(), kind == Kind::Text, kind, batch.draw);
}

}  // namespace

const Fog* activeFog(const Frame& frame, const RenderOptions& options) {
  const bool shows =
      options.shading == Shading::Lit && frame.fog != nullptr && frame.fog->visibilityRange() > 0;
  return shows ? frame.fog : nullptr;
}

void ColorPass::drawWorld(const Frame& frame, std::span<const Batch> batches,
                          const LightFeatures& lights, const RenderOptions& options) {
  // Sixteen bits keep every step of sRGB apart in linear form, where half floats only just would.
  target_.bind({.size = options.size,
                .colors = {GL_RGBA16},
                .depth = true,
                .samples = std::clamp(options.samples, 1, maxSamples_)});
  clearColor(Vec4f(0));

  Pass pass{.shading = options.shading, .lights = lights};
  if (options.shading == Shading::Lit) {
    pass.toneMapping = options.toneMapping;
    pass.exposure = options.exposure;
  }
  if (const Fog* fog = activeFog(frame, options)) {
    pass.fog = {fog->color(), 1 / fog->visibilityRange()};
  }

  std::vector<Batch> world;
  std::vector<Batch> overlays;
  std::ranges::partition_copy(batches, std::back_inserter(overlays), std::back_inserter(world),
                              [](const Batch& batch) { return batch.draw->style.overlay; });
  drawWithFreshDepth(world, pass, options);
  pass.fog = Vec4f(0);
  pass.lights.shadows = pass.lights.cascades = false;
  drawWithFreshDepth(overlays, pass, options);
}

void ColorPass::drawWithFreshDepth(std::span<Batch> batches, const Pass& pass,
                                   const RenderOptions& options) {
  if (batches.empty()) return;
  std::ranges::sort(batches, {}, drawOrderOf);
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
