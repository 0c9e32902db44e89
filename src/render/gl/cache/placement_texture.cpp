#include "render/gl/cache/placement_texture.h"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

namespace coppice::detail::render::gl {
namespace {

constexpr int texelsPerRow = sizeof(PackedPlacement) / sizeof(glm::uvec4);
constexpr int texelsPerLine = 8192;  // All hardware with OpenGL 3.3 has textures this wide.
constexpr std::size_t rowsPerLine = texelsPerLine / texelsPerRow;

}  // namespace

PlacementTexture::PlacementTexture(const Capabilities& capabilities, FrameStats& stats)
    : stats_(&stats), maxRows_(rowsPerLine * capabilities.device.maxSize) {}

void PlacementTexture::update(const Frame& frame) {
  const std::size_t rows = frame.placements.size() + frame.transient.size();
  const bool grows = rows > capacity_;
  if (grows) grow(rows);
  if (capacity_ == 0) return;
  table_.bindAsTexture(unit::placements);
  if (grows) {
    write(0, frame.placements);
  } else {
    writeChanged(frame);
  }
  write(frame.placements.size(), frame.transient);
}

void PlacementTexture::grow(std::size_t rows) {
  if (rows > maxRows_) {
    throw Error(fmt::format("the scene has {} placements, and the graphics device can hold {}",
                            rows, maxRows_));
  }
  const std::size_t lines = std::min((rows + rows / 8) / rowsPerLine + 1, maxRows_ / rowsPerLine);
  capacity_ = 0;
  // As integers, because an id read as a float could be flushed to zero.
  table_.bind({.size = {texelsPerLine, static_cast<int>(lines)}, .colors = {GL_RGBA32UI}});
  throwIfFailed();
  capacity_ = lines * rowsPerLine;
}

void PlacementTexture::writeChanged(const Frame& frame) {
  constexpr std::size_t fewRuns = 8;
  constexpr std::size_t costOfScattering = 8;  // For a row, against that of copying it.
  const std::vector<RowRun>& runs = frame.changed;
  if (runs.size() <= fewRuns) {
    for (const auto [first, count] : runs) write(first, frame.placements.subspan(first, count));
    return;
  }
  std::size_t changed = 0;
  for (const RowRun& run : runs) changed += run.count;
  const std::size_t first = runs.front().first;
  const std::size_t spanned = runs.back().first + runs.back().count - first;
  if (spanned <= changed * costOfScattering) {
    write(first, frame.placements.subspan(first, spanned));
  } else {
    scatter(frame);
  }
}

// As the end of a line, some whole lines, and the start of another.
void PlacementTexture::write(std::size_t first, std::span<const PackedPlacement> rows) {
  stats_->bytesUploaded += rows.size_bytes();
  while (!rows.empty()) {
    const std::size_t column = first % rowsPerLine;
    const std::size_t width = std::min(rows.size(), rowsPerLine - column);
    const std::size_t height = width == rowsPerLine ? rows.size() / rowsPerLine : 1;
    glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(column) * texelsPerRow,
                    static_cast<GLint>(first / rowsPerLine),
                    static_cast<GLsizei>(width) * texelsPerRow, static_cast<GLsizei>(height),
                    GL_RGBA_INTEGER, GL_UNSIGNED_INT, rows.data());
    first += width * height;
    rows = rows.subspan(width * height);
  }
}

void PlacementTexture::scatter(const Frame& frame) {
  patches_.clear();
  for (const auto [first, count] : frame.changed) {
    for (std::uint32_t row = first; row < first + count; ++row) {
      const auto values =
          std::bit_cast<std::array<glm::uvec4, texelsPerRow>>(frame.placements[row]);
      std::uint32_t texel = row * texelsPerRow;
      for (const glm::uvec4& value : values) patches_.push_back({value, texel++});
    }
  }
  stats_->bytesUploaded += uploadStream(patchBuffer_, std::span<const Patch>(patches_));
  prepareToScatter();
  table_.bind();
  setRasterState(DepthUse::None, Blending::None);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(patches_.size()));
}

void PlacementTexture::prepareToScatter() {
  glBindVertexArray(patchArray_.name());
  if (!scatter_) {
    scatter_.emplace(
        std::array{ShaderText{GL_VERTEX_SHADER, assembleShader("scatter.vert.glsl")},
                   ShaderText{GL_FRAGMENT_SHADER, assembleShader("scatter.frag.glsl")}});
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribIPointer(0, 4, GL_UNSIGNED_INT, sizeof(Patch), nullptr);
    glVertexAttribIPointer(1, 1, GL_UNSIGNED_INT, sizeof(Patch), bufferOffset(sizeof(glm::uvec4)));
  }
  scatter_->use();
  scatter_->set("cpTableSize", Vec2f(table_.size().width, table_.size().height));
}

}  // namespace coppice::detail::render::gl
