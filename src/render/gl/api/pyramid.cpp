#include "render/gl/api/pyramid.h"

#include <algorithm>

#include "render/gl/api/target.h"

namespace coppice::detail::render::gl {

Size Pyramid::bind(Size size, int levels, int level) {
  const auto sizeAt = [&](int index) {
    return Size{std::max(size.width >> index, 1), std::max(size.height >> index, 1)};
  };
  bindLevel(unit::scratch, 0);
  if (size != size_ || levels != levels_) {
    for (int index = 0; index < levels; ++index) {
      glTexImage2D(GL_TEXTURE_2D, index, GL_RGBA16F, sizeAt(index).width, sizeAt(index).height, 0,
                   GL_RGBA, GL_FLOAT, nullptr);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levels - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    size_ = size;
    levels_ = levels;
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(),
                         level);
  const Size own = sizeAt(level);
  requireCompleteFramebuffer(own);
  glViewport(0, 0, own.width, own.height);
  return own;
}

void Pyramid::bindLevel(int textureUnit, int level) const {
  bindTexture(textureUnit, GL_TEXTURE_2D, texture_.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, level);
  setFilter(GL_TEXTURE_2D, GL_LINEAR, GL_LINEAR);
}

void Pyramid::bindAllLevels(int textureUnit) const {
  bindLevel(textureUnit, 0);
  setFilter(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
}

}  // namespace coppice::detail::render::gl
