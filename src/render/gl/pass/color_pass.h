#pragma once

#include <span>

#include "render/gl/pass/outlines.h"
#include "render/gl/pass/transparency.h"
#include "render/screen/screen_plan.h"

namespace coppice::detail::render::gl {

/// Draws a frame into two targets that share their depth: the opaque world as light, and all that
/// blends with it or lies over it as linear colours from 0 to 1, with premultiplied alpha.
class ColorPass {
 public:
  ColorPass(const Capabilities& capabilities, Painter& painter, ScreenPrograms& screen)
      : maxSamples_(capabilities.device.maxSamples),
        painter_(&painter),
        transparency_(painter),
        outlines_(painter, screen) {}

  /// The world, and then its overlays. The painter's view must be set to them.
  void drawWorld(const Frame& frame, std::span<const Batch> batches, const LightFeatures& lights,
                 const ScreenPlan& plan, const RenderOptions& options);

  void drawHud(const DrawList& hud, const Viewpoint& viewpoint);

  /// As `radiance.glsl` says.
  const Target& radiance() const { return radiance_; }
  const PostProcess& postProcess() const { return postProcess_; }
  /// Null if the frame has only the opaque world.
  const Target* display() const { return usesDisplay_ ? &display_ : nullptr; }

 private:
  /// Into the bound target at first, with fresh depth.
  void drawBatches(std::span<const Batch> batches, Pass pass, const RenderOptions& options);
  void bindDisplay();

  int maxSamples_;
  Painter* painter_;
  Transparency transparency_;
  Outlines outlines_;
  Target radiance_;
  Target display_;
  bool usesDisplay_ = false;
  PostProcess postProcess_;
};

}  // namespace coppice::detail::render::gl
