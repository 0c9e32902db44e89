#include "render/gl/draw/painter.h"

#include "render/gl/draw/user_uniforms.h"

namespace coppice::detail::render::gl {
namespace {

void bindPass(const Pass& pass, const Program& program) {
  program.use();
  program.set("cpExposure", pass.development.exposure);
  program.set("cpFog", pass.development.fog);
  program.set("cpHasLayers", Vec2f(pass.hasNearerLayer, pass.hasFartherLayer));
  program.set("cpFirstAutomaticId", pass.firstAutomaticId);
}

}  // namespace

Painter::Painter(const Capabilities& capabilities, FrameStats& stats)
    : capabilities_(&capabilities),
      stats_(&stats),
      placements_(capabilities, stats),
      poses_(capabilities, stats),
      deformers_(capabilities, stats),
      atlases_(capabilities.device.maxSize),
      geometry_(atlases_, stats),
      textures_(capabilities, stats) {}

void Painter::beginFrame(const Frame& frame) {
  atlases_.freeOrphans();
  geometry_.freeOrphans();
  deformers_.freeOrphans();
  textures_.freeOrphans();
  programs_.freeOrphans();
  placements_.update(frame);
}

void Painter::aim(const Viewpoint& viewpoint, const DrawList& list) {
  uploadBlock(view_, block::view, ViewBlock(viewpoint, capabilities_->clipControl));
  const std::size_t bytes = std::span(list.rows).size_bytes();
  glBindBuffer(GL_ARRAY_BUFFER, rows_.name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), list.rows.data(), GL_STREAM_DRAW);
  stats_->bytesUploaded += bytes;
  poses_.aim(list);
}

void Painter::paint(std::span<const Batch> batches, const Pass& pass) {
  const Program* inUse = nullptr;
  for (const Batch& batch : batches) {
    const Draw& draw = *batch.draw;
    const FrameStats before = *stats_;
    const VertexBuffers& buffers = geometry_.buffersOf(draw);
    const Variant variant = variantOf(batch, buffers, pass);
    const Program& program = programs_.get(variant, batch.surface.custom);
    if (std::exchange(inUse, &program) != &program) bindPass(pass, program);
    bindSurface(batch.surface, variant, program);
    bindDrawable(draw, program);

    setEnabled(GL_CULL_FACE, batch.surface.frontOnly && !pass.twoSided);
    glFrontFace(draw.mirrored ? GL_CW : GL_CCW);
    buffers.draw(rows_, draw.first, draw.count);
    ++stats_->drawCalls;
    stats_->triangles += buffers.triangles() * draw.count;
    if (draw.style.furniture) *stats_ = before;
  }
}

std::size_t Painter::cachedObjects() const {
  return geometry_.size() + deformers_.size() + textures_.size() + programs_.size();
}

void Painter::bindSurface(const Surface& surface, const Variant& variant, const Program& program) {
  program.set("cpMaterial.color", surface.color);
  program.set("cpMaterial.emissive", surface.emissive);
  program.set("cpMaterial.specular", surface.specular);
  program.set("cpMaterial.factors", surface.factors);
  program.set("cpMaterial.alphaCutoff", surface.alphaCutoff);
  program.set("cpMaterial.opacity", surface.opacity);
  program.set("cpMaterial.maxAlpha", surface.maxAlpha);
  if (surface.custom != nullptr) bindUserUniforms(*surface.custom, program, textures_);
  if (variant.maps == 0) return;

  std::array<glm::mat3x2, mapCount> transforms{};
  int usesUv1 = 0;
  for (std::size_t slot = 0; slot < mapCount; ++slot) {
    const Texture* map = surface.maps[slot];
    transforms[slot] = glm::mat3x2(1);
    if (map == nullptr || !variant.uses(slot)) continue;
    textures_.bind(static_cast<int>(slot), map->image().get(),
                   encodingOf(static_cast<TextureSlot>(slot)), map->sampler());
    transforms[slot] = glm::mat3x2(glm::mat3(map->transform().matrix()));
    usesUv1 |= map->uvSet() << slot;
  }
  program.set("cpUvTransforms", std::span<const glm::mat3x2>(transforms));
  program.set("cpUsesUv1", usesUv1);
}

void Painter::bindDrawable(const Draw& draw, const Program& program) {
  if (draw.posed) {
    deformers_.bind(static_cast<const Mesh&>(*draw.geometry), program);
    program.set("cpFirstInstance", static_cast<int>(draw.first));
  } else if (draw.kind == Kind::LineSet) {
    program.set("cpPixels", static_cast<const LineSet&>(*draw.geometry).width());
  } else if (draw.kind == Kind::PointSet) {
    program.set("cpPixels", static_cast<const PointSet&>(*draw.geometry).pointSize());
  } else if (draw.kind == Kind::Text) {
    const auto& text = static_cast<const Text&>(*draw.geometry);
    program.set("cpRectangle", rectangleOf(text));
    program.set("cpFieldSpread", static_cast<float>(GlyphField::spread));
    stats_->bytesUploaded += atlases_.of(text.font()).bind(0);
  } else if (draw.kind == Kind::Sprite) {
    const auto& sprite = static_cast<const Sprite&>(*draw.geometry);
    program.set("cpRectangle", rectangleOf(sprite));
    textures_.bind(0, sprite.image().get(), Encoding::Srgb, {Wrap::Clamp, Wrap::Clamp});
  }
}

}  // namespace coppice::detail::render::gl
