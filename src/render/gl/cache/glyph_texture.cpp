#include "render/gl/cache/glyph_texture.h"

namespace coppice::detail::render::gl {

std::size_t GlyphTexture::bind(int textureUnit) {
  bindTexture(textureUnit, GL_TEXTURE_2D, texture_.name());
  glBindSampler(textureUnit, 0);
  const auto [width, height] = size();
  Rows rows = takeChangedRows();
  if (std::exchange(uploadedHeight_, height) != height) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    setFilter(GL_TEXTURE_2D, GL_LINEAR, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    rows = {0, height};
  }
  if (rows.first >= rows.end) return 0;
  const auto rowBytes = static_cast<std::size_t>(width);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows.first, width, rows.end - rows.first, GL_RED,
                  GL_UNSIGNED_BYTE, &texels()[rows.first * rowBytes]);
  return (rows.end - rows.first) * rowBytes;
}

}  // namespace coppice::detail::render::gl
