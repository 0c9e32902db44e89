#include "render/gl/pass/data_pass.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "render/gl/pass/read_back.h"

namespace coppice::detail::render::gl {

void DataPass::run(Shot& shot) {
  const PixelBuffers& pixels = shot.pixels;
  if (pixels.depth.empty() && pixels.normals.empty() && pixels.ids.empty()) return;
  const Size size = shot.camera.size;
  draw(shot.frame, shot.batches, size);
  readAttachment(0, size, GL_RGB, GL_FLOAT, pixels.normals);
  readAttachment(1, size, GL_RED, GL_FLOAT, pixels.depth);
  readAttachment(2, size, GL_RED_INTEGER, GL_UNSIGNED_INT, pixels.ids);
  std::uint32_t previous = 0;
  for (const std::uint32_t id : pixels.ids) {
    if (std::exchange(previous, id) != id && id != 0) shot.ids.push_back(id);
  }
}

void DataPass::draw(const Frame& frame, std::span<const Batch> batches, Size size) {
  target_.bind({.size = size, .colors = {GL_RGBA32F, GL_R32F, GL_R32UI}, .depth = true});
  clearColor(Vec4f(0), 0);
  clearColor(Vec4f(0), 1);
  const std::array<GLuint, 4> noId{};
  glClearBufferuiv(GL_COLOR, 2, noId.data());
  setRasterState(DepthUse::TestAndWrite, Blending::None);

  for (const bool overlay : {false, true}) {
    std::vector<Batch> chosen;
    std::ranges::copy_if(batches, std::back_inserter(chosen), [&](const Batch& batch) {
      return batch.draw->style.overlay == overlay && !batch.draw->style.bounding;
    });
    if (chosen.empty()) continue;
    clearDepth();
    painter_->paint(chosen, {.output = Output::Data, .firstAutomaticId = frame.firstAutomaticId});
  }
}

}  // namespace coppice::detail::render::gl
