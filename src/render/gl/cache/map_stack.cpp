#include "render/gl/cache/map_stack.h"

#include <algorithm>

#include "render/texture/image_prep.h"

namespace coppice::detail::render::gl {

std::span<const Vec4f> MapStacks::bind(const ShadingMaterial& material, MapBits slots) {
  std::vector<Layer> layers;
  samplers_.clear();
  forEachSlot(slots, [&](std::size_t slot) {
    const Texture& map = material.map(slot);
    const Sampler& sampler = map.sampler();
    layers.push_back({map.image()->data(), textureProperties[slot].encoding});
    const Size size = sampler.magnify == Filter::Nearest ? layers.back().image.size() : Size{0, 0};
    samplers_.emplace_back(static_cast<int>(sampler.wrapU), static_cast<int>(sampler.wrapV),
                           size.width, size.height);
  });
  Stack& stack = stacks_.get(*material.extended, [](Stack&, auto) {});
  bindTexture(unit::mapStack, GL_TEXTURE_2D_ARRAY, stack.texture.name());
  if (layers != stack.layers) upload(layers);
  stack.layers = std::move(layers);  // Equal images then share their pixels, and compare at once.
  return samplers_;
}

void MapStacks::upload(std::span<const Layer> layers) {
  constexpr GLenum target = GL_TEXTURE_2D_ARRAY;
  // Small images are enlarged, so that one which is not filtered keeps its texels apart.
  constexpr int least = 64;
  const int most = std::min(capabilities_->device.maxSize, 2048);
  Size size{least, least};
  for (const Layer& layer : layers) {
    size = {std::clamp(layer.image.size().width, size.width, most),
            std::clamp(layer.image.size().height, size.height, most)};
  }
  glTexImage3D(target, 0, GL_RGBA16F, size.width, size.height, static_cast<GLsizei>(layers.size()),
               0, GL_RGBA, GL_FLOAT, nullptr);
  GLint index = 0;
  for (const auto& [image, encoding] : layers) {
    const std::vector<Vec4f> texels = linearTexels(image, encoding, size);
    glTexSubImage3D(target, 0, 0, 0, index++, size.width, size.height, 1, GL_RGBA, GL_FLOAT,
                    texels.data());
    stats_->bytesUploaded += std::span(texels).size_bytes();
  }
  glGenerateMipmap(target);
  setFilter(target, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
}

}  // namespace coppice::detail::render::gl
