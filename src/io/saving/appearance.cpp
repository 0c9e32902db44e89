#include "io/saving/appearance.h"

#include <algorithm>
#include <cmath>

#include "coppice/geometry/material_properties.h"

#include "scene/resources/material_rules.h"

namespace coppice::detail {
namespace {

MaterialModel nearestModel(const Material& material) {
  if (dynamic_cast<const PbrMaterial*>(&material) != nullptr) return MaterialModel::Pbr;
  if (dynamic_cast<const PhongMaterial*>(&material) != nullptr) return MaterialModel::Phong;
  return MaterialModel::Unlit;
}

PbrFactors nearestPbrFactors(const DrawItem& item) {
  if (const auto* pbr = dynamic_cast<const PbrMaterial*>(item.material)) return pbr->factors();
  PbrFactors factors{.metallic = 0};
  if (const auto* phong = dynamic_cast<const PhongMaterial*>(item.material)) {
    const PhongFactors& own = phong->factors();
    factors.baseColor = {own.diffuse, 1 - own.transparency};
    factors.emissive = own.emissive;
    // A Blinn-Phong lobe is a Beckmann one with a slope of sqrt(2 / (n + 2)): Walter et al., 2007.
    if (own.specular != Color(0)) factors.roughness = roughnessOfExponent(own.specularExponent);
  } else if (const auto* unlit = dynamic_cast<const UnlitMaterial*>(item.material)) {
    factors.baseColor = unlit->color();
  } else if (item.kind == Kind::Shape) {
    factors.baseColor = {defaultColorOf(item.mesh().data()), 1};
  }
  return factors;
}

}  // namespace

MaterialData appearanceOf(const DrawItem& item, float transparency) {
  const Material* material = item.material;
  MaterialData look{.factors = nearestPbrFactors(item)};
  PbrFactors& factors = look.factors;
  forEachFactor<PbrFactors>([&](const MaterialProperty& property, auto member) {
    factors.*member = glm::clamp(factors.*member, property.range.minimum, property.range.maximum);
  });

  if (material != nullptr) {
    look.name = material->name();
    look.alphaMode = material->alphaMode();
    look.alphaCutoff = material->alphaCutoff();
  }
  if (dynamic_cast<const PhongMaterial*>(material) != nullptr && factors.baseColor.a < 1) {
    look.alphaMode = AlphaMode::Blend;
  }
  if (transparency > 0) {
    const float own = look.alphaMode == AlphaMode::Blend ? factors.baseColor.a : 1;
    factors.baseColor.a = std::min(own, 1 - transparency);
    look.alphaMode = AlphaMode::Blend;
  }

  look.unlit = item.kind != Kind::Shape || dynamic_cast<const UnlitMaterial*>(material) != nullptr;
  if (look.unlit) factors = {.baseColor = factors.baseColor, .metallic = 0};
  look.doubleSided = item.kind == Kind::Shape
                         ? !cullsBackFaces(material, item.mesh().data())
                         : material != nullptr && material->sidedness() == Sidedness::Both;
  return look;
}

float roughnessOfExponent(float exponent) { return std::sqrt(std::sqrt(2 / (exponent + 2))); }

const Texture* visibleTexture(const DrawItem& item, TextureSlot slot) {
  const Material* material = item.material;
  if (material == nullptr || item.kind != Kind::Shape) return nullptr;
  const Texture* texture = material->texture(slot).get();
  if (texture == nullptr || !texture->image() || texture->image()->data().empty()) return nullptr;
  if (!propertyOf(slot).isUsedBy(nearestModel(*material))) return nullptr;
  // A layer's maps are projected, and need no coordinates.
  if (isDetailLayerMap(slot)) return texture;
  const MeshData& mesh = item.mesh().data();
  return (texture->uvSet() == 0 ? mesh.uv0 : mesh.uv1).empty() ? nullptr : texture;
}

}  // namespace coppice::detail
