#include "io/fbx/objects/materials.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "io/fbx/objects/pbr_material.h"

namespace coppice::detail::fbx {
namespace {

Color materialColor(const Vec3& color) {
  return {imported::materialNumber(color.r), imported::materialNumber(color.g),
          imported::materialNumber(color.b)};
}

PhongFactors phongFactorsOf(const Element& material) {
  const auto number = [&](const char* key, double fallback) {
    return imported::materialNumber(material.number(key, fallback));
  };
  const auto color = [&](const char* key, double fallback) {
    return materialColor(material.vector(key, Vec3(fallback)));
  };
  // `Diffuse` and `Opacity` are the products that exporters add for older readers.
  const bool onlyProduct = !material.ownProperty("DiffuseColor") && material.ownProperty("Diffuse");
  const Color clear = color("TransparentColor", 0) * number("TransparencyFactor", 1);
  const float transparency = material.ownProperty("Opacity") ? 1 - number("Opacity", 1)
                                                             : (clear.r + clear.g + clear.b) / 3;
  return {.diffuse = onlyProduct ? color("Diffuse", 0)
                                 : color("DiffuseColor", 0.8) * number("DiffuseFactor", 1),
          .specular = color("SpecularColor", 0) * number("SpecularFactor", 1),
          .specularExponent = number("ShininessExponent", 20),
          .emissive = color("EmissiveColor", 0) * number("EmissiveFactor", 1),
          .transparency = std::clamp(transparency, 0.0F, 1.0F)};
}

/// Blender means a 0 beside a map. Other exporters leave their default there.
Color tintOfMap(const Document& document, const Vec3& stated) {
  const Color tint = materialColor(stated);
  return tint == Color(0) && !document.isFromBlender() ? Color(1) : tint;
}

/// A map takes the place of the colour or of the factor, whichever it is connected to.
Color emissiveTintOf(const Document& document, const Element& material, const TextureSlots& slots) {
  if (!slots.left().contains("EmissiveColor")) {
    return tintOfMap(document, material.vector("EmissiveColor", Vec3(0)));
  }
  if (slots.left().contains("EmissiveFactor")) return Color(1);
  return tintOfMap(document, Vec3(material.number("EmissiveFactor", 1)));
}

std::shared_ptr<Material> readPhongMaterial(const Document& document, const Element& material,
                                            TextureSlots& slots) {
  const auto either = [&](const char* property, const char* other) {
    const imported::NamedTexture texture = slots.take(property);
    return texture ? texture : slots.take(other);
  };
  const Color emissiveTint = emissiveTintOf(document, material, slots);
  return imported::makeMaterial(
      document.source(), material.name,
      {.factors = phongFactorsOf(material),
       .lambert = toLower(material.record->child("ShadingModel").field(0).text) == "lambert",
       .diffuse = either("DiffuseColor", "Maya|DiffuseTexture"),
       .normal = either("NormalMap", "Maya|NormalTexture"),
       .emissive = either("EmissiveColor", "EmissiveFactor"),
       .opacity = either("TransparentColor", "TransparencyFactor"),
       .diffuseTint = tintOfMap(document, Vec3(material.number("DiffuseFactor", 1))),
       .emissiveTint = emissiveTint});
}

/// Blender writes its Principled shader into a Phong material's properties. This takes it out
/// again, if it has what Phong cannot show. Null if not.
std::shared_ptr<Material> restorePrincipled(const Element& material, const PhongMaterial& phong,
                                            TextureSlots& slots, RoughnessMaps& roughnessMaps) {
  const auto fraction = [](double number) {
    return std::min(imported::materialNumber(number), 1.0F);
  };
  const float metallic = fraction(material.number("ReflectionFactor", 0));
  const bool scalesNormals =
      phong.texture(TextureSlot::Normal) && material.number("BumpFactor", 1) != 1;
  if (metallic == 0 && !scalesNormals && !slots.left().contains("ReflectionFactor")) return nullptr;
  const PhongFactors& from = phong.factors();
  const auto pbr = make<PbrMaterial>(
      PbrFactors{.baseColor = Rgba(glm::min(from.diffuse, 1.0F), 1 - from.transparency),
                 .metallic = metallic,
                 .roughness = 1 - fraction(std::sqrt(material.number("Shininess", 20)) / 10),
                 .emissive = from.emissive,
                 .specular = fraction(4 * material.number("SpecularFactor", 0.25))});
  pbr->setName(material.name);
  pbr->setAlphaMode(from.transparency > 0 ? AlphaMode::Blend : phong.alphaMode());
  for (const auto slot : {TextureSlot::BaseColor, TextureSlot::Normal, TextureSlot::Emissive}) {
    pbr->setTexture(slot, phong.texture(slot));
  }
  slots.drop("Shininess");  // The same map again.
  roughnessMaps.request({pbr, slots.take("ShininessExponent").value_or(nullptr),
                         slots.take("ReflectionFactor").value_or(nullptr)});
  return pbr;
}

void readNormalScale(const Document& document, const Element& element, Material& material) {
  if (!material.texture(TextureSlot::Normal)) return;
  const float scale = tintOfMap(document, Vec3(element.number("BumpFactor", 1))).r;
  if (auto* pbr = dynamic_cast<PbrMaterial*>(&material)) {
    PbrFactors factors = pbr->factors();
    factors.normalScale = scale;
    pbr->setFactors(factors);
  } else if (std::abs(scale - 1) > 1e-3F) {
    document.warn(*element.record, fmt::format("the BumpFactor of material {} is left out, so its "
                                               "normal map has its full strength",
                                               quote(element.name)));
  }
}

}  // namespace

std::shared_ptr<Material> Materials::at(const Element& material, std::string_view secondUvSet) {
  std::shared_ptr<Material>& known = made_[{&material, secondUvSet}];
  if (known) return known;
  TextureSlots slots(textures_, material, secondUvSet);
  if (!secondUvSet.empty() && !slots.useSecondUvSet()) return known = at(material, {});

  known = readPbrMaterial(*document_, material, slots, roughnessMaps_);
  if (!known) known = readPhongMaterial(*document_, material, slots);
  if (const auto phong = std::dynamic_pointer_cast<PhongMaterial>(known);
      phong && document_->isFromBlender()) {
    if (auto pbr = restorePrincipled(material, *phong, slots, roughnessMaps_))
      known = std::move(pbr);
  }
  readNormalScale(*document_, material, *known);
  for (const auto& [property, texture] : slots.left()) {
    document_->warn(*texture->record, fmt::format("the {} texture of material {} is left out",
                                                  quote(property), quote(material.name)));
  }
  return known;
}

void Materials::decodeImages() {
  images_.decodeAll(document_->source(), 0.9);
  roughnessMaps_.makeAll(*document_);
}

}  // namespace coppice::detail::fbx
