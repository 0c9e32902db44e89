#include "io/imported/imported_material.h"

#include <algorithm>

#include <fmt/core.h>

namespace coppice::detail::imported {

std::shared_ptr<Material> makeMaterial(Source& source, const std::string& name,
                                       const ImportedMaterial& from) {
  const std::shared_ptr<Texture> emissive = from.emissive.value_or(nullptr);
  const std::shared_ptr<Texture> color = from.unlit ? emissive : from.diffuse.value_or(nullptr);

  PhongFactors factors = from.factors;
  if (color) factors.diffuse = from.diffuseTint;
  if (from.emissive) factors.emissive = emissive ? from.emissiveTint : Color(0);
  // An exponent of 0 would spread the highlight over the whole surface.
  if (from.lambert || factors.specularExponent < 1) factors.specular = Color(0);
  factors.specularExponent = std::max(factors.specularExponent, 1.0F);
  // Exporters disagree about which end is clear, and nobody saves a material that cannot be seen.
  if (factors.transparency == 1 || from.opacity) factors.transparency = 0;

  std::shared_ptr<Material> material;
  if (from.unlit) {
    material = make<UnlitMaterial>(Rgba(factors.emissive, 1 - factors.transparency));
    if (factors.transparency > 0) material->setAlphaMode(AlphaMode::Blend);
  } else {
    material = make<PhongMaterial>(factors);
    material->setTexture(TextureSlot::Normal, from.normal.value_or(nullptr));
    material->setTexture(TextureSlot::Emissive, emissive);
  }
  material->setName(name);
  material->setTexture(TextureSlot::BaseColor, color);
  if (from.opacity && *from.opacity) useOpacityTexture(source, **from.opacity, *material);
  return material;
}

void useOpacityTexture(Source& source, const Texture& opacity, Material& material) {
  const std::shared_ptr<Texture> color = material.texture(TextureSlot::BaseColor);
  if (color && opacity.image() == color->image()) {
    material.setAlphaMode(AlphaMode::Blend);
  } else {
    source.warn({}, fmt::format("material {} is shown opaque, since its transparency is in a "
                                "texture other than its colour's",
                                quote(material.name())));
  }
}

}  // namespace coppice::detail::imported
