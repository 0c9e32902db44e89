#include "io/gltf/read/materials.h"

#include <algorithm>

#include <fmt/core.h>

#include "io/gltf/schema/codes.h"
#include "io/gltf/schema/material_keys.h"
#include "scene/resources/material_rules.h"

namespace coppice::detail::gltf {
namespace {

struct TextureUse {
  TextureSlot slot;
  Json info;
};

Json textureTransformOf(const Json& info) { return info["extensions"]["KHR_texture_transform"]; }

std::uint64_t texCoordOf(const Json& info) {
  return textureTransformOf(info)["texCoord"].count(info["texCoord"].count(0));
}

MaterialModel modelOf(const Json& material) {
  return material["extensions"]["KHR_materials_unlit"] ? MaterialModel::Unlit : MaterialModel::Pbr;
}

/// The most visible first: the core model's before the extensions', and colours before data.
std::vector<TextureUse> textureUses(const Json& material, MaterialModel model) {
  std::vector<TextureUse> uses;
  const std::size_t slots = material["extensions"] ? textureSlotCount : coreTextureSlotCount;
  for (const TextureProperty& texture : std::span(textureProperties).first(slots)) {
    if (!texture.isUsedBy(model)) continue;
    if (const Json info = textureInfoOf(material, texture)) uses.push_back({texture.slot, info});
  }
  std::ranges::sort(uses, {}, [](const TextureUse& use) {
    return std::tuple(static_cast<std::size_t>(use.slot) >= coreTextureSlotCount,
                      propertyOf(use.slot).encoding != TextureEncoding::SrgbColor, use.slot);
  });
  return uses;
}

/// Gives one or two sets a place each. Sets 0 and 1 keep their own.
UvSources placeUvSets(const std::vector<std::uint64_t>& sets) {
  UvSources sources{0, 1};
  for (const std::uint64_t set : sets) {
    if (set > 1) sources[std::ranges::count(sets, sources[0]) == 0 ? 0 : 1] = set;
  }
  return sources;
}

Wrap readWrap(const Json& json) {
  const auto* code = std::ranges::find(wrapCodes, json.count(wrapCodes.front()));
  if (code != wrapCodes.end()) return static_cast<Wrap>(code - wrapCodes.begin());
  json.warn(fmt::format("{} is not a wrap mode, so the texture repeats", json.count()));
  return Wrap::Repeat;
}

/// The filter within a level, and the one between levels.
std::pair<Filter, MipFilter> readFilter(const Json& json) {
  const auto* code = std::ranges::find(filterCodes, json.count(filterCodes.back()));
  if (code == filterCodes.end()) {
    json.warn(fmt::format("{} is not a filter, so a linear one is used", json.count()));
    return {Filter::Linear, MipFilter::Linear};
  }
  const auto index = code - filterCodes.begin();
  return {static_cast<Filter>(index % 2), static_cast<MipFilter>(index / 2)};
}

Sampler readSampler(const Json& json) {
  const auto [minify, mipmaps] = readFilter(json["minFilter"]);
  return {.wrapU = readWrap(json["wrapS"]),
          .wrapV = readWrap(json["wrapT"]),
          .magnify = readFilter(json["magFilter"]).first,
          .minify = minify,
          .mipmaps = mipmaps};
}

void keepSamplerLabels(const Json& sampler, Texture& texture) {
  if (sampler["name"].is(JsonType::String)) {
    keepMember(texture, "samplerName", sampler["name"].toValue());
  }
  if (sampler["extras"]) keepMember(texture, "samplerExtras", sampler["extras"].toValue());
}

UvTransform readUvTransform(const Json& json) {
  return {.translation = json["offset"].vector(Vec2f(0)),
          .rotation = json["rotation"].single(0),
          .scale = json["scale"].vector(Vec2f(1))};
}

std::shared_ptr<Material> readUntexturedMaterial(const Json& json, bool unlit) {
  MaterialData data{.factors = readFactors(json), .unlit = unlit};
  if (const Json extension = specularGlossinessOf(json)) {
    convertSpecularGlossiness(extension, data.factors);
  }
  if (const Json mode = json["alphaMode"]) {
    data.alphaMode = mode.choice<AlphaMode>(
        {{"OPAQUE", AlphaMode::Opaque}, {"MASK", AlphaMode::Mask}, {"BLEND", AlphaMode::Blend}});
  }
  data.alphaCutoff = json["alphaCutoff"].single(defaultAlphaCutoff);
  data.doubleSided = json["doubleSided"].boolean(false);
  std::shared_ptr<Material> material = materialFromData(data);
  copyNameAndExtras(json, *material);
  keepInnerExtras(json, *material);
  return material;
}

}  // namespace

Materials::Materials(const Document& document, Images& images)
    : document_(document), images_(images), materials_(document.materials.size()) {}

std::pair<Materials::Entry&, Json> Materials::entryAt(const Json& reference) {
  if (!reference) return {default_, reference};
  const std::size_t index = document_.materials.indexAt(reference);
  return {materials_[index], document_.materials[index]};
}

UvSources Materials::uvSourcesFor(std::span<const Json> references) {
  std::vector<std::uint64_t> sets;
  for (const Json& reference : references) {
    const auto [entry, json] = entryAt(reference);
    if (!entry.uvSets) {
      entry.uvSets.emplace();
      for (const TextureUse& use : textureUses(json, modelOf(json))) {
        entry.uvSets->push_back(texCoordOf(use.info));
      }
    }
    for (const std::uint64_t set : *entry.uvSets) {
      if (sets.size() < 2 && std::ranges::count(sets, set) == 0) sets.push_back(set);
    }
  }
  return placeUvSets(sets);
}

std::shared_ptr<Material> Materials::at(const Json& reference, const UvSources& uvSources) {
  const std::pair<Entry&, Json> found = entryAt(reference);
  const Json& json = found.second;
  std::shared_ptr<Material>& material = found.first.read[uvSources];
  if (!material) material = json.blame([&] { return readMaterial(json, uvSources); });
  return material;
}

std::shared_ptr<Material> Materials::readMaterial(const Json& json, const UvSources& uvSources) {
  const bool unlit = modelOf(json) == MaterialModel::Unlit;
  const std::vector<TextureUse> uses = textureUses(json, modelOf(json));
  std::shared_ptr<Material> material = readUntexturedMaterial(json, unlit);
  if (unlit && textureUses(json, MaterialModel::Pbr).size() > uses.size()) {
    document_.source.noteUnread("the textures for lighting in an unlit material");
  }
  for (const auto& [slot, info] : uses) {
    const std::uint64_t set = texCoordOf(info);
    if (set == uvSources[0] || set == uvSources[1]) {
      material->setTexture(slot, readTexture(info, set == uvSources[0] ? 0 : 1));
    } else {
      info.warn("is left out, because a material can use only two sets of texture coordinates");
    }
  }
  if (const Json extension = specularGlossinessOf(json); extension && !unlit) {
    roughnessMaps_.request(std::static_pointer_cast<PbrMaterial>(material), extension);
  }
  return material;
}

std::shared_ptr<Texture> Materials::readTexture(const Json& info, int uvSet) {
  const std::size_t index = document_.textures.indexAt(info["index"]);
  const UvTransform transform = readUvTransform(textureTransformOf(info));
  const std::array numbers{transform.translation.x, transform.translation.y, transform.rotation,
                           transform.scale.x, transform.scale.y};
  const auto [known, isNew] = textures_.try_emplace({index, uvSet, numbers});
  std::shared_ptr<Texture>& texture = known->second;
  if (!isNew) return texture;

  const Json json = document_.textures[index];
  const std::shared_ptr<Image> image = images_.ofTexture(json);
  if (!image) {
    json.warn("has no image in a format that is supported, and is left out");
    return nullptr;
  }
  const Json sampler = json["sampler"];
  texture = make<Texture>(image, sampler ? readSampler(document_.samplers.at(sampler)) : Sampler());
  texture->setTransform(transform);
  texture->setUvSet(uvSet);
  copyNameAndExtras(json, *texture);
  if (sampler) keepSamplerLabels(document_.samplers.at(sampler), *texture);
  return texture;
}

}  // namespace coppice::detail::gltf
