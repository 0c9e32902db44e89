#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "geometry/typeface.h"
#include "render/gl/state.h"

namespace coppice::detail::render::gl {

/// The distance fields of one font's glyphs, packed on shelves as they are first needed. It only
/// grows downwards, so a cell's texels never move.
class GlyphAtlas {
 public:
  /// Each is (left, bottom, right, top).
  struct Cell {
    Vec4f ems;  ///< From the pen.
    Vec4f texels;
  };

  GlyphAtlas(int maxSize, FrameStats& stats);

  const Cell& cellOf(const Typeface& typeface, std::uint32_t glyph);

  /// Uploads what is new first.
  void bind(int textureUnit);

 private:
  glm::ivec2 reserve(Size size);

  FrameStats* stats_;
  int maxHeight_;
  Size size_;
  std::vector<std::uint8_t> texels_;
  std::unordered_map<std::uint32_t, Cell> cells_;
  glm::ivec2 cursor_{0};
  int shelfBottom_ = 0;

  TextureObject texture_;
  int uploadedHeight_ = 0;
  int cleanRows_ = 0;
  bool dirty_ = true;
};

/// An atlas for each font, kept for as long as the font lives.
class GlyphAtlases {
 public:
  GlyphAtlases(const Capabilities& capabilities, FrameStats& stats)
      : maxSize_(capabilities.device.maxSize), stats_(&stats) {}

  GlyphAtlas& of(const Font& font) {
    return atlases_.try_emplace(Typeface::of(font), maxSize_, *stats_).first->second;
  }

  void freeOrphans() {
    std::erase_if(atlases_, [](const auto& pair) { return pair.first.expired(); });
  }

 private:
  int maxSize_;
  FrameStats* stats_;
  std::map<std::weak_ptr<const Typeface>, GlyphAtlas, std::owner_less<>> atlases_;
};

}  // namespace coppice::detail::render::gl
