#include "render/gl/pass/data_pass.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "render/gl/pass/read_back.h"

namespace coppice::detail::render::gl {

void DataPass::run(const Frame& frame, std::span<const Batch> batches, const Outputs& outputs,
                   Picture& picture) {
  if (!outputs.depth && !outputs.normals && !outputs.ids) return;
  const Size size = picture.size;
  draw(frame, batches, size);
  if (outputs.normals) {
    picture.normals = {size, 3, readAttachment<float>(0, size, {GL_RGB, GL_FLOAT, 3})};
  }
  if (outputs.depth) {
    picture.depth = {size, 1, readAttachment<float>(1, size, {GL_RED, GL_FLOAT, 1})};
  }
  if (outputs.ids) readIds(picture);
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

void DataPass::readIds(Picture& picture) const {
  picture.ids =
      readAttachment<std::uint32_t>(2, picture.size, {GL_RED_INTEGER, GL_UNSIGNED_INT, 1});
  std::uint32_t previous = 0;
  for (const std::uint32_t id : picture.ids) {
    if (std::exchange(previous, id) == id || id == 0 || picture.paths.contains(id)) continue;
    picture.paths.emplace(id, builder_->pathOfId(id));
  }
}

}  // namespace coppice::detail::render::gl
