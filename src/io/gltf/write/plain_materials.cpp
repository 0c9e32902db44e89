#include "io/gltf/write/plain_materials.h"

#include <algorithm>

#include "coppice/geometry/material_properties.h"

#include "io/gltf/schema/codes.h"
#include "io/gltf/schema/material_keys.h"
#include "io/json/write_json.h"
#include "io/saving/appearance.h"

namespace coppice::detail::gltf {
namespace {

Value plainSampler(const Texture& texture) {
  const Sampler& sampler = texture.sampler();
  const auto wrap = [](Wrap mode) { return wrapCodes[static_cast<std::size_t>(mode)]; };
  const auto filter = [](Filter within, MipFilter between) {
    return filterCodes[2 * static_cast<std::size_t>(between) + static_cast<std::size_t>(within)];
  };
  Value::Map json{{"wrapS", wrap(sampler.wrapU)},
                  {"wrapT", wrap(sampler.wrapV)},
                  {"magFilter", filter(sampler.magnify, MipFilter::Off)},
                  {"minFilter", filter(sampler.minify, sampler.mipmaps)}};
  const Value& kept = passthroughOf(texture).members;
  if (kept["samplerName"].is<std::string>()) json["name"] = kept["samplerName"];
  if (!kept["samplerExtras"].isNull()) json["extras"] = kept["samplerExtras"];
  return json;
}

Value plainTextureInfo(AssetBuilder& asset, const Material& material, const Texture& texture,
                       TextureSlot slot) {
  const std::string stem =
      (material.name().empty() ? "" : material.name() + "_") + std::string(propertyOf(slot).name);
  Value::Map json = nameAndExtras(texture);
  json["source"] = asset.image(*texture.image(), propertyOf(slot).imageKind(), stem);
  json["sampler"] = asset.addOnce("samplers", plainSampler(texture));
  Value::Map info{{"index", asset.addOnce("textures", json)}};
  if (texture.uvSet() != 0) info["texCoord"] = texture.uvSet();
  if (const UvTransform& transform = texture.transform(); transform != UvTransform()) {
    asset.useExtension("KHR_texture_transform");
    const Value::Map members{{"offset", jsonNumbers(Vec2f(transform.matrix()[2]))},
                             {"rotation", jsonNumber(transform.rotation)},
                             {"scale", jsonNumbers(transform.scale)}};
    info["extensions"] = Value::Map{{"KHR_texture_transform", members}};
  }
  return info;
}

void addPlainTextures(AssetBuilder& asset, const DrawItem& item, Value& json) {
  for (const MaterialProperty& property : materialProperties) {
    if (!property.texture || property.texture->gltfKey.empty()) continue;
    const TextureSlot slot = property.texture->slot;
    if (const Texture* texture = visibleTexture(item, slot)) {
      setMemberAt(json, property.texture->gltfKey,
                  plainTextureInfo(asset, *item.material, *texture, slot));
    }
  }
}

}  // namespace

std::size_t addPlainMaterial(AssetBuilder& asset, const DrawItem& item, float transparency) {
  const DrawItem plain = asset.standIns.plain(item);
  MaterialData look = appearanceOf(plain, transparency);
  // Below 1, glTF allows only 0, which stands for infinity.
  if (look.factors.ior > 0) look.factors.ior = std::max(look.factors.ior, 1.0F);
  Value json = item.material != nullptr ? nameAndExtras(*item.material) : Value::Map();
  addPlainTextures(asset, plain, json);
  writeFactors(look.factors, json);
  // The extension for dispersion is defined only beside that for volumes.
  if (look.factors.dispersion > 0 && json["extensions"]["KHR_materials_volume"].isNull()) {
    setMemberAt(json, "extensions/KHR_materials_volume", Value::Map());
  }
  if (look.unlit) setMemberAt(json, "extensions/KHR_materials_unlit", Value::Map());
  if (const Value& extensions = json["extensions"]; !extensions.isNull()) {
    for (const auto& [name, members] : extensions.as<Value::Map>()) asset.useExtension(name);
  }
  if (look.doubleSided) json.set("doubleSided", true);
  if (look.alphaMode == AlphaMode::Blend) json.set("alphaMode", "BLEND");
  if (look.alphaMode == AlphaMode::Mask) {
    json.set("alphaMode", "MASK");
    json.set("alphaCutoff", jsonNumber(std::max(look.alphaCutoff, 0.0F)));
  }
  if (item.material != nullptr) restoreInnerExtras(*item.material, json);
  return asset.addOnce("materials", json);
}

std::optional<TangentMap> requiredTangents(const DrawItem& item) {
  const auto* pbr = dynamic_cast<const PbrMaterial*>(item.material);
  if (pbr == nullptr || item.kind != Kind::Shape) return std::nullopt;
  // With a normal map, readers make tangents by themselves.
  if (visibleTexture(item, TextureSlot::Normal) != nullptr) return std::nullopt;
  // The extension for anisotropy is saved if either of its factors is set.
  const float anisotropy = pbr->factors().anisotropy + std::abs(pbr->factors().anisotropyRotation);
  return detail::tangentMapOf(anisotropy, [&](TextureSlot slot) {
    const Texture* map = visibleTexture(item, slot);
    return map != nullptr ? std::optional(TangentMap{map->uvSet(), map->transform()})
                          : std::nullopt;
  });
}

}  // namespace coppice::detail::gltf
