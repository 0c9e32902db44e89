#include "io/gltf/write/plain_materials.h"

#include <algorithm>

#include "io/data_bytes.h"
#include "io/json/write_json.h"
#include "io/saving/appearance.h"

namespace coppice::detail::gltf {
namespace {

Value plainSampler(const Sampler& sampler) {
  const auto wrap = [](Wrap mode) {
    return mode == Wrap::Repeat ? 10497 : mode == Wrap::Clamp ? 33071 : 33648;
  };
  const auto filter = [](Filter within, MipFilter between) {
    const int nearest = between == MipFilter::Off       ? 9728
                        : between == MipFilter::Nearest ? 9984
                                                        : 9986;
    return nearest + (within == Filter::Linear ? 1 : 0);
  };
  return Value::Map{{"wrapS", wrap(sampler.wrapU)},
                    {"wrapT", wrap(sampler.wrapV)},
                    {"magFilter", filter(sampler.magnify, MipFilter::Off)},
                    {"minFilter", filter(sampler.minify, sampler.mipmaps)}};
}

Value plainTextureInfo(Draft& draft, const Texture& texture, TextureSlot slot) {
  Value::Map json = nameAndExtras(texture);
  json["source"] = draft.image(*texture.image(), holdsData(slot));
  json["sampler"] = draft.addOnce("samplers", plainSampler(texture.sampler()));
  Value::Map info{{"index", draft.addOnce("textures", json)}};
  if (texture.uvSet() != 0) info["texCoord"] = texture.uvSet();
  if (const UvTransform& transform = texture.transform(); transform != UvTransform()) {
    draft.useExtension("KHR_texture_transform");
    const Value::Map members{{"offset", jsonNumbers(Vec2f(transform.matrix()[2]))},
                             {"rotation", jsonNumber(transform.rotation)},
                             {"scale", jsonNumbers(transform.scale)}};
    info["extensions"] = Value::Map{{"KHR_texture_transform", members}};
  }
  return info;
}

void addPlainTextures(Draft& draft, const Piece& piece, const PbrFactors& factors,
                      Value::Map& json) {
  const auto infoOf = [&](TextureSlot slot) {
    const Texture* texture = visibleTexture(piece, slot);
    return texture != nullptr ? plainTextureInfo(draft, *texture, slot) : Value();
  };
  Value& pbr = json["pbrMetallicRoughness"];
  if (Value info = infoOf(TextureSlot::BaseColor); !info.isNull()) {
    pbr.set("baseColorTexture", std::move(info));
  }
  if (Value info = infoOf(TextureSlot::MetallicRoughness); !info.isNull()) {
    pbr.set("metallicRoughnessTexture", std::move(info));
  }
  if (Value info = infoOf(TextureSlot::Emissive); !info.isNull()) {
    json["emissiveTexture"] = std::move(info);
  }
  if (Value info = infoOf(TextureSlot::Normal); !info.isNull()) {
    info.set("scale", jsonNumber(factors.normalScale));
    json["normalTexture"] = std::move(info);
  }
  if (Value info = infoOf(TextureSlot::Occlusion); !info.isNull()) {
    info.set("strength", jsonNumber(factors.occlusionStrength));
    json["occlusionTexture"] = std::move(info);
  }
}

}  // namespace

std::size_t addPlainMaterial(Draft& draft, const Piece& piece, float transparency) {
  const auto [factors, alphaMode, unlit, doubleSided] = appearanceOf(piece, transparency);
  Value::Map json = piece.material != nullptr ? nameAndExtras(*piece.material) : Value::Map();
  const auto extend = [&](const char* name, Value::Map members) {
    draft.useExtension(name);
    json["extensions"].set(name, std::move(members));
  };
  json["pbrMetallicRoughness"] = Value::Map{{"baseColorFactor", jsonNumbers(factors.baseColor)},
                                            {"metallicFactor", jsonNumber(factors.metallic)},
                                            {"roughnessFactor", jsonNumber(factors.roughness)}};
  addPlainTextures(draft, piece, factors, json);
  if (factors.emissive != Color(0)) {
    const float strength =
        std::max({1.0F, factors.emissive.r, factors.emissive.g, factors.emissive.b});
    json["emissiveFactor"] = jsonNumbers(factors.emissive / strength);
    if (strength > 1) {
      extend("KHR_materials_emissive_strength", {{"emissiveStrength", jsonNumber(strength)}});
    }
  }
  if (unlit) extend("KHR_materials_unlit", {});
  if (doubleSided) json["doubleSided"] = true;
  if (alphaMode == AlphaMode::Blend) json["alphaMode"] = "BLEND";
  if (alphaMode == AlphaMode::Mask) {
    json["alphaMode"] = "MASK";
    json["alphaCutoff"] = jsonNumber(std::max(piece.material->alphaCutoff(), 0.0F));
  }
  return draft.addOnce("materials", json);
}

}  // namespace coppice::detail::gltf
