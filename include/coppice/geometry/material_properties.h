#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>

#include "coppice/geometry/image_data.h"
#include "coppice/geometry/material_data.h"

namespace coppice {

enum class MaterialModel { Pbr, Phong, Unlit };

/// What the bytes of a texture hold.
enum class TextureEncoding { LinearData, SrgbColor };

/// A field of a model's factors. It gives a property its model, its type and its default.
using FactorMember = std::variant<float PbrFactors::*, Color PbrFactors::*, Rgba PbrFactors::*,
                                  float PhongFactors::*, Color PhongFactors::*>;

/// The values that each component of a factor is meant to have.
struct FactorRange {
  float minimum = -std::numeric_limits<float>::infinity();
  float maximum = std::numeric_limits<float>::infinity();
  /// Whether a setter refuses other values. If not, they are clamped on the way to other programs.
  bool enforced = false;
};

/// The texture of a property.
struct TextureProperty {
  TextureSlot slot{};
  std::string_view name{};  ///< A saved file adds `Texture` to it, and the `Material` node `Map`.
  std::string_view description{};
  TextureEncoding encoding = TextureEncoding::LinearData;
  std::string_view gltfKey{};  ///< The path to its `textureInfo` from a glTF material.
  bool phong = false;          ///< Whether Phong uses it. PBR uses every texture.
  bool unlit = false;

  /// What the slot takes any image to be.
  constexpr ImageKind imageKind() const {
    return encoding == TextureEncoding::SrgbColor ? ImageKind::Colors : ImageKind::Data;
  }

  constexpr bool isUsedBy(MaterialModel model) const {
    return model == MaterialModel::Pbr || (model == MaterialModel::Phong ? phong : unlit);
  }
};

/// A factor of a material, and the texture that goes with it.
struct MaterialProperty {
  std::string_view name{};         ///< That of its field, and its key in a saved file.
  std::string_view noun{};         ///< Starts an error message.
  std::string_view description{};  ///< For its socket on the `Material` node, which is PBR only.
  FactorMember member{};
  FactorRange range{};
  /// The path to it from a glTF material, such as `extensions/KHR_materials_ior/ior`.
  std::string_view gltfKey{};
  /// If glTF keeps the factor at or below 1, the path to a number that multiplies it.
  std::string_view gltfStrengthKey{};
  std::optional<TextureProperty> texture{};
};

/// Every property of the PBR and Phong models. An unlit material has only its colour, which stands
/// for `baseColor`. Textures are written to glTF in this order, so new rows go after their model's.
inline constexpr std::array materialProperties{
    MaterialProperty{.name = "baseColor",
                     .noun = "a base colour",
                     .description = "Multiplies the colour map and the `color` attribute.",
                     .member = &PbrFactors::baseColor,
                     .range = {0, 1},
                     .gltfKey = "pbrMetallicRoughness/baseColorFactor",
                     .texture = TextureProperty{.slot = TextureSlot::BaseColor,
                                                .name = "baseColor",
                                                .description = "Colour and alpha.",
                                                .encoding = TextureEncoding::SrgbColor,
                                                .gltfKey = "pbrMetallicRoughness/baseColorTexture",
                                                .phong = true,
                                                .unlit = true}},
    MaterialProperty{
        .name = "metallic",
        .noun = "a metalness",
        .description = "1 for a metal.",
        .member = &PbrFactors::metallic,
        .range = {0, 1},
        .gltfKey = "pbrMetallicRoughness/metallicFactor",
        .texture = TextureProperty{.slot = TextureSlot::MetallicRoughness,
                                   .name = "metallicRoughness",
                                   .description = "Roughness in green, metalness in blue.",
                                   .gltfKey = "pbrMetallicRoughness/metallicRoughnessTexture"}},
    MaterialProperty{.name = "roughness",  // It shares the texture of `metallic`.
                     .noun = "a roughness",
                     .description = "0 is a mirror, 1 is matt.",
                     .member = &PbrFactors::roughness,
                     .range = {0, 1},
                     .gltfKey = "pbrMetallicRoughness/roughnessFactor"},
    MaterialProperty{
        .name = "emissive",
        .noun = "an emissive colour",
        .description = "The light it gives off, which may pass 1.",
        .member = &PbrFactors::emissive,
        .range = {.minimum = 0},
        .gltfKey = "emissiveFactor",
        .gltfStrengthKey = "extensions/KHR_materials_emissive_strength/emissiveStrength",
        .texture = TextureProperty{.slot = TextureSlot::Emissive,
                                   .name = "emissive",
                                   .description = "Multiplies `emissive`.",
                                   .encoding = TextureEncoding::SrgbColor,
                                   .gltfKey = "emissiveTexture",
                                   .phong = true}},
    MaterialProperty{.name = "normalScale",
                     .noun = "a normal scale",
                     .description = "Scales that map's slopes.",
                     .member = &PbrFactors::normalScale,
                     .gltfKey = "normalTexture/scale",
                     .texture = TextureProperty{.slot = TextureSlot::Normal,
                                                .name = "normal",
                                                .description = "In tangent space, as in glTF.",
                                                .gltfKey = "normalTexture",
                                                .phong = true}},
    MaterialProperty{.name = "occlusionStrength",
                     .noun = "an occlusion strength",
                     .description = "How much of the occlusion map applies.",
                     .member = &PbrFactors::occlusionStrength,
                     .range = {0, 1},
                     .gltfKey = "occlusionTexture/strength",
                     .texture = TextureProperty{.slot = TextureSlot::Occlusion,
                                                .name = "occlusion",
                                                .description = "0 where no sky light reaches.",
                                                .gltfKey = "occlusionTexture"}},

    MaterialProperty{
        .name = "diffuse", .noun = "a diffuse colour", .member = &PhongFactors::diffuse},
    MaterialProperty{
        .name = "specular", .noun = "a specular colour", .member = &PhongFactors::specular},
    MaterialProperty{.name = "specularExponent",
                     .noun = "a specular exponent",
                     .member = &PhongFactors::specularExponent,
                     .range = {.minimum = 0, .enforced = true}},
    MaterialProperty{
        .name = "emissive", .noun = "an emissive colour", .member = &PhongFactors::emissive},
    MaterialProperty{.name = "ambientIntensity",
                     .noun = "an ambient intensity",
                     .member = &PhongFactors::ambientIntensity},
    MaterialProperty{.name = "transparency",
                     .noun = "a transparency",
                     .member = &PhongFactors::transparency,
                     .range = {.minimum = 0, .maximum = 1, .enforced = true}},
};

/// The textures of `materialProperties`, indexed by `TextureSlot`.
inline constexpr auto textureProperties = [] {
  std::array<TextureProperty, textureSlotCount> textures{};
  for (const MaterialProperty& property : materialProperties) {
    if (!property.texture) continue;
    textures.at(static_cast<std::size_t>(property.texture->slot)) = *property.texture;
  }
  return textures;
}();

constexpr const TextureProperty& propertyOf(TextureSlot slot) {
  return textureProperties.at(static_cast<std::size_t>(slot));
}

/// `member` is not null.
constexpr const MaterialProperty& propertyOf(const FactorMember& member) {
  return *std::ranges::find(materialProperties, member, &MaterialProperty::member);
}

/// Calls `visit(property, member)` for each field of `PbrFactors` or `PhongFactors`, in the table's
/// order. `factors.*member` is then its value, and `Factors().*member` its default.
template <class Factors, class Visit>
constexpr void forEachFactor(const Visit& visit,
                             std::span<const MaterialProperty> table = materialProperties) {
  for (const MaterialProperty& property : table) {
    std::visit(
        [&]<class Field, class Owner>([[maybe_unused]] Field Owner::* member) {
          if constexpr (std::is_same_v<Owner, Factors>) visit(property, member);
        },
        property.member);
  }
}

}  // namespace coppice
