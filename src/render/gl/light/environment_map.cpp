#include "render/gl/light/environment_map.h"

#include <algorithm>

#include "render/gl/cache/texture_cache.h"
#include "render/gl/target.h"

namespace coppice::detail::render::gl {
namespace {

constexpr int reflectionLevels = 5;  // As in pbr.glsl.

TextureObject emptyCubeMap(int side) {
  TextureObject cube;
  bindTexture(unit::scratch, GL_TEXTURE_CUBE_MAP, cube.name());
  setFilter(GL_TEXTURE_CUBE_MAP, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, reflectionLevels - 1);
  for (int level = 0; level < reflectionLevels; ++level) {
    for (GLenum face = 0; face < 6; ++face) {
      glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGBA16F, side >> level,
                   side >> level, 0, GL_RGBA, GL_FLOAT, nullptr);
    }
  }
  return cube;
}

}  // namespace

void EnvironmentMap::select(const ImageData& panorama) {
  if (panorama != chosen_) {
    irradiance_.reset();
    panorama_.reset();
    reflections_.reset();
  }
  chosen_ = panorama;  // Even if equal: sharing its pixels makes the next comparison instant.
}

const Irradiance& EnvironmentMap::irradiance() {
  if (!irradiance_) irradiance_ = irradianceOf(image());
  return *irradiance_;
}

void EnvironmentMap::bindPanorama(int textureUnit) {
  if (!panorama_) {
    TextureObject texture;
    bindTexture(textureUnit, GL_TEXTURE_2D, texture.name());
    stats_->bytesUploaded += uploadImage(image(), Encoding::Srgb, capabilities_->device.maxSize);
    glGenerateMipmap(GL_TEXTURE_2D);
    setFilter(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    panorama_ = std::move(texture);
  }
  bindTexture(textureUnit, GL_TEXTURE_2D, panorama_->name());
}

void EnvironmentMap::bindReflections() {
  if (!reflections_) reflections_ = prefiltered();
  bindTexture(unit::reflections, GL_TEXTURE_CUBE_MAP, reflections_->name());
}

TextureObject EnvironmentMap::prefiltered() {
  // The built-in sky is smooth, and every first picture waits for it. A photograph may hold a sun.
  const bool smooth = chosen_.empty();
  const int side = smooth ? 64 : 256;
  TextureObject cube = emptyCubeMap(side);
  const FramebufferObject framebuffer;
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
  bindPanorama(unit::input);
  setRasterState(DepthUse::None, Blending::None);
  const Program& program = screen_->use("prefilter.frag.glsl");
  for (int level = 0; level < reflectionLevels; ++level) {
    const int levelSide = side >> level;
    const float share = static_cast<float>(level) / (reflectionLevels - 1);
    glViewport(0, 0, levelSide, levelSide);
    program.set("cpSide", static_cast<float>(levelSide));
    program.set("cpRoughness", share * (0.4F + 0.6F * share));  // Inverted in pbr.glsl.
    program.set("cpSampleCount", level == 0 ? 1 : (smooth ? 8 : 32) << level);
    for (int face = 0; face < 6; ++face) {
      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                             GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube.name(), level);
      requireCompleteFramebuffer({levelSide, levelSide});
      program.set("cpFace", face);
      screen_->run();
    }
  }
  return cube;
}

}  // namespace coppice::detail::render::gl
