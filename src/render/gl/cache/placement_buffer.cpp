#include "render/gl/cache/placement_buffer.h"

#include <algorithm>

#include <fmt/core.h>

namespace coppice::detail::render::gl {

PlacementBuffer::PlacementBuffer(const Capabilities& capabilities, FrameStats& stats)
    : stats_(&stats), maxRows_(capabilities.maxBufferTexels / 4) {}

void PlacementBuffer::update(const Frame& frame) {
  glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
  bindTexture(unit::placements, GL_TEXTURE_BUFFER, texture_.name());
  const std::size_t rows = frame.placements.size() + frame.transient.size();
  if (rows > capacity_) {
    grow(rows);
    write(0, frame.placements);
  } else {
    writeChanged(frame);
  }
  write(frame.placements.size(), frame.transient);
}

void PlacementBuffer::grow(std::size_t rows) {
  if (rows > maxRows_) {
    throw Error(fmt::format("the scene has {} placements, and the graphics device can hold {}",
                            rows, maxRows_));
  }
  const std::size_t capacity = std::min(rows + rows / 8 + 64, maxRows_);
  capacity_ = 0;
  glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(capacity * sizeof(PackedPlacement)),
               nullptr, GL_DYNAMIC_DRAW);
  // As integers, because an id read as a float could be flushed to zero.
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer_.name());
  throwIfFailed();
  capacity_ = capacity;
}

void PlacementBuffer::writeChanged(const Frame& frame) {
  // A call into the driver costs about as much as copying this many rows.
  constexpr std::size_t gapWorthCopying = 16;
  const std::vector<RowRun>& runs = frame.changed;
  for (std::size_t index = 0; index < runs.size();) {
    const std::size_t first = runs[index].first;
    std::size_t end = first;
    for (; index < runs.size() && runs[index].first <= end + gapWorthCopying; ++index) {
      end = std::size_t{runs[index].first} + runs[index].count;
    }
    write(first, frame.placements.subspan(first, end - first));
  }
}

void PlacementBuffer::write(std::size_t first, std::span<const PackedPlacement> rows) {
  if (rows.empty()) return;
  glBufferSubData(GL_TEXTURE_BUFFER, static_cast<GLintptr>(first * sizeof(PackedPlacement)),
                  static_cast<GLsizeiptr>(rows.size_bytes()), rows.data());
  stats_->bytesUploaded += rows.size_bytes();
}

}  // namespace coppice::detail::render::gl
