#include "io/fbx/objects/materials.h"

#include <algorithm>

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

std::shared_ptr<Material> readPhongMaterial(Source& source, const Element& material,
                                            TextureSlots& slots) {
  const auto either = [&](const char* property, const char* other) {
    const imported::NamedTexture texture = slots.take(property);
    return texture ? texture : slots.take(other);
  };
  return imported::makeMaterial(
      source, material.name,
      {.factors = phongFactorsOf(material),
       .lambert = toLower(material.record->child("ShadingModel").field(0).text) == "lambert",
       .diffuse = either("DiffuseColor", "Maya|DiffuseTexture"),
       .normal = either("NormalMap", "Maya|NormalTexture"),
       .emissive = either("EmissiveColor", "EmissiveFactor"),
       .opacity = either("TransparentColor", "TransparencyFactor")});
}

}  // namespace

std::shared_ptr<Material> Materials::at(const Element& material, std::string_view secondUvSet) {
  std::shared_ptr<Material>& known = made_[{&material, secondUvSet}];
  if (known) return known;
  TextureSlots slots(textures_, material, secondUvSet);
  if (!secondUvSet.empty() && !slots.useSecondUvSet()) return known = at(material, {});

  known = readPbrMaterial(document_->source(), material, slots, roughnessMaps_);
  if (!known) known = readPhongMaterial(document_->source(), material, slots);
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
