#pragma once

#include "coppice/core/math.h"

#include "render/gl/api/objects.h"

namespace coppice::detail::render::gl {

/// A texture of half floats whose levels are drawn one by one.
class Pyramid {
 public:
  /// Directs drawing to a level, and returns its size. Another size or count drops the contents.
  Size bind(Size size, int levels, int level);

  /// For reading one level while another is drawn.
  void bindLevel(int textureUnit, int level) const;
  void bindAllLevels(int textureUnit) const;

 private:
  TextureObject texture_;
  FramebufferObject framebuffer_;
  Size size_{0, 0};
  int levels_ = 0;
};

}  // namespace coppice::detail::render::gl
