#include "render/gl/light/shadow_maps.h"

#include "render/gl/target.h"

namespace coppice::detail::render::gl {

void ShadowMaps::draw(std::span<const ShadowView> views, const Vec3& eye, int mapSize) {
  bindTexture(unit::shadowMaps, GL_TEXTURE_2D_ARRAY, texture_.name());
  reserve(static_cast<int>(views.size()), mapSize);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  glViewport(0, 0, mapSize, mapSize);
  setRasterState(DepthUse::TestAndWrite, Blending::None);
  glEnable(GL_DEPTH_CLAMP);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(-1, -4);

  GLint layer = 0;
  for (const ShadowView& view : views) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_.name(), 0, layer++);
    requireCompleteFramebuffer({mapSize, mapSize});
    clearDepth();
    drawCasters(view, eye);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_DEPTH_CLAMP);
}

void ShadowMaps::reserve(int layers, int mapSize) {
  if (layers <= layers_ && mapSize == mapSize_) return;
  constexpr GLenum target = GL_TEXTURE_2D_ARRAY;
  layers_ = 0;
  glTexImage3D(target, 0, GL_DEPTH_COMPONENT32F, mapSize, mapSize, layers, 0, GL_DEPTH_COMPONENT,
               GL_FLOAT, nullptr);
  setFilter(target, GL_LINEAR, GL_LINEAR);
  glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  throwIfFailed();
  layers_ = layers;
  mapSize_ = mapSize;
}

void ShadowMaps::drawCasters(const ShadowView& view, const Vec3& eye) {
  Mat4 worldFromLight = view.relativeFromLight;
  worldFromLight[3] += Vec4(eye, 0);
  builder_->cull(worldFromLight, view.casterVolume, casters_);
  std::vector<Batch> batches = batchesOf(casters_);
  std::erase_if(batches, [](const Batch& batch) {
    return batch.draw->kind != Kind::Shape || batch.draw->style.overlay;
  });
  painter_->aim({worldFromLight, view.clipFromLight, {mapSize_, mapSize_}}, casters_);
  painter_->paint(batches, {.output = Output::Shadow, .twoSided = true});
}

ShadowRecord shadowRecordOf(const ShadowView& view, int mapSize) {
  const Mat4 mapFromClip = toMatrix({.translation = {0.5, 0.5, 0}, .scale = {0.5, 0.5, 1}});
  return {.mapFromRelative =
              glm::mat4(mapFromClip * view.clipFromLight * glm::inverse(view.relativeFromLight)),
          .reach = static_cast<float>(view.reach),
          .texelSize = static_cast<float>(2 / (view.clipFromLight[0][0] * mapSize))};
}

}  // namespace coppice::detail::render::gl
