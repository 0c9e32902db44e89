#include "render/gl/cache/texture_cache.h"

namespace coppice::detail::render::gl {
namespace {

GLint wrapMode(Wrap wrap) {
  if (wrap == Wrap::Repeat) return GL_REPEAT;
  return wrap == Wrap::Clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

GLint filterMode(Filter filter, MipFilter mipmaps) {
  const bool linear = filter == Filter::Linear;
  switch (mipmaps) {
    case MipFilter::Nearest:
      return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
    case MipFilter::Linear:
      return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    default:
      return linear ? GL_LINEAR : GL_NEAREST;
  }
}

}  // namespace

std::size_t uploadImage(const ImageData& image, TextureEncoding encoding, int maxSize) {
  const ImageData prepared = preparedImage(image, encoding, maxSize);
  const auto [width, height] = prepared.size();
  const GLenum layout = prepared.channels() == 3 ? GL_RGB : GL_RGBA;
  if (prepared.isFloat()) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, layout, GL_FLOAT,
                 prepared.floats().data());
    return prepared.floats().size() * sizeof(float);
  }
  glTexImage2D(GL_TEXTURE_2D, 0,
               encoding == TextureEncoding::SrgbColor ? GL_SRGB8_ALPHA8 : GL_RGBA8, width, height,
               0, layout, GL_UNSIGNED_BYTE, prepared.bytes().data());
  return prepared.bytes().size();
}

void TextureCache::bind(int textureUnit, const Image* image, TextureEncoding encoding,
                        const Sampler& sampler, int maskLevel) {
  glBindSampler(textureUnit, samplerObject(sampler));
  if (image == nullptr || image->data().empty()) {
    bindWhite(textureUnit);
    return;
  }
  if (maskLevel > 0) {
    bindMask(textureUnit, *image, maskLevel);
    return;
  }
  Copy& copy = images_[static_cast<std::size_t>(encoding)].get(*image, [&](Copy& stale, auto) {
    stale = {};
    bindTexture(textureUnit, GL_TEXTURE_2D, stale.texture.name());
    stats_->bytesUploaded += uploadImage(image->data(), encoding, capabilities_->device.maxSize);
  });
  bindTexture(textureUnit, GL_TEXTURE_2D, copy.texture.name());
  if (sampler.mipmaps != MipFilter::Off && !copy.mipmapped) {
    glGenerateMipmap(GL_TEXTURE_2D);
    copy.mipmapped = true;
  }
}

void TextureCache::freeOrphans() {
  for (auto& images : images_) images.freeOrphans();
  masks_.freeOrphans();
}

void TextureCache::bindMask(int textureUnit, const Image& image, int level) {
  Copy& copy = masks_.get(image, level);
  bindTexture(textureUnit, GL_TEXTURE_2D, copy.texture.name());
  if (copy.mipmapped) return;
  constexpr TextureEncoding encoding = TextureEncoding::SrgbColor;
  const int maxSize = capabilities_->device.maxSize;
  const ImageData prepared = preparedImage(image.data(), encoding, maxSize);
  stats_->bytesUploaded += uploadImage(withAlphaCut(prepared, level), encoding, maxSize);
  glGenerateMipmap(GL_TEXTURE_2D);
  stats_->bytesUploaded += uploadImage(prepared, encoding, maxSize);
  copy.mipmapped = true;
}

void TextureCache::bindWhite(int textureUnit) {
  const bool isNew = !white_;
  bindTexture(textureUnit, GL_TEXTURE_2D, (isNew ? white_.emplace() : *white_).name());
  if (isNew) uploadImage({{1, 1}, 1, Array<std::uint8_t>{255}}, TextureEncoding::LinearData, 1);
}

GLuint TextureCache::samplerObject(const Sampler& sampler) {
  for (const auto& [known, object] : samplers_) {
    if (known == sampler) return object.name();
  }
  const GLuint name = samplers_.emplace_back(sampler, SamplerObject()).second.name();
  const GLint minify = filterMode(sampler.minify, sampler.mipmaps);
  glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wrapMode(sampler.wrapU));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wrapMode(sampler.wrapV));
  glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, minify);
  glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filterMode(sampler.magnify, MipFilter::Off));
  if (capabilities_->anisotropy > 1 && minify == GL_LINEAR_MIPMAP_LINEAR &&
      sampler.magnify == Filter::Linear) {
    glSamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY, capabilities_->anisotropy);
  }
  return name;
}

}  // namespace coppice::detail::render::gl
