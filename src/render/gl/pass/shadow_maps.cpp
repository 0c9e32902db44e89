#include "render/gl/pass/shadow_maps.h"

#include "render/gl/api/target.h"

namespace coppice::detail::render::gl {

void ShadowMaps::draw(const ShadowPlan& plan) {
  if (plan.empty()) return;
  const int layerSize = layerSizeOf(plan);
  bindTexture(unit::shadowMaps, GL_TEXTURE_2D_ARRAY, texture_.name());
  reserve(layerCountOf(plan), layerSize);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  setRasterState(DepthUse::TestAndWrite, Blending::None);
  glEnable(GL_DEPTH_CLAMP);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(-1, -4);

  int layer = -1;
  for (const ShadowMap& map : plan) {
    if (std::exchange(layer, map.layer) != map.layer) {
      glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_.name(), 0, layer);
      requireCompleteFramebuffer({layerSize, layerSize});
      clearDepth();
    }
    glViewport(map.corner.x, map.corner.y, map.viewpoint.size.width, map.viewpoint.size.height);
    painter_->setView(map.viewpoint, map.casters);
    painter_->paint(map.batches, {.output = Output::Shadow, .twoSided = true});
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_DEPTH_CLAMP);
}

void ShadowMaps::reserve(int layers, int layerSize) {
  if (layers <= layers_ && layerSize == layerSize_) return;
  constexpr GLenum target = GL_TEXTURE_2D_ARRAY;
  layers_ = 0;
  glTexImage3D(target, 0, GL_DEPTH_COMPONENT32F, layerSize, layerSize, layers, 0,
               GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
  setFilter(target, GL_LINEAR, GL_LINEAR);
  glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  throwIfFailed();
  layers_ = layers;
  layerSize_ = layerSize;
}

}  // namespace coppice::detail::render::gl
