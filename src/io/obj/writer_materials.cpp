#include "io/obj/writer_materials.h"

#include <algorithm>

#include "coppice/geometry/material_properties.h"

#include "core/text/text.h"
#include "io/saving/appearance.h"

namespace coppice::detail::obj {
namespace {

/// What a surface that is no metal reflects head-on.
Color dielectricReflectance(const PbrFactors& pbr) {
  const double root = (pbr.ior - 1.0) / (pbr.ior + 1.0);
  return glm::min(static_cast<float>(root * root) * pbr.specularColor, 1.0F) * pbr.specular;
}

/// MTL has only dissolving to stand for transmission. Clear glass keeps enough to be seen.
float nearestOpacity(const DrawItem& item, const MaterialData& look) {
  constexpr float clearest = 0.8F;
  const bool hasMetalMap = visibleTexture(item, TextureSlot::MetallicRoughness) != nullptr;
  const float glass = look.factors.transmission * (hasMetalMap ? 1 : 1 - look.factors.metallic);
  const float alpha = look.alphaMode == AlphaMode::Blend ? look.factors.baseColor.a : 1;
  return alpha * (1 - clearest * glass);
}

/// The inverse of what `appearanceOf` does to a Phong material.
PhongFactors nearestPhongFactors(const Material* material, const PbrFactors& pbr) {
  if (const auto* phong = dynamic_cast<const PhongMaterial*>(material)) return phong->factors();
  const float slope = std::max(pbr.roughness * pbr.roughness, 0.045F);
  const Color base(pbr.baseColor);
  return {.diffuse = base,
          .specular = pbr.roughness == 1 ? Color(0)
                                         : glm::mix(dielectricReflectance(pbr), base, pbr.metallic),
          .specularExponent = 2 / (slope * slope) - 2,
          .emissive = pbr.emissive};
}

}  // namespace

std::string asObjWord(std::string_view name) {
  std::string word = toUtf8(name);
  std::ranges::replace_if(
      word, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
  return word;
}

const Texture* leadingTexture(const DrawItem& item) {
  for (const TextureSlot slot :
       {TextureSlot::BaseColor, TextureSlot::Emissive, TextureSlot::Normal}) {
    if (const Texture* texture = visibleTexture(item, slot)) return texture;
  }
  return nullptr;
}

const std::string& LibraryWriter::nameFor(const PlacedItem& placed) {
  const Material* material = placed.item.material;
  const std::string*& known = known_[{material, placed.item.geometry, placed.transparency}];
  if (known != nullptr) return *known;
  const auto [entry, isNew] = names_.try_emplace({material, definitionOf(placed)});
  std::string& name = entry->second;
  if (isNew) {
    const std::string wanted = material == nullptr        ? "default"
                               : material->name().empty() ? "material"
                                                          : asObjWord(material->name());
    for (name = wanted; usesOfName_.contains(name);)
      name = wanted + "." + std::to_string(++usesOfName_[wanted]);
    usesOfName_[name] = 1;
    appendText(files_.sidecar, "newmtl " + name + "\n");
    appendBytes(files_.sidecar, entry->first.second);
  }
  known = &name;
  return name;
}

ByteBuffer LibraryWriter::definitionOf(const PlacedItem& placed) {
  const DrawItem& item = placed.item;
  const MaterialData look = appearanceOf(item, placed.transparency);
  const PhongFactors phong = nearestPhongFactors(item.material, look.factors);
  scene_.drop(item.material != nullptr && item.kind == Kind::Shape &&
                  dynamic_cast<const PhongMaterial*>(item.material) == nullptr,
              "materials other than Phong's, except by the nearest such");
  scene_.drop(look.alphaMode == AlphaMode::Mask, "the cut-off of an alpha mask");
  ByteBuffer text;
  const auto line = [&](std::string_view keyword, const auto& numbers) {
    appendStatement(text, keyword, numbers);
    text.push_back('\n');
  };
  line("Ka", Color(phong.ambientIntensity));
  line("Kd", phong.diffuse);
  line("Ks", phong.specular);
  line("Ke", phong.emissive);
  line("Ns", glm::vec<1, float>(phong.specularExponent));
  line("d", glm::vec<1, float>(nearestOpacity(item, look)));
  if (look.factors.transmission > 0 && look.factors.ior >= 1)
    line("Ni", glm::vec<1, float>(look.factors.ior));
  appendText(text, "illum 2\n");
  appendMap(text, "map_Kd", item, TextureSlot::BaseColor);
  if (const Texture* color = visibleTexture(item, TextureSlot::BaseColor);
      color != nullptr && look.alphaMode != AlphaMode::Opaque &&
      color->image()->data().channels() % 2 == 0) {
    appendMap(text, "map_d", item, TextureSlot::BaseColor);  // Its alpha.
  }
  appendMap(text, "map_Ke", item, TextureSlot::Emissive);
  appendMap(text, "norm", item, TextureSlot::Normal);
  warnOfDroppedProperties(item, look.factors);
  text.push_back('\n');
  return text;
}

void LibraryWriter::warnOfDroppedProperties(const DrawItem& item, const PbrFactors& factors) {
  scene_.drop(factors.transmission > 0, "transmission, except as transparency");
  scene_.drop(factors.diffuseTransmission > 0, "diffuse transmission");
  scene_.drop(factors.clearcoat > 0, "clear coats");
  scene_.drop(factors.sheenColor != Color(0), "sheen");
  scene_.drop(factors.iridescence > 0, "iridescence");
  scene_.drop(factors.anisotropy > 0, "anisotropy");
  const std::size_t slots = item.material != nullptr ? item.material->slotsInUse() : 0;
  for (std::size_t slot = 0; slot < slots; ++slot) {
    const TextureProperty& property = textureProperties[slot];
    if (property.phong || visibleTexture(item, property.slot) == nullptr) continue;
    scene_.drop(true, slot < coreTextureSlotCount ? "maps of metalness, roughness and occlusion"
                                                  : "the maps of a material's further layers");
  }
}

void LibraryWriter::appendMap(ByteBuffer& text, std::string_view keyword, const DrawItem& item,
                              TextureSlot slot) {
  const Texture* texture = visibleTexture(item, slot);
  if (texture == nullptr) return;
  const Texture& leader = *leadingTexture(item);
  if (texture->uvSet() != leader.uvSet() || texture->transform() != leader.transform()) {
    scene_.drop(true, "maps with other coordinates than the rest of their material");
    return;
  }
  const ImageKind use = propertyOf(slot).imageKind();
  std::string& name = imageFiles_[imageFileKey(*texture->image(), use)];
  if (name.empty()) {
    if (const auto cause = clampingOf(*texture->image())) destination_.warn(*cause);
    ImageFile file = toImageFile(*texture->image(), use);
    name = sidecarName(destination_.file(), file.bytes, file.extension);
    files_.images[name] = std::move(file.bytes);
  }
  const Sampler& sampler = texture->sampler();
  scene_.drop(sampler.wrapU != sampler.wrapV || sampler.wrapU == Wrap::Mirror,
              "mirrored or mixed wrapping");
  appendText(text, keyword);
  appendText(text,
             sampler.wrapU == Wrap::Clamp && sampler.wrapV == Wrap::Clamp ? " -clamp on " : " ");
  appendText(text, name + "\n");
}

}  // namespace coppice::detail::obj
