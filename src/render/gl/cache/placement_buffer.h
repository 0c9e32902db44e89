#pragma once

#include <cstddef>
#include <span>

#include "render/gl/state.h"
#include "scene/frame/frame.h"

namespace coppice::detail::render::gl {

/// The placement table on the device, as a buffer texture of four texels a row.
class PlacementBuffer {
 public:
  PlacementBuffer(const Capabilities& capabilities, FrameStats& stats);

  /// Uploads the rows that have changed, and binds the texture.
  void update(const Frame& frame);

 private:
  void grow(std::size_t rows);
  void writeChanged(const Frame& frame);
  void write(std::size_t first, std::span<const PackedPlacement> rows);

  FrameStats* stats_;
  std::size_t maxRows_;
  std::size_t capacity_ = 0;
  BufferObject buffer_;
  TextureObject texture_;
};

}  // namespace coppice::detail::render::gl
