#include "coppice/scene/material.h"

#include "coppice/geometry/material_properties.h"
#include "coppice/scene/clone.h"

#include "core/math/finite.h"
#include "core/text/numbers.h"
#include "scene/resources/material_rules.h"

namespace coppice {
namespace {

template <class Factors, class Field>
Factors withFactor(Factors factors, Field Factors::* field, const Field& value) {
  factors.*field = value;
  return factors;
}

void checkFactor(const MaterialProperty& property, float value) {
  detail::requireFinite(value, property.noun);
  const auto [minimum, maximum, enforced] = property.range;
  if (!enforced || (value >= minimum && value <= maximum)) return;
  const std::string noun(property.noun);
  if (value < 0 && minimum == 0) throw UsageError(noun + " cannot be negative");
  const std::string least = detail::formatNumber(minimum);
  if (std::isinf(maximum)) throw UsageError(noun + " must be at least " + least);
  throw UsageError(noun + " must be from " + least + " to " + detail::formatNumber(maximum));
}

template <class Vector>
void checkFactor(const MaterialProperty& property, const Vector& value) {
  for (int index = 0; index < Vector::length(); ++index) checkFactor(property, value[index]);
}

template <class Factors>
void checkFactors(const Factors& factors) {
  forEachFactor<Factors>([&](const MaterialProperty& property, auto member) {
    checkFactor(property, factors.*member);
  });
}

}  // namespace

using detail::requireFinite;

std::shared_ptr<Texture> Material::texture(TextureSlot slot) const {
  const auto index = static_cast<std::size_t>(slot);
  if (index < coreTextureSlotCount) return textures_[index].shared();
  return rareTextures_ ? rareTextures_->at(index - coreTextureSlotCount).shared() : nullptr;
}

void Material::setTexture(TextureSlot slot, std::shared_ptr<Texture> texture) {
  const auto index = static_cast<std::size_t>(slot);
  if (index >= slotsInUse()) {
    if (!texture) return;
    if (!rareTextures_) rareTextures_ = std::make_unique<RareTextures>();
  }
  detail::Held<Texture>& held = index < coreTextureSlotCount
                                    ? textures_[index]
                                    : rareTextures_->at(index - coreTextureSlotCount);
  if (held.set(*this, std::move(texture))) notify(Actions::AppearanceModified);
}

void Material::setAlphaCutoff(float cutoff) {
  assign(alphaCutoff_, requireFinite(cutoff, "an alpha cutoff"));
}

std::shared_ptr<Object> Material::withSurfaceCopied(std::shared_ptr<Material> copy,
                                                    CloneMap& map) const {
  for (std::size_t index = 0; index < slotsInUse(); ++index) {
    const auto slot = static_cast<TextureSlot>(index);
    copy->setTexture(slot, map.part(texture(slot)));
  }
  copy->alphaMode_ = alphaMode_;
  copy->alphaCutoff_ = alphaCutoff_;
  copy->sidedness_ = sidedness_;
  return copy;
}

void PbrMaterial::setFactors(const PbrFactors& factors) {
  checkFactors(factors);
  assign(factors_, factors);
}

void PbrMaterial::setBaseColor(const Rgba& color) {
  setFactors(withFactor(factors_, &PbrFactors::baseColor, color));
}

void PbrMaterial::setMetallic(float metallic) {
  setFactors(withFactor(factors_, &PbrFactors::metallic, metallic));
}

void PbrMaterial::setRoughness(float roughness) {
  setFactors(withFactor(factors_, &PbrFactors::roughness, roughness));
}

void PbrMaterial::setEmissive(const Color& color) {
  setFactors(withFactor(factors_, &PbrFactors::emissive, color));
}

std::shared_ptr<Object> PbrMaterial::duplicate(CloneMap& map) const {
  return withSurfaceCopied(make<PbrMaterial>(factors_), map);
}

void PhongMaterial::setFactors(const PhongFactors& factors) {
  checkFactors(factors);
  assign(factors_, factors);
}

void PhongMaterial::setDiffuse(const Color& color) {
  setFactors(withFactor(factors_, &PhongFactors::diffuse, color));
}

void PhongMaterial::setSpecular(const Color& color) {
  setFactors(withFactor(factors_, &PhongFactors::specular, color));
}

void PhongMaterial::setEmissive(const Color& color) {
  setFactors(withFactor(factors_, &PhongFactors::emissive, color));
}

void PhongMaterial::setTransparency(float transparency) {
  setFactors(withFactor(factors_, &PhongFactors::transparency, transparency));
}

std::shared_ptr<Object> PhongMaterial::duplicate(CloneMap& map) const {
  return withSurfaceCopied(make<PhongMaterial>(factors_), map);
}

void UnlitMaterial::setColor(const Rgba& color) {
  assign(color_, requireFinite(color, "a colour"));
}

std::shared_ptr<Object> UnlitMaterial::duplicate(CloneMap& map) const {
  return withSurfaceCopied(make<UnlitMaterial>(color_), map);
}

std::shared_ptr<Material> detail::materialFromData(
    const MaterialData& data,
    const std::function<std::shared_ptr<Image>(const ImageData&)>& imageFor) {
  std::shared_ptr<Material> material;
  if (data.unlit) {
    material = make<UnlitMaterial>(data.factors.baseColor);
  } else {
    material = make<PbrMaterial>(data.factors);
  }
  if (!data.name.empty()) material->setName(data.name);
  material->setAlphaMode(data.alphaMode);
  material->setAlphaCutoff(data.alphaCutoff);
  material->setSidedness(data.doubleSided ? Sidedness::Both : Sidedness::Front);
  for (std::size_t slot = 0; slot < data.textures.size(); ++slot) {
    const TextureData& source = data.textures[slot];
    if (source.image.empty()) continue;
    const auto texture = make<Texture>(imageFor(source.image), source.sampler);
    texture->setTransform(source.transform);
    texture->setUvSet(source.uvSet);
    material->setTexture(static_cast<TextureSlot>(slot), texture);
  }
  return material;
}

}  // namespace coppice
