#include "render/gl/pass/screen_passes.h"

#include <algorithm>
#include <array>
#include <iterator>

#include <fmt/core.h>

namespace coppice::detail::render::gl {

void ScreenPasses::drawGround(const Ground& ground, const ScreenPlan& plan) {
  uploadBlock(block_, block::screen, plan.block);
  painter_->setView(ground.below, ground.casters);
  drawDepth(Buffer::DepthFromBelow, ground.below.size, ground.batches, true);
  painter_->setView(ground.above, ground.casters);
  drawDepth(Buffer::DepthFromAbove, ground.above.size, ground.batches, true);
  run(ScreenPlan::groundSteps(), plan);
  data_[Buffer::Ground].bindAsTexture(unit::ground);
}

void ScreenPasses::draw(const RenderView& view, const ScreenPlan& plan,
                        const RenderOptions& options) {
  if (!plan.needsDepth() && !plan.needsScene() && !plan.ground) return;
  uploadBlock(block_, block::screen, plan.block);
  if (plan.needsDepth()) {
    choose(view, Buffer::Depth);
    drawDepth(Buffer::Depth, view.camera.size, chosen_, false);
    run(plan.stepsAfterDepth(), plan);
  }
  if (plan.occlusion) data_[Buffer::Occlusion].bindAsTexture(unit::occlusion);
  if (!plan.needsScene()) return;

  if (plan.blendedBesideGlass) {
    choose(view, Buffer::GlassDepth);
    drawDepth(Buffer::GlassDepth, view.camera.size, chosen_, false);
    data_[Buffer::GlassDepth].bindAsTexture(unit::sceneDepth);
  }
  drawScene(view, plan, options);
  run(plan.stepsAfterScene(), plan);
  colors_[Buffer::Scene].bindAllLevels(unit::sceneColor);
  if (plan.needsDepth()) data_[Buffer::Depth].bindAsTexture(unit::sceneDepth);
  if (plan.bloom) colors_[Buffer::Bloom].bindLevel(unit::bloom, 0);
}

void ScreenPasses::choose(const RenderView& view, Buffer buffer) {
  chosen_.clear();
  std::ranges::copy_if(view.batches, std::back_inserter(chosen_), [&](const Batch& batch) {
    return isIn(buffer, *batch.draw, batch.material);
  });
}

void ScreenPasses::drawDepth(Buffer buffer, Size size, std::span<const Batch> batches,
                             bool twoSided) {
  data_[buffer].bind({.size = size, .colors = {GL_NONE, GL_R32F}, .depth = true});
  clearColor(Vec4f(noSurface), 1);
  clearDepth();
  setRasterState(DepthUse::TestAndWrite, Blending::None);
  painter_->paint(batches, {.output = Output::Data, .data = {.depth = true}, .twoSided = twoSided});
}

void ScreenPasses::drawScene(const RenderView& view, const ScreenPlan& plan,
                             const RenderOptions& options) {
  samples_.bind({.size = view.camera.size,
                 .colors = {GL_RGBA16F},
                 .depth = true,
                 .samples = std::min(plan.sceneSamples, maxSamples_)});
  clearColor(Vec4f(0));
  clearDepth();
  Pass pass{.shading = options.shading,
            .lights = view.lightFeatures,
            .postProcess = postProcessOf(view.frame, options),
            .screen = {.occlusion = plan.occlusion, .hidesBeforeGlass = plan.blendedBesideGlass},
            .samples = samples_.samples()};
  pass.postProcess.toneMapping = linearLight;

  choose(view, Buffer::Scene);
  const auto firstBlended = std::ranges::partition_point(
      chosen_, [](const Batch& batch) { return !batch.material.blended(); });
  setRasterState(DepthUse::TestAndWrite, Blending::None);
  painter_->paint({chosen_.begin(), firstBlended}, pass);
  transparency_.draw({firstBlended, chosen_.end()}, pass, 0, samples_);

  colors_[Buffer::Scene].bind(view.camera.size, plan.levelsOf(Buffer::Scene), 0);
  presenter_->toScene(samples_, backdropOf(view.frame, options), plan);
}

void ScreenPasses::run(std::span<const FilterStep> steps, const ScreenPlan& plan) {
  static constexpr std::array functions{"cpOcclusion", "cpGroundShadow", "cpBlurredAcross",
                                        "cpBlurredUp", "cpHalved",       "cpGlow",
                                        "cpSpread"};
  setRasterState(DepthUse::None, Blending::None);
  for (const FilterStep& step : steps) {
    const auto [buffer, level] = step.target;
    Size size = plan.sizeOf(buffer);
    if (buffer >= Buffer::Scene) {
      size = colors_[buffer].bind(size, plan.levelsOf(buffer), level);
    } else {
      data_[buffer].bind({.size = size, .colors = {GL_RG32F}});
    }
    bindAsInput(step.first, unit::input);
    bindAsInput(step.second, unit::input + 1);
    const char* function = functions.at(static_cast<std::size_t>(step.filter));
    programs_->use("filter.frag.glsl", fmt::format("#define FILTER {}\n", function))
        .set("cpTargetSize", Vec2f(size.width, size.height));
    programs_->run();
  }
}

void ScreenPasses::bindAsInput(const BufferLevel& source, int textureUnit) {
  if (source.buffer >= Buffer::Scene) {
    colors_[source.buffer].bindLevel(textureUnit, source.level);
  } else {
    data_[source.buffer].bindAsTexture(textureUnit);
  }
}

}  // namespace coppice::detail::render::gl
