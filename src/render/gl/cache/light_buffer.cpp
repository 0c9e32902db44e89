#include "render/gl/cache/light_buffer.h"

#include "render/gl/cache/light_clusters.h"

namespace coppice::detail::render::gl {

void LightBuffer::upload(const RenderView& view, const Capabilities& capabilities,
                         FrameStats& stats) {
  uploadBlock(block_, block::lighting, view.lighting);
  if (!view.lightFeatures.listed) return;
  clusterLights(view.lights, view.camera, capabilities.maxBufferTexels, words_);
  lists_.allocate(words_.size(), GL_STREAM_DRAW);
  stats.bytesUploaded += lists_.write(0, words_);
  lists_.bind(unit::lights);
}

}  // namespace coppice::detail::render::gl
