#pragma once

#include <span>

#include "render/gl/draw/painter.h"
#include "render/light/shadow_fit.h"
#include "scene/frame/frame_builder.h"

namespace coppice::detail::render::gl {

/// The depth of the shapes as seen from lights, in the layers of one array texture.
class ShadowMaps {
 public:
  ShadowMaps(Painter& painter, FrameBuilder& builder) : painter_(&painter), builder_(&builder) {}

  /// Draws a map for each view, which is relative to `eye`, and binds the texture.
  void draw(std::span<const ShadowView> views, const Vec3& eye, int mapSize);

 private:
  void reserve(int layers, int mapSize);
  void drawCasters(const ShadowView& view, const Vec3& eye);

  Painter* painter_;
  FrameBuilder* builder_;
  TextureObject texture_;
  FramebufferObject framebuffer_;
  int layers_ = 0;
  int mapSize_ = 0;
  DrawList casters_;
};

/// How shaders find a point in a view's map.
ShadowRecord shadowRecordOf(const ShadowView& view, int mapSize);

}  // namespace coppice::detail::render::gl
