#include "render/gl/pass/transparency.h"

#include <algorithm>

namespace coppice::detail::render::gl {

void Transparency::draw(std::span<const Batch> batches, Pass pass, int exactLayers,
                        const Target& target) {
  if (batches.empty()) return;
  // One more than the exact layers, to learn where the last of them ends.
  const std::size_t found =
      exactLayers > 0 ? peel(batches, static_cast<std::size_t>(exactLayers) + 1, target.size()) : 0;

  target.bind();
  setRasterState(DepthUse::Test, Blending::Over);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(0.25F, 4);  // A decal or a text that lies on an opaque surface wins.
  for (std::size_t slice = std::max<std::size_t>(found, 1); slice-- > 0;) {
    pass.hasNearerLayer = slice > 0;
    pass.hasFartherLayer = slice + 1 < found;
    if (found > 1) {
      layers_[pass.hasNearerLayer ? slice - 1 : slice].bindAsTexture(unit::input);
      layers_[slice].bindAsTexture(unit::input + 1);
      layers_[pass.hasFartherLayer ? slice + 1 : slice].bindAsTexture(unit::input + 2);
    }
    painter_->paint(batches, pass);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
}

std::size_t Transparency::peel(std::span<const Batch> batches, std::size_t atMost, Size size) {
  constexpr float noSurface = 1e30F;
  setRasterState(DepthUse::None, Blending::Least);
  bindTexture(unit::input, GL_TEXTURE_2D, 0);
  for (std::size_t layer = 0; layer < atMost; ++layer) {
    if (layer == layers_.size()) layers_.emplace_back();
    if (layer > 0) layers_[layer - 1].bindAsTexture(unit::input);
    layers_[layer].bind({.size = size, .colors = {GL_R32F}});
    clearColor(Vec4f(noSurface));

    glBeginQuery(GL_ANY_SAMPLES_PASSED, anyDrawn_.name());
    try {
      painter_->paint(batches, {.output = Output::LayerDepth, .hasNearerLayer = layer > 0});
    } catch (...) {
      glEndQuery(GL_ANY_SAMPLES_PASSED);
      throw;
    }
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    GLuint drawn = GL_FALSE;
    glGetQueryObjectuiv(anyDrawn_.name(), GL_QUERY_RESULT, &drawn);
    if (drawn == GL_FALSE) return layer;
  }
  return atMost;
}

}  // namespace coppice::detail::render::gl
