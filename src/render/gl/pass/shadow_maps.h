#pragma once

#include "render/gl/draw/painter.h"
#include "render/light/shadow_plan.h"

namespace coppice::detail::render::gl {

/// The depth of the shapes as seen from lights, in the layers of one array texture.
class ShadowMaps {
 public:
  explicit ShadowMaps(Painter& painter) : painter_(&painter) {}

  /// Draws the maps, and binds the texture. It changes the target and the painter's view.
  void draw(const ShadowPlan& plan);

 private:
  void reserve(int layers, int layerSize);

  Painter* painter_;
  TextureObject texture_;
  FramebufferObject framebuffer_;
  int layers_ = 0;
  int layerSize_ = 0;
};

}  // namespace coppice::detail::render::gl
