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
  std::string_view gltfKey{};  ///< The path to its `textureInfo` from a glTF material, if any.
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

constexpr bool isDetailLayerMap(TextureSlot slot) {
  return slot >= TextureSlot::Detail1Color && slot <= TextureSlot::Detail4Normal;
}

/// A factor of a material, and the texture that goes with it.
struct MaterialProperty {
  std::string_view name{};         ///< That of its field, and its key in a saved file.
  std::string_view noun{};         ///< Starts an error message.
  std::string_view description{};  ///< For its socket on the `Material` node, which is PBR only.
  FactorMember member{};
  FactorRange range{};
  /// The path to it from a glTF material, such as `extensions/KHR_materials_ior/ior`, if any.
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

    MaterialProperty{.name = "ior",
                     .noun = "an index of refraction",
                     .description = "The index of refraction: 1.33 for water, 1.5 for glass.",
                     .member = &PbrFactors::ior,
                     .range = {.minimum = 0},
                     .gltfKey = "extensions/KHR_materials_ior/ior"},
    MaterialProperty{
        .name = "specular",
        .noun = "a specular strength",
        .description = "Scales the reflections of what is not metal.",
        .member = &PbrFactors::specular,
        .range = {0, 1},
        .gltfKey = "extensions/KHR_materials_specular/specularFactor",
        .texture = TextureProperty{.slot = TextureSlot::Specular,
                                   .name = "specular",
                                   .description = "In alpha. Multiplies `specular`.",
                                   .gltfKey = "extensions/KHR_materials_specular/specularTexture"}},
    MaterialProperty{
        .name = "specularColor",
        .noun = "a specular colour",
        .description = "Tints those reflections, where they are seen head-on.",
        .member = &PbrFactors::specularColor,
        .range = {.minimum = 0},
        .gltfKey = "extensions/KHR_materials_specular/specularColorFactor",
        .texture =
            TextureProperty{.slot = TextureSlot::SpecularColor,
                            .name = "specularColor",
                            .description = "Multiplies `specularColor`.",
                            .encoding = TextureEncoding::SrgbColor,
                            .gltfKey = "extensions/KHR_materials_specular/specularColorTexture"}},
    MaterialProperty{
        .name = "transmission",
        .noun = "a transmission",
        .description = "1 lets light through, as glass does.",
        .member = &PbrFactors::transmission,
        .range = {0, 1},
        .gltfKey = "extensions/KHR_materials_transmission/transmissionFactor",
        .texture =
            TextureProperty{
                .slot = TextureSlot::Transmission,
                .name = "transmission",
                .description = "In red. Multiplies `transmission`.",
                .gltfKey = "extensions/KHR_materials_transmission/transmissionTexture"}},
    MaterialProperty{
        .name = "thickness",
        .noun = "a thickness",
        .description = "How far light travels inside. 0 is a thin wall.",
        .member = &PbrFactors::thickness,
        .range = {.minimum = 0},
        .gltfKey = "extensions/KHR_materials_volume/thicknessFactor",
        .texture = TextureProperty{.slot = TextureSlot::Thickness,
                                   .name = "thickness",
                                   .description = "In green. Multiplies `thickness`.",
                                   .gltfKey = "extensions/KHR_materials_volume/thicknessTexture"}},
    MaterialProperty{
        .name = "attenuationDistance",
        .noun = "an attenuation distance",
        .description = "After which light inside has the attenuation colour. 0 is never.",
        .member = &PbrFactors::attenuationDistance,
        .range = {.minimum = 0},
        .gltfKey = "extensions/KHR_materials_volume/attenuationDistance"},
    MaterialProperty{.name = "attenuationColor",
                     .noun = "an attenuation colour",
                     .description = "What is left of white light after that distance.",
                     .member = &PbrFactors::attenuationColor,
                     .range = {0, 1},
                     .gltfKey = "extensions/KHR_materials_volume/attenuationColor"},
    MaterialProperty{.name = "dispersion",
                     .noun = "a dispersion",
                     .description = "How far colours are split: 20 over the Abbe number.",
                     .member = &PbrFactors::dispersion,
                     .range = {.minimum = 0},
                     .gltfKey = "extensions/KHR_materials_dispersion/dispersion"},
    MaterialProperty{
        .name = "diffuseTransmission",
        .noun = "a diffuse transmission",
        .description = "The share of diffuse light that goes through, as in a leaf.",
        .member = &PbrFactors::diffuseTransmission,
        .range = {0, 1},
        .gltfKey = "extensions/KHR_materials_diffuse_transmission/diffuseTransmissionFactor",
        .texture =
            TextureProperty{
                .slot = TextureSlot::DiffuseTransmission,
                .name = "diffuseTransmission",
                .description = "In alpha. Multiplies `diffuseTransmission`.",
                .gltfKey =
                    "extensions/KHR_materials_diffuse_transmission/diffuseTransmissionTexture"}},
    MaterialProperty{
        .name = "diffuseTransmissionColor",
        .noun = "a diffuse transmission colour",
        .description = "Tints that light.",
        .member = &PbrFactors::diffuseTransmissionColor,
        .range = {0, 1},
        .gltfKey = "extensions/KHR_materials_diffuse_transmission/diffuseTransmissionColorFactor",
        .texture = TextureProperty{.slot = TextureSlot::DiffuseTransmissionColor,
                                   .name = "diffuseTransmissionColor",
                                   .description = "Multiplies `diffuseTransmissionColor`.",
                                   .encoding = TextureEncoding::SrgbColor,
                                   .gltfKey = "extensions/KHR_materials_diffuse_transmission/"
                                              "diffuseTransmissionColorTexture"}},
    MaterialProperty{
        .name = "clearcoat",
        .noun = "a clear coat",
        .description = "1 for a layer of varnish.",
        .member = &PbrFactors::clearcoat,
        .range = {0, 1},
        .gltfKey = "extensions/KHR_materials_clearcoat/clearcoatFactor",
        .texture =
            TextureProperty{.slot = TextureSlot::Clearcoat,
                            .name = "clearcoat",
                            .description = "In red. Multiplies `clearcoat`.",
                            .gltfKey = "extensions/KHR_materials_clearcoat/clearcoatTexture"}},
    MaterialProperty{
        .name = "clearcoatRoughness",
        .noun = "a clear coat's roughness",
        .description = "The roughness of that layer.",
        .member = &PbrFactors::clearcoatRoughness,
        .range = {0, 1},
        .gltfKey = "extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor",
        .texture =
            TextureProperty{
                .slot = TextureSlot::ClearcoatRoughness,
                .name = "clearcoatRoughness",
                .description = "In green. Multiplies `clearcoatRoughness`.",
                .gltfKey = "extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture"}},
    MaterialProperty{
        .name = "clearcoatNormalScale",
        .noun = "a clear coat's normal scale",
        .description = "Scales the slopes of that layer's normal map.",
        .member = &PbrFactors::clearcoatNormalScale,
        .gltfKey = "extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale",
        .texture =
            TextureProperty{
                .slot = TextureSlot::ClearcoatNormal,
                .name = "clearcoatNormal",
                .description = "Without one, the coat is smooth.",
                .gltfKey = "extensions/KHR_materials_clearcoat/clearcoatNormalTexture"}},
    MaterialProperty{
        .name = "sheenColor",
        .noun = "a sheen colour",
        .description = "The glow of cloth at its rim. Black is none.",
        .member = &PbrFactors::sheenColor,
        .range = {0, 1},
        .gltfKey = "extensions/KHR_materials_sheen/sheenColorFactor",
        .texture = TextureProperty{.slot = TextureSlot::SheenColor,
                                   .name = "sheenColor",
                                   .description = "Multiplies `sheenColor`.",
                                   .encoding = TextureEncoding::SrgbColor,
                                   .gltfKey = "extensions/KHR_materials_sheen/sheenColorTexture"}},
    MaterialProperty{
        .name = "sheenRoughness",
        .noun = "a sheen's roughness",
        .description = "How far that glow spreads.",
        .member = &PbrFactors::sheenRoughness,
        .range = {0, 1},
        .gltfKey = "extensions/KHR_materials_sheen/sheenRoughnessFactor",
        .texture =
            TextureProperty{.slot = TextureSlot::SheenRoughness,
                            .name = "sheenRoughness",
                            .description = "In alpha. Multiplies `sheenRoughness`.",
                            .gltfKey = "extensions/KHR_materials_sheen/sheenRoughnessTexture"}},
    MaterialProperty{
        .name = "iridescence",
        .noun = "an iridescence",
        .description = "1 for a thin film, as on a soap bubble.",
        .member = &PbrFactors::iridescence,
        .range = {0, 1},
        .gltfKey = "extensions/KHR_materials_iridescence/iridescenceFactor",
        .texture =
            TextureProperty{.slot = TextureSlot::Iridescence,
                            .name = "iridescence",
                            .description = "In red. Multiplies `iridescence`.",
                            .gltfKey = "extensions/KHR_materials_iridescence/iridescenceTexture"}},
    MaterialProperty{.name = "iridescenceIor",
                     .noun = "a film's index of refraction",
                     .description = "That film's index of refraction.",
                     .member = &PbrFactors::iridescenceIor,
                     .range = {.minimum = 1},
                     .gltfKey = "extensions/KHR_materials_iridescence/iridescenceIor"},
    MaterialProperty{.name = "iridescenceThicknessMinimum",
                     .noun = "a film's thickness",
                     .description = "In nanometres, where its map is 0.",
                     .member = &PbrFactors::iridescenceThicknessMinimum,
                     .range = {.minimum = 0},
                     .gltfKey = "extensions/KHR_materials_iridescence/iridescenceThicknessMinimum"},
    MaterialProperty{
        .name = "iridescenceThicknessMaximum",
        .noun = "a film's thickness",
        .description = "In nanometres, where its map is 1 or it has none.",
        .member = &PbrFactors::iridescenceThicknessMaximum,
        .range = {.minimum = 0},
        .gltfKey = "extensions/KHR_materials_iridescence/iridescenceThicknessMaximum",
        .texture =
            TextureProperty{
                .slot = TextureSlot::IridescenceThickness,
                .name = "iridescenceThickness",
                .description = "In green. From the minimum to the maximum.",
                .gltfKey = "extensions/KHR_materials_iridescence/iridescenceThicknessTexture"}},
    MaterialProperty{
        .name = "anisotropy",
        .noun = "an anisotropy",
        .description = "Stretches highlights along the tangent, as on brushed metal.",
        .member = &PbrFactors::anisotropy,
        .range = {0, 1},
        .gltfKey = "extensions/KHR_materials_anisotropy/anisotropyStrength",
        .texture =
            TextureProperty{.slot = TextureSlot::Anisotropy,
                            .name = "anisotropy",
                            .description = "A direction in red and green, a strength in blue.",
                            .gltfKey = "extensions/KHR_materials_anisotropy/anisotropyTexture"}},
    MaterialProperty{.name = "anisotropyRotation",
                     .noun = "an anisotropy's rotation",
                     .description = "Turns that direction from the tangent, in radians.",
                     .member = &PbrFactors::anisotropyRotation,
                     .gltfKey = "extensions/KHR_materials_anisotropy/anisotropyRotation"},

    MaterialProperty{
        .name = "detailBlend",
        .noun = "a detail blend",
        .description = "How softly the detail layers run into each other.",
        .member = &PbrFactors::detailBlend,
        .range = {0, 1},
        .texture = TextureProperty{.slot = TextureSlot::DetailWeights,
                                   .name = "detailWeights",
                                   .description = "How much of each layer, in its four channels."}},
    MaterialProperty{
        .name = "detail1Size",
        .noun = "a detail layer's size",
        .description = "The distance at which this layer's maps repeat.",
        .member = &PbrFactors::detail1Size,
        .range = {.minimum = 1e-6F, .enforced = true},
        .texture = TextureProperty{.slot = TextureSlot::Detail1Color,
                                   .name = "detail1Color",
                                   .description = "Multiplies the colour. Its alpha is a height.",
                                   .encoding = TextureEncoding::SrgbColor}},
    MaterialProperty{.name = "detail1Roughness",
                     .noun = "a detail layer's roughness",
                     .description = "Multiplies the roughness, where this layer lies.",
                     .member = &PbrFactors::detail1Roughness,
                     .range = {0, 1},
                     .texture = TextureProperty{.slot = TextureSlot::Detail1Normal,
                                                .name = "detail1Normal",
                                                .description = "This layer's normal map."}},
    MaterialProperty{
        .name = "detail2Size",
        .noun = "a detail layer's size",
        .description = "The distance at which this layer's maps repeat.",
        .member = &PbrFactors::detail2Size,
        .range = {.minimum = 1e-6F, .enforced = true},
        .texture = TextureProperty{.slot = TextureSlot::Detail2Color,
                                   .name = "detail2Color",
                                   .description = "Multiplies the colour. Its alpha is a height.",
                                   .encoding = TextureEncoding::SrgbColor}},
    MaterialProperty{.name = "detail2Roughness",
                     .noun = "a detail layer's roughness",
                     .description = "Multiplies the roughness, where this layer lies.",
                     .member = &PbrFactors::detail2Roughness,
                     .range = {0, 1},
                     .texture = TextureProperty{.slot = TextureSlot::Detail2Normal,
                                                .name = "detail2Normal",
                                                .description = "This layer's normal map."}},
    MaterialProperty{
        .name = "detail3Size",
        .noun = "a detail layer's size",
        .description = "The distance at which this layer's maps repeat.",
        .member = &PbrFactors::detail3Size,
        .range = {.minimum = 1e-6F, .enforced = true},
        .texture = TextureProperty{.slot = TextureSlot::Detail3Color,
                                   .name = "detail3Color",
                                   .description = "Multiplies the colour. Its alpha is a height.",
                                   .encoding = TextureEncoding::SrgbColor}},
    MaterialProperty{.name = "detail3Roughness",
                     .noun = "a detail layer's roughness",
                     .description = "Multiplies the roughness, where this layer lies.",
                     .member = &PbrFactors::detail3Roughness,
                     .range = {0, 1},
                     .texture = TextureProperty{.slot = TextureSlot::Detail3Normal,
                                                .name = "detail3Normal",
                                                .description = "This layer's normal map."}},
    MaterialProperty{
        .name = "detail4Size",
        .noun = "a detail layer's size",
        .description = "The distance at which this layer's maps repeat.",
        .member = &PbrFactors::detail4Size,
        .range = {.minimum = 1e-6F, .enforced = true},
        .texture = TextureProperty{.slot = TextureSlot::Detail4Color,
                                   .name = "detail4Color",
                                   .description = "Multiplies the colour. Its alpha is a height.",
                                   .encoding = TextureEncoding::SrgbColor}},
    MaterialProperty{.name = "detail4Roughness",
                     .noun = "a detail layer's roughness",
                     .description = "Multiplies the roughness, where this layer lies.",
                     .member = &PbrFactors::detail4Roughness,
                     .range = {0, 1},
                     .texture = TextureProperty{.slot = TextureSlot::Detail4Normal,
                                                .name = "detail4Normal",
                                                .description = "This layer's normal map."}},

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
