#include "render/gl/pass/outlines.h"

#include <algorithm>
#include <iterator>
#include <vector>

namespace coppice::detail::render::gl {

void Outlines::draw(std::span<const Batch> batches, double pixelRatio, const Target& target) {
  std::vector<Batch> waiting;
  std::ranges::copy_if(batches, std::back_inserter(waiting), hasOutline);
  for (auto first = waiting.begin(); first != waiting.end();) {
    const Stroke stroke = first->draw->style.outline.value_or(Stroke());
    const auto last = std::partition(first, waiting.end(), [&](const Batch& batch) {
      return batch.draw->style.outline == stroke;
    });
    drawMask({first, last}, target);
    drawBand(stroke.color, outlineWidthOf(stroke, pixelRatio), target);
    first = last;
  }
}

void Outlines::drawMask(std::span<const Batch> batches, const Target& target) {
  const Size size = target.size();
  const bool multisampled = target.samples() > 1;
  mask_.bind({.size = size, .colors = {GL_R8}});
  if (multisampled)
    sampledMask_.bind({.size = size, .colors = {GL_R8}, .samples = target.samples()});
  clearColor(Vec4f(0));
  setRasterState(DepthUse::None, Blending::None);
  painter_->paint(batches, {.output = Output::Mask});
  if (!multisampled) return;
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, mask_.framebuffer());
  glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Outlines::drawBand(const Color& color, float width, const Target& target) {
  mask_.bindAsTexture(unit::input);
  rowDistances_.bind({.size = target.size(), .colors = {GL_RG8}});
  screen_->use("outline_rows.frag.glsl").set("cpWidth", width);
  screen_->run();

  rowDistances_.bindAsTexture(unit::input + 1);
  target.bind();
  setRasterState(DepthUse::None, Blending::Over);
  const Program& band = screen_->use("outline_band.frag.glsl");
  band.set("cpWidth", width);
  band.set("cpColor", color);
  screen_->run();
}

}  // namespace coppice::detail::render::gl
