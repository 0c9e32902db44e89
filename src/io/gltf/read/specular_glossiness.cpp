// A dielectric with an infinite index of refraction reflects all light head-on, so its specular
// colour is its whole reflectance, as in the specular-glossiness model. The conversion therefore
// needs no guess at a metalness, and each texture keeps its size, coordinates and transform. See
// the section on conversions in the specification of KHR_materials_specular.

#include "io/gltf/read/specular_glossiness.h"

#include <algorithm>
#include <cmath>

#include "coppice/core/parallel.h"

#include "io/gltf/schema/material_keys.h"

namespace coppice::detail::gltf {
namespace {

// glTF also lets 0 stand for infinity, but Filament, for one, takes that as 1, which reflects
// nothing. This gives 99.6% in any program.
constexpr float nearlyInfiniteIor = 1000;

float glossinessOf(const Json& extension) {
  return std::clamp(extension["glossinessFactor"].single(1), 0.0F, 1.0F);
}

/// Grey, since the metalness in its blue is multiplied by 0.
ImageData roughnessFromGlossiness(const ImageData& image, float factor) {
  const Size size = image.size();
  const auto width = static_cast<std::size_t>(size.width);
  std::vector<std::uint8_t> bytes(width * size.height);
  parallelFor(size.height, 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y) {
      for (std::size_t x = 0; x < width; ++x) {
        const float alpha = image.pixel(static_cast<int>(x), static_cast<int>(y)).a;
        const float glossiness = alpha > 0 ? factor * std::min(alpha, 1.0F) : 0;
        bytes[y * width + x] = static_cast<std::uint8_t>(std::lrint(255 * (1 - glossiness)));
      }
    }
  });
  return ImageData(size, 1, std::move(bytes)).as(ImageKind::Data);
}

}  // namespace

Json specularGlossinessOf(const Json& material) {
  const Json extensions = material["extensions"];
  // An unlit material takes its colour from the core model, if it has that.
  const bool isOverruled = extensions["KHR_materials_unlit"] && material["pbrMetallicRoughness"];
  return isOverruled ? extensions.missing() : extensions["KHR_materials_pbrSpecularGlossiness"];
}

void convertSpecularGlossiness(const Json& extension, PbrFactors& factors) {
  factors.baseColor = extension["diffuseFactor"].vector(Rgba(1));
  factors.metallic = 0;
  factors.roughness = 1 - glossinessOf(extension);
  factors.ior = nearlyInfiniteIor;
  factors.specular = 1;
  factors.specularColor = extension["specularFactor"].vector(Color(1));
}

Json textureInfoOf(const Json& material, const TextureProperty& texture) {
  using enum TextureSlot;
  if (const Json extension = specularGlossinessOf(material)) {
    if (texture.slot == BaseColor) return extension["diffuseTexture"];
    if (texture.slot == SpecularColor) return extension["specularGlossinessTexture"];
    if (texture.slot == MetallicRoughness || texture.slot == Specular) return material.missing();
  }
  return memberAt(material, texture.gltfKey);
}

void RoughnessMaps::request(const std::shared_ptr<PbrMaterial>& material, const Json& extension) {
  if (material->texture(TextureSlot::SpecularColor)) requests_.push_back({material, extension});
}

void RoughnessMaps::makeAll(const Document& document) {
  for (const auto& [material, extension] : std::exchange(requests_, {})) {
    const std::shared_ptr<Texture> source = material->texture(TextureSlot::SpecularColor);
    const ImageData& pixels = source->image()->data();
    const float factor = glossinessOf(extension);
    const bool hasAlpha = !pixels.empty() && pixels.channels() % 2 == 0;
    if (!hasAlpha || factor == 0) continue;

    std::shared_ptr<Image>& image = images_[{source->image().get(), factor}];
    if (!image) {
      document.reserve(extension, pixels.size().width, pixels.size().height);
      image = make<Image>(roughnessFromGlossiness(pixels, factor));
    }
    const auto texture = make<Texture>(image, source->sampler());
    texture->setTransform(source->transform());
    texture->setUvSet(source->uvSet());
    material->setTexture(TextureSlot::MetallicRoughness, texture);
    material->setRoughness(1);
  }
}

}  // namespace coppice::detail::gltf
