#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "coppice/core/math.h"
#include "coppice/geometry/image_data.h"

namespace coppice {

// Each factor and each texture slot has a row in material_properties.h.

/// The numbers of glTF's metallic-roughness material and of its `KHR_materials_` extensions, with
/// their defaults.
struct PbrFactors {
  Rgba baseColor{1};
  float metallic = 1;
  float roughness = 1;
  Color emissive{0};  ///< May be above 1.
  float normalScale = 1;
  float occlusionStrength = 1;

  float ior = 1.5F;
  float specular = 1;
  Color specularColor{1};

  float transmission = 0;
  float thickness = 0;            ///< In the mesh's units. 0 is a thin wall.
  float attenuationDistance = 0;  ///< In the world's units. 0 absorbs nothing.
  Color attenuationColor{1};
  float dispersion = 0;

  float diffuseTransmission = 0;
  Color diffuseTransmissionColor{1};

  float clearcoat = 0;
  float clearcoatRoughness = 0;
  float clearcoatNormalScale = 1;

  Color sheenColor{0};
  float sheenRoughness = 0;

  float iridescence = 0;
  float iridescenceIor = 1.3F;
  float iridescenceThicknessMinimum = 100;  ///< In nanometres.
  float iridescenceThicknessMaximum = 400;

  float anisotropy = 0;
  float anisotropyRotation = 0;

  // Four layers of triplanar detail, which glTF does not have.
  float detailBlend = 0.2F;
  float detail1Size = 1;
  float detail1Roughness = 1;
  float detail2Size = 1;
  float detail2Roughness = 1;
  float detail3Size = 1;
  float detail3Roughness = 1;
  float detail4Size = 1;
  float detail4Roughness = 1;

  bool operator==(const PbrFactors&) const = default;
};

/// glTF's defaults make a rough metal, so a material that is given only a colour starts from these.
inline constexpr float dielectricRoughness = 0.6F;
inline PbrFactors dielectricPbrFactors(const Rgba& color, float roughness = dielectricRoughness) {
  return {.baseColor = color, .metallic = 0, .roughness = roughness};
}

/// The numbers of a Blinn-Phong material.
struct PhongFactors {
  Color diffuse{1};
  Color specular{0};
  float specularExponent = 25;
  Color emissive{0};
  float ambientIntensity = 1;
  float transparency = 0;

  bool operator==(const PhongFactors&) const = default;
};

enum class AlphaMode {
  Opaque,  ///< Alpha is ignored.
  Mask,    ///< Pixels whose alpha is under the cutoff are left out.
  Blend,
};
inline constexpr float defaultAlphaCutoff = 0.5F;

enum class Sidedness {
  FromMesh,  ///< Both sides, unless the mesh is `solid`.
  Front,
  Both,
};

enum class TextureSlot {
  BaseColor,          ///< Colour and alpha; a Phong material's diffuse colour.
  MetallicRoughness,  ///< Roughness in green, metalness in blue.
  Normal,
  Occlusion,
  Emissive,

  Specular,
  SpecularColor,
  Transmission,
  Thickness,
  DiffuseTransmission,
  DiffuseTransmissionColor,
  Clearcoat,
  ClearcoatRoughness,
  ClearcoatNormal,
  SheenColor,
  SheenRoughness,
  Iridescence,
  IridescenceThickness,
  Anisotropy,

  DetailWeights,
  Detail1Color,
  Detail1Normal,
  Detail2Color,
  Detail2Normal,
  Detail3Color,
  Detail3Normal,
  Detail4Color,
  Detail4Normal,
};
inline constexpr std::size_t textureSlotCount = 28;
/// Those of glTF without extensions, which come first. Most materials use no others.
inline constexpr std::size_t coreTextureSlotCount = 5;

enum class Wrap { Repeat, Clamp, Mirror };
enum class Filter { Nearest, Linear };
enum class MipFilter { Off, Nearest, Linear };

struct Sampler {
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  Filter magnify = Filter::Linear;
  Filter minify = Filter::Linear;
  MipFilter mipmaps = MipFilter::Linear;

  bool operator==(const Sampler&) const = default;
};

/// `uv' = translation + center + R · S · (uv − center)`. As in glTF, R turns counter-clockwise on
/// an image whose v runs down: it takes (1, 0) to (cos, −sin).
struct UvTransform {
  Vec2f translation{0};
  float rotation = 0;
  Vec2f scale{1};
  Vec2f center{0};

  /// The matrix that takes `(u, v, 1)` to `(u', v', 1)`.
  Mat3 matrix() const;

  bool operator==(const UvTransform&) const = default;
};

struct TextureData {
  ImageData image{};  ///< Empty for no texture.
  Sampler sampler{};
  UvTransform transform{};
  int uvSet = 0;  ///< 0 for the attribute `uv`, and 1 for `uv1`.

  bool operator==(const TextureData&) const = default;
};

/// A metallic-roughness material with its textures, as a value. Its defaults are those of the
/// `Material` node and of faces without a material: unlike glTF's, matt and double-sided.
struct MaterialData {
  std::string name{};
  PbrFactors factors = dielectricPbrFactors(Rgba(1), 0.8F);
  std::array<TextureData, textureSlotCount> textures{};  ///< Indexed by `TextureSlot`.
  AlphaMode alphaMode = AlphaMode::Opaque;
  float alphaCutoff = defaultAlphaCutoff;
  bool doubleSided = true;
  bool unlit = false;

  bool operator==(const MaterialData&) const = default;
};

}  // namespace coppice
