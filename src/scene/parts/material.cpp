#include "coppice/scene/material.h"

#include "coppice/scene/clone.h"

#include "scene/checks.h"

namespace coppice {
namespace {

template <class Factors, class Field>
Factors withFactor(Factors factors, Field Factors::* field, const Field& value) {
  factors.*field = value;
  return factors;
}

}  // namespace

using detail::requireFinite;

std::shared_ptr<Texture> Material::texture(TextureSlot slot) const {
  return textures_.at(static_cast<std::size_t>(slot)).shared();
}

void Material::setTexture(TextureSlot slot, std::shared_ptr<Texture> texture) {
  if (textures_.at(static_cast<std::size_t>(slot)).set(*this, std::move(texture))) {
    notify(Actions::AppearanceModified);
  }
}

void Material::setAlphaCutoff(float cutoff) {
  assign(alphaCutoff_, requireFinite(cutoff, "an alpha cutoff"));
}

std::shared_ptr<Object> Material::withSurfaceCopied(std::shared_ptr<Material> copy,
                                                    CloneMap& map) const {
  for (std::size_t slot = 0; slot < textures_.size(); ++slot) {
    copy->textures_[slot].set(*copy, map.part(textures_[slot].shared()));
  }
  copy->alphaMode_ = alphaMode_;
  copy->alphaCutoff_ = alphaCutoff_;
  copy->sidedness_ = sidedness_;
  return copy;
}

void PbrMaterial::setFactors(const PbrFactors& factors) {
  requireFinite(factors.baseColor, "a base colour");
  requireFinite(factors.metallic, "a metalness");
  requireFinite(factors.roughness, "a roughness");
  requireFinite(factors.emissive, "an emissive colour");
  requireFinite(factors.normalScale, "a normal scale");
  requireFinite(factors.occlusionStrength, "an occlusion strength");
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
  requireFinite(factors.diffuse, "a diffuse colour");
  requireFinite(factors.specular, "a specular colour");
  detail::requireNotNegative(factors.specularExponent, "a specular exponent");
  requireFinite(factors.emissive, "an emissive colour");
  requireFinite(factors.ambientIntensity, "an ambient intensity");
  detail::requireShare(factors.transparency, "a transparency");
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

}  // namespace coppice
