#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "coppice/render/render_options.h"
#include "coppice/scene/shader_material.h"

#include "scene/frame/draw_list.h"

namespace coppice::detail::render {

/// How a surface gets its colour. The numbers are those of `scene.frag.glsl`.
enum class Model : std::uint8_t { Unlit, Phong, Pbr, Normals };

/// The parts of the PBR model that a material pays for only if it uses them, as bits. The numbers
/// are those of `shading/features.glsl`.
namespace feature {
inline constexpr unsigned specular = 1;  ///< Or an index of refraction other than 1.5.
inline constexpr unsigned transmission = 2;
inline constexpr unsigned volume = 4;
inline constexpr unsigned dispersion = 8;
inline constexpr unsigned diffuseTransmission = 16;
inline constexpr unsigned clearcoat = 32;
inline constexpr unsigned sheen = 64;
inline constexpr unsigned iridescence = 128;
inline constexpr unsigned anisotropy = 256;
inline constexpr unsigned detail = 512;
inline constexpr unsigned screenReflections = 1024;
}  // namespace feature

/// A set of texture slots.
using MapBits = std::uint32_t;
static_assert(textureSlotCount < 32);

constexpr MapBits bitOf(TextureSlot slot) { return 1U << static_cast<unsigned>(slot); }
inline constexpr MapBits detailMaps = ~(bitOf(TextureSlot::DetailWeights) - 1);

/// Calls `visit(slot)` for each, in order.
template <class Visit>
void forEachSlot(MapBits maps, const Visit& visit) {
  for (; maps != 0; maps &= maps - 1) visit(static_cast<std::size_t>(std::countr_zero(maps)));
}

/// Any kind of material, or none, together with what its draw inherits.
struct ShadingMaterial {
  Model model = Model::Unlit;
  std::uint16_t features = 0;
  MapBits maps = 0;                        ///< Those that are used, and have pixels.
  const ShaderMaterial* custom = nullptr;  ///< Its `litColor` shades by `model`.
  const PbrMaterial* extended = nullptr;   ///< It has the factors and maps of the features.
  std::array<const Texture*, coreTextureSlotCount> coreMaps{};

  Rgba color{1};
  Color emissive{0};
  Color specular{0};
  /// For PBR: metallic, roughness, normal scale and occlusion strength.
  /// For Phong: specular exponent, ambient intensity and normal scale.
  Vec4f factors{0, 0, 1, 0};

  AlphaMode alphaMode = AlphaMode::Opaque;
  float alphaCutoff = 0;
  /// If not 0, the base colour map's mipmaps are to hold the share of its texels whose alpha is at
  /// least this many 255ths, in place of their mean alpha.
  int maskLevel = 0;
  float opacity = 1;   ///< Scales the alpha that the mode gives.
  float maxAlpha = 1;  ///< And then this caps it.
  bool frontOnly = false;

  /// As `gl/shaders/fragment.glsl` unpacks it.
  using Packed = std::array<Vec4f, 4>;
  Packed packed() const {
    return {color, Vec4f(emissive, alphaCutoff), Vec4f(specular, opacity), factors};
  }

  /// For a slot in `maps`.
  const Texture& map(std::size_t slot) const {
    return slot < coreMaps.size() ? *coreMaps[slot]
                                  : *extended->texture(static_cast<TextureSlot>(slot));
  }

  /// `cpMaskTexels` of `shading/cutout.glsl`.
  Vec2f maskTexels() const;

  bool has(unsigned anyOf) const { return (features & anyOf) != 0; }
  bool needsTangents() const {
    return has(feature::anisotropy) ||
           (maps & (bitOf(TextureSlot::Normal) | bitOf(TextureSlot::ClearcoatNormal))) != 0;
  }
  bool blended() const { return alphaMode == AlphaMode::Blend || opacity < 1 || maxAlpha < 1; }
  bool lit() const { return model != Model::Unlit; }
};

/// A fragment whose final alpha is no more than this is not there, and casts no shadow.
inline constexpr float clearAlpha = 0.001F;
inline constexpr float castingAlpha = 0.5F;

/// How a draw gets its colour in a picture of this shading.
Model modelOf(const Draw& draw, const ShadingMaterial& material, Shading shading);

inline bool isOutlined(const Style& style) {
  return style.outline && style.outline->width > 0 && !style.bounding;
}

/// In the picture's pixels.
float outlineWidthOf(const Stroke& stroke, double pixelRatio);

ShadingMaterial shadingMaterialOf(const Draw& draw);

/// A draw with its material resolved, once for all passes.
struct Batch {
  const Draw* draw;
  ShadingMaterial material;
};

/// In the list's order.
std::vector<Batch> batchesOf(const DrawList& list);

/// Puts the world before its overlays, and in each the opaque before the blended. Where depths are
/// equal the later batch shows: lines over faces, and text over a sprite.
void sortForDrawing(std::span<Batch> batches);

}  // namespace coppice::detail::render
