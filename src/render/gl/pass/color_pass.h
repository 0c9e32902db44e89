#pragma once

#include <span>

#include "render/gl/pass/outlines.h"
#include "render/gl/pass/transparency.h"

namespace coppice::detail::render::gl {

/// Draws a frame over nothing, as linear colours from 0 to 1 with premultiplied alpha.
class ColorPass {
 public:
  ColorPass(const Capabilities& capabilities, Painter& painter, ScreenPrograms& screen)
      : maxSamples_(capabilities.device.maxSamples),
        painter_(&painter),
        transparency_(painter),
        outlines_(painter, screen) {}

  /// The world, and then its overlays. The painter must be aimed at them.
  void drawWorld(const Frame& frame, std::span<const Batch> batches, const LightFeatures& lights,
                 const RenderOptions& options);

  void drawHud(const DrawList& hud, const Viewpoint& viewpoint);

  const Target& target() const { return target_; }

 private:
  void drawWithFreshDepth(std::span<const Batch> batches, const Pass& pass,
                          const RenderOptions& options);

  int maxSamples_;
  Painter* painter_;
  Transparency transparency_;
  Outlines outlines_;
  Target target_;
};

}  // namespace coppice::detail::render::gl
