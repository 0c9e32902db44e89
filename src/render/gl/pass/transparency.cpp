#include "render/gl/pass/transparency.h"

#include <optional>

namespace coppice::detail::render::gl {
namespace {

/// While it lives, the device draws and clears only if the query has counted a sample.
class OnlyIfDrawn {
 public:
  explicit OnlyIfDrawn(const QueryObject& query) {
    glBeginConditionalRender(query.name(), GL_QUERY_WAIT);
  }
  OnlyIfDrawn(const OnlyIfDrawn&) = delete;
  OnlyIfDrawn& operator=(const OnlyIfDrawn&) = delete;
  ~OnlyIfDrawn() { glEndConditionalRender(); }
};

class CountingSamples {
 public:
  explicit CountingSamples(const QueryObject& query) {
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query.name());
  }
  CountingSamples(const CountingSamples&) = delete;
  CountingSamples& operator=(const CountingSamples&) = delete;
  ~CountingSamples() { glEndQuery(GL_ANY_SAMPLES_PASSED); }
};

bool waitForAnySample(const QueryObject& query) {
  GLuint drawn = GL_FALSE;
  glGetQueryObjectuiv(query.name(), GL_QUERY_RESULT, &drawn);
  return drawn != GL_FALSE;
}

bool isOneLabel(std::span<const Batch> batches) {
  const Draw& draw = *batches.front().draw;
  return batches.size() == 1 && draw.count == 1 &&
         (draw.kind == Kind::Text || draw.kind == Kind::Sprite);
}

}  // namespace

void Transparency::draw(std::span<const Batch> batches, Pass pass, int exactLayers,
                        const Target& target) {
  if (batches.empty()) return;
  pass.layered = exactLayers > 0 && !isOneLabel(batches);
  // One more than the exact layers, to learn where the last of them ends.
  const std::size_t slices =
      pass.layered ? peel(batches, static_cast<std::size_t>(exactLayers) + 1, target.size()) : 1;

  target.bind();
  setRasterState(DepthUse::Test, Blending::Over);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(0.25F, 4);  // A decal or a text that lies on an opaque surface wins.
  painter_->prepare(batches, pass);
  for (std::size_t index = slices; index-- > 0;) {
    const Slice slice{.hasNearerLayer = index > 0, .hasFartherLayer = index + 1 < slices};
    if (pass.layered) {
      layers_[slice.hasNearerLayer ? index - 1 : index].depths.bindAsTexture(unit::input);
      layers_[index].depths.bindAsTexture(unit::input + 1);
      layers_[slice.hasFartherLayer ? index + 1 : index].depths.bindAsTexture(unit::input + 2);
    }
    // The first slice also takes what covers some samples but no pixel's centre.
    std::optional<OnlyIfDrawn> condition;
    if (index > 0) condition.emplace(layers_[index].anyDrawn);
    painter_->issue(slice);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
}

std::size_t Transparency::peel(std::span<const Batch> batches, std::size_t maxCount, Size size) {
  constexpr float noLayer = 1e30F;
  // Each layer takes memory and calls even if it is empty, so past this many it pays to ask.
  constexpr std::size_t layersPerWait = 9;
  setRasterState(DepthUse::None, Blending::Min);
  bindTexture(unit::input, GL_TEXTURE_2D, 0);
  painter_->prepare(batches, {.output = Output::LayerDepth});
  for (std::size_t index = 0; index < maxCount; ++index) {
    if (index == layers_.size()) layers_.emplace_back();
    const Layer* nearer = index > 0 ? &layers_[index - 1] : nullptr;
    if (nearer != nullptr) {
      if (index % layersPerWait == 0 && !waitForAnySample(nearer->anyDrawn)) return index;
      nearer->depths.bindAsTexture(unit::input);
    }
    layers_[index].depths.bind({.size = size, .colors = {GL_R32F}});

    // The first slice is always drawn, and reads the first two layers.
    std::optional<OnlyIfDrawn> condition;
    if (index > 1) condition.emplace(layers_[index - 1].anyDrawn);
    clearColor(Vec4f(noLayer));
    const CountingSamples counting(layers_[index].anyDrawn);
    painter_->issue({.hasNearerLayer = nearer != nullptr});
  }
  return maxCount;
}

}  // namespace coppice::detail::render::gl
