#include "render/gl/cache/glyph_atlas.h"

#include <algorithm>

namespace coppice::detail::render::gl {

GlyphAtlas::GlyphAtlas(int maxSize, FrameStats& stats)
    : stats_(&stats), maxHeight_(maxSize), size_{std::min(maxSize, 4096), 64} {
  texels_.resize(static_cast<std::size_t>(size_.width) * size_.height);
}

const GlyphAtlas::Cell& GlyphAtlas::cellOf(const Typeface& typeface, std::uint32_t glyph) {
  if (const auto found = cells_.find(glyph); found != cells_.end()) return found->second;

  const GlyphField field = typeface.field(glyph);
  const auto [width, height] = field.image.size();
  const glm::ivec2 corner = reserve({width + 1, height + 1});  // A gap, for filtering.
  for (std::ptrdiff_t row = 0; row < height; ++row) {
    std::copy_n(field.image.bytes().data() + row * width, width,
                texels_.begin() + (corner.y + row) * size_.width + corner.x);
  }
  cleanRows_ = dirty_ ? std::min(cleanRows_, corner.y) : corner.y;
  dirty_ = true;
  const Vec4f texels(corner.x, corner.y + height, corner.x + width, corner.y);
  return cells_[glyph] = {Vec4f(field.min, field.max), texels};
}

glm::ivec2 GlyphAtlas::reserve(Size size) {
  if (cursor_.x + size.width > size_.width) cursor_ = {0, shelfBottom_};
  const int bottom = cursor_.y + size.height;
  if (size.width > size_.width || bottom > maxHeight_) {
    throw Error("the glyphs in use of one font do not fit in a texture of the graphics device");
  }
  shelfBottom_ = std::max(shelfBottom_, bottom);
  if (bottom > size_.height) {
    size_.height = std::clamp(2 * size_.height, bottom, maxHeight_);
    texels_.resize(static_cast<std::size_t>(size_.width) * size_.height);
  }
  return std::exchange(cursor_, cursor_ + glm::ivec2(size.width, 0));
}

void GlyphAtlas::bind(int textureUnit) {
  bindTexture(textureUnit, GL_TEXTURE_2D, texture_.name());
  glBindSampler(textureUnit, 0);
  if (!dirty_) return;
  int end = shelfBottom_;
  if (uploadedHeight_ != size_.height) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size_.width, size_.height, 0, GL_RED, GL_UNSIGNED_BYTE,
                 nullptr);
    setFilter(GL_TEXTURE_2D, GL_LINEAR, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    uploadedHeight_ = end = size_.height;
    cleanRows_ = 0;
  }
  const auto width = static_cast<std::size_t>(size_.width);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, cleanRows_, size_.width, end - cleanRows_, GL_RED,
                  GL_UNSIGNED_BYTE, &texels_[cleanRows_ * width]);
  stats_->bytesUploaded += (end - cleanRows_) * width;
  dirty_ = false;
}

}  // namespace coppice::detail::render::gl
