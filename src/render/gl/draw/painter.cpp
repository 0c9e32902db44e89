#include "render/gl/draw/painter.h"

#include <algorithm>
#include <cstring>

#include "core/memory/prefetch.h"
#include "render/gl/draw/user_uniforms.h"

namespace coppice::detail::render::gl {

Painter::Painter(const Capabilities& capabilities, FrameStats& stats)
    : capabilities_(&capabilities),
      stats_(&stats),
      placements_(capabilities, stats),
      poses_(capabilities, stats),
      deformers_(capabilities, stats),
      atlases_(capabilities.device.maxSize),
      geometry_(atlases_, stats),
      textures_(capabilities, stats),
      stacks_(capabilities, stats) {}

void Painter::freeOrphans() {
  atlases_.freeOrphans();
  geometry_.freeOrphans();
  deformers_.freeOrphans();
  textures_.freeOrphans();
  stacks_.freeOrphans();
  programs_.freeOrphans();
}

void Painter::setView(const Viewpoint& viewpoint, const DrawList& list) {
  uploadBlock(view_, block::view, ViewBlock(viewpoint, capabilities_->clipControl));
  list_ = &list;
  hasClipSpheres_ = viewpoint.nearDistance > 0 || viewpoint.farDistance > 0;
  hasRows_ = false;
  poses_.upload(list);
}

void Painter::prepare(std::span<const Batch> batches, const Pass& pass) {
  buffers_.clear();
  for (const Batch& batch : batches) {
    const std::uint64_t uploaded = stats_->bytesUploaded;
    buffers_.push_back(&geometry_.buffersOf(*batch.draw));
    if (batch.draw->style.viewerOverlay) stats_->bytesUploaded = uploaded;
  }
  pass_ = pass;
  pass_.hasClipSpheres = hasClipSpheres_;
  if (!capabilities_->sampleMasks) pass_.samples = 1;
  calls_.build(batches, buffers_, list_->rows, pass_);
  uploadInstances();
}

void Painter::uploadInstances() {
  if (!hasRows_ && !std::ranges::all_of(calls_.calls(), &Call::merged)) {
    stats_->bytesUploaded += uploadStream(rows_, std::span(list_->rows));
    hasRows_ = true;
  }
  if (calls_.instances().empty()) return;
  stats_->bytesUploaded += uploadStream(mergedInstances_, calls_.instances());
  if (calls_.factors().empty()) return;
  requireRoom("the materials in view", calls_.factors().size(), capabilities_->maxBufferTexels);
  factors_.allocate(calls_.factors().size(), GL_STREAM_DRAW);
  stats_->bytesUploaded += factors_.write(0, calls_.factors());
  factors_.bind(unit::factors);
}

void Painter::issue(Slice slice) {
  SceneProgram* program = nullptr;
  const Call* previous = nullptr;
  for (const Call& call : calls_.calls()) {
    if (&call != &calls_.calls().back()) prefetchRange((&call + 1)->buffers, sizeof(VertexBuffers));
    const auto& [draw, material] = *call.batch;
    const FrameStats before = *stats_;
    const bool sameProgram = previous != nullptr && previous->variant == call.variant &&
                             previous->batch->material.custom == material.custom;
    if (!sameProgram) {
      program = &useProgram(call, slice);
      if (material.custom != nullptr) bindUserUniforms(*material.custom, *program, textures_);
    }
    program->set("cpDrawMaterial", material.packed());
    program->set("cpMaxAlpha", material.maxAlpha);
    if (material.extended != nullptr) {
      PbrWords words{};
      std::memcpy(&words[0].x, &material.extended->factors(), sizeof(PbrFactors));
      program->upload("cpPbrWords", std::span<const Vec4f>(words));
    }
    if (call.variant.maps != 0 && !(sameProgram && call.sharesMapsWith(*previous))) {
      bindMaps(call, *program);
    }
    bindDrawable(*draw, sameProgram ? previous->batch->draw : nullptr, *program);
    bindGeometryState(call, previous);

    call.buffers->draw(call.firstWord, call.wordsEach(), call.count);
    ++stats_->drawCalls;
    stats_->triangles += call.buffers->triangles() * call.count;
    if (draw->style.viewerOverlay) *stats_ = before;
    previous = &call;
  }
}

std::size_t Painter::cachedObjects() const {
  return geometry_.size() + deformers_.size() + textures_.size() + stacks_.size() +
         programs_.size();
}

SceneProgram& Painter::useProgram(const Call& call, Slice slice) {
  SceneProgram& program = programs_.get(call.variant, call.batch->material.custom);
  program.use();
  program.set("cpExposure", pass_.postProcess.exposure);
  program.set("cpFog", pass_.postProcess.fog);
  program.set("cpRadialFog", pass_.postProcess.radialFog ? 1.0F : 0.0F);
  if (call.variant.haze) program.upload("cpDaylightWords", pass_.postProcess.haze->words());
  program.set("cpHasLayers", Vec2f(slice.hasNearerLayer, slice.hasFartherLayer));
  program.set("cpFirstAutomaticId", pass_.firstAutomaticId);
  program.set("cpFieldSpread", static_cast<float>(GlyphField::spread));
  return program;
}

void Painter::bindMaps(const Call& call, SceneProgram& program) {
  const ShadingMaterial& material = call.batch->material;
  std::array<glm::mat3x2, textureSlotCount> transforms;
  transforms[0] = glm::mat3x2(1);  // For a sprite.
  int count = 0;
  int usesUv1 = 0;
  MapBits stacked = 0;
  forEachSlot(call.variant.maps & material.maps, [&](std::size_t slot) {
    const Texture& map = material.map(slot);
    if (count < call.variant.singleMaps()) {
      textures_.bind(count, map.image().get(), textureProperties[slot].encoding, map.sampler(),
                     slot == 0 ? material.maskLevel : 0);
    } else {
      stacked |= 1U << slot;
    }
    transforms[count++] = glm::mat3x2(glm::mat3(map.transform().matrix()));
    usesUv1 |= map.uvSet() << slot;
  });
  program.upload("cpUvTransforms",
                 std::span<const glm::mat3x2>(transforms).first(std::max(count, 1)));
  program.set("cpUsesUv1", usesUv1);
  if (material.alphaMode == AlphaMode::Mask) program.set("cpMaskTexels", material.maskTexels());
  if (stacked != 0) program.upload("cpStackSamplers", stacks_.bind(material, stacked));
}

void Painter::bindDeformer(const Mesh& mesh, SceneProgram& program) {
  const DeformerCache::Table& table = deformers_.tableOf(mesh);
  table.texels.bind(unit::deformer);
  program.set("cpVertexCount", static_cast<int>(mesh.data().positions.size()));
  program.set("cpInfluenceTexels", static_cast<int>(table.influenceTexels));
  program.set("cpMorphChannels", static_cast<int>(table.morphChannels));
}

// `previous` is the last draw, if it had the same program.
void Painter::bindDrawable(const Draw& draw, const Draw* previous, SceneProgram& program) {
  const Object* last = previous != nullptr ? previous->geometry : nullptr;
  if (draw.posed) {
    if (draw.geometry != last) bindDeformer(static_cast<const Mesh&>(*draw.geometry), program);
    program.set("cpFirstInstance", static_cast<int>(draw.first));
  } else if (draw.kind == Kind::LineSet) {
    program.set("cpPixels", static_cast<const LineSet&>(*draw.geometry).width());
  } else if (draw.kind == Kind::PointSet) {
    program.set("cpPixels", static_cast<const PointSet&>(*draw.geometry).pointSize());
  } else if (draw.kind == Kind::Text) {
    const auto& text = static_cast<const Text&>(*draw.geometry);
    program.set("cpRectangle", rectangleOf(text));
    if (last != nullptr && static_cast<const Text*>(last)->font() == text.font()) return;
    stats_->bytesUploaded += atlases_.of(text.font()).bind(0);
  } else if (draw.kind == Kind::Sprite) {
    const auto& sprite = static_cast<const Sprite&>(*draw.geometry);
    program.set("cpRectangle", rectangleOf(sprite));
    if (last != nullptr && static_cast<const Sprite*>(last)->image() == sprite.image()) return;
    textures_.bind(0, sprite.image().get(), TextureEncoding::SrgbColor, {Wrap::Clamp, Wrap::Clamp});
  }
}

void Painter::bindGeometryState(const Call& call, const Call* previous) const {
  const bool first = previous == nullptr;
  const bool mirrored = call.batch->draw->mirrored;
  if (first || previous->culls != call.culls) setEnabled(GL_CULL_FACE, call.culls);
  if (first || previous->batch->draw->mirrored != mirrored) glFrontFace(mirrored ? GL_CW : GL_CCW);
  if (first || previous->merged != call.merged) {
    glBindBuffer(GL_ARRAY_BUFFER, (call.merged ? mergedInstances_ : rows_).name());
  }
}

}  // namespace coppice::detail::render::gl
