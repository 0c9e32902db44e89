#pragma once

#include <cstdint>
#include <vector>

#include "render/gl/api/state.h"
#include "render/gl/cache/buffer_texture.h"
#include "render/view/render_view.h"

namespace coppice::detail::render::gl {

/// A view's lighting on the device: its uniform block, and the lists of its lights if it has many.
class LightBuffer {
 public:
  /// Uploads and binds both.
  void upload(const RenderView& view, const Capabilities& capabilities, FrameStats& stats);

 private:
  BufferObject block_;
  BufferTexture<std::uint32_t, GL_RGBA32UI> lists_;
  std::vector<std::uint32_t> words_;  // Kept for its memory.
};

}  // namespace coppice::detail::render::gl
