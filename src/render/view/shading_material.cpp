#include "render/view/shading_material.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "coppice/geometry/material_properties.h"
#include "coppice/scene/label.h"
#include "coppice/scene/mesh.h"

#include "core/memory/prefetch.h"
#include "scene/resources/material_rules.h"

namespace coppice::detail::render {
namespace {

const Texture* textureWithPixels(const Material& material, TextureSlot slot) {
  const Texture* texture = material.texture(slot).get();
  const bool hasPixels =
      texture != nullptr && texture->image() && !texture->image()->data().empty();
  return hasPixels ? texture : nullptr;
}

void takeMaps(ShadingMaterial& result, const Material& material, MaterialModel model) {
  for (std::size_t slot = 0; slot < coreTextureSlotCount; ++slot) {
    const TextureProperty& property = textureProperties[slot];
    if (!property.isUsedBy(model)) continue;
    result.coreMaps[slot] = textureWithPixels(material, property.slot);
    if (result.coreMaps[slot] != nullptr) result.maps |= bitOf(property.slot);
  }
}

/// A feature's factor multiplies its maps, so at 0 they do not count either.
void takeFeatures(ShadingMaterial& result, const PbrMaterial& material) {
  using enum TextureSlot;
  const PbrFactors& factors = material.factors();
  MapBits given = 0;
  for (std::size_t slot = coreTextureSlotCount; slot < material.slotsInUse(); ++slot) {
    if (textureWithPixels(material, static_cast<TextureSlot>(slot)) != nullptr) given |= 1U << slot;
  }
  const auto take = [&](unsigned bit, bool used, MapBits maps = 0) {
    if (!used) return;
    result.features |= bit;
    result.maps |= given & maps;
    result.extended = &material;
  };
  constexpr MapBits specularMaps = bitOf(Specular) | bitOf(SpecularColor);
  take(feature::specular,
       factors.ior != PbrFactors().ior || factors.specular != 1 ||
           factors.specularColor != Color(1) || (given & specularMaps) != 0,
       specularMaps);
  take(feature::transmission, factors.transmission > 0, bitOf(Transmission));
  take(feature::diffuseTransmission, factors.diffuseTransmission > 0,
       bitOf(DiffuseTransmission) | bitOf(DiffuseTransmissionColor));
  take(feature::volume,
       factors.thickness > 0 && result.has(feature::transmission | feature::diffuseTransmission),
       bitOf(Thickness));
  take(feature::dispersion,
       factors.dispersion > 0 && factors.transmission > 0 && result.has(feature::volume));
  take(feature::clearcoat, factors.clearcoat > 0,
       bitOf(Clearcoat) | bitOf(ClearcoatRoughness) | bitOf(ClearcoatNormal));
  take(feature::sheen, factors.sheenColor != Color(0), bitOf(SheenColor) | bitOf(SheenRoughness));
  take(feature::iridescence, factors.iridescence > 0,
       bitOf(Iridescence) | bitOf(IridescenceThickness));
  take(feature::anisotropy, factors.anisotropy > 0, bitOf(Anisotropy));
  take(feature::detail, (given & detailMaps & ~bitOf(DetailWeights)) != 0, detailMaps);
}

ShadingMaterial fromPhong(const PhongFactors& factors) {
  return {.model = Model::Phong,
          .color = {factors.diffuse, 1},
          .emissive = factors.emissive,
          .specular = factors.specular,
          .factors = {factors.specularExponent, factors.ambientIntensity, 1, 0},
          .opacity = 1 - std::clamp(factors.transparency, 0.0F, 1.0F)};
}

ShadingMaterial fromPbr(const PbrFactors& factors) {
  return {.model = Model::Pbr,
          .color = factors.baseColor,
          .emissive = factors.emissive,
          .factors = {factors.metallic, factors.roughness, factors.normalScale,
                      factors.occlusionStrength}};
}

bool hasAlpha(const Texture* map) {
  return map != nullptr && map->image()->data().channels() % 2 == 0;
}

int maskLevelOf(const ShadingMaterial& material) {
  const Texture* map = material.coreMaps[0];
  const bool hasMipmaps = hasAlpha(map) && map->sampler().mipmaps != MipFilter::Off &&
                          map->image()->data().size() != Size{1, 1};
  if (!hasMipmaps || material.color.a <= 0) return 0;
  const float level = material.alphaCutoff / material.color.a * 255;
  return static_cast<int>(std::clamp(std::ceil(level - 0.001F), 1.0F, 256.0F));
}

ShadingMaterial fromMaterial(const Material& material) {
  ShadingMaterial result;
  if (const auto* pbr = dynamic_cast<const PbrMaterial*>(&material)) {
    result = fromPbr(pbr->factors());
    takeMaps(result, material, MaterialModel::Pbr);
    takeFeatures(result, *pbr);
  } else if (const auto* phong = dynamic_cast<const PhongMaterial*>(&material)) {
    result = fromPhong(phong->factors());
    takeMaps(result, material, MaterialModel::Phong);
  } else if (const auto* unlit = dynamic_cast<const UnlitMaterial*>(&material)) {
    result.color = unlit->color();
    takeMaps(result, material, MaterialModel::Unlit);
  } else {
    result.custom = &static_cast<const ShaderMaterial&>(material);
    const bool lit = result.custom->source().fragment.find("litColor") != std::string::npos;
    result.model = lit ? Model::Pbr : Model::Unlit;
  }
  result.alphaMode = material.alphaMode();
  result.alphaCutoff = material.alphaCutoff();
  if (result.alphaMode == AlphaMode::Mask && result.alphaCutoff <= 0)
    result.alphaMode = AlphaMode::Opaque;
  if (result.alphaMode == AlphaMode::Mask) result.maskLevel = maskLevelOf(result);
  return result;
}

ShadingMaterial ofShape(const MeshData& mesh, const Material* material) {
  ShadingMaterial result =
      material != nullptr ? fromMaterial(*material) : fromPhong({.diffuse = defaultColorOf(mesh)});
  result.frontOnly = cullsBackFaces(material, mesh);
  return result;
}

ShadingMaterial ofVertexSet(const Material* material) {
  if (material == nullptr) return {};
  const ShadingMaterial full = fromMaterial(*material);
  return {.color = full.color,
          .alphaMode = full.alphaMode,
          .alphaCutoff = full.alphaCutoff,
          .opacity = full.opacity};
}

}  // namespace

Vec2f ShadingMaterial::maskTexels() const {
  if (maskLevel == 0) return Vec2f(hasAlpha(coreMaps[0]) ? 0 : -1);
  const auto [width, height] = coreMaps[0]->image()->data().size();
  return {width, height};
}

ShadingMaterial shadingMaterialOf(const Draw& draw) {
  const float maxAlpha = 1 - draw.style.transparency;
  if (draw.kind == Kind::Text || draw.kind == Kind::Sprite) {
    // Capping the colour, and not the result, keeps the edges of glyphs smooth.
    const Rgba color = static_cast<const Label&>(*draw.geometry).style().color;
    return {.color = {Color(color), std::min(color.a, maxAlpha)}, .alphaMode = AlphaMode::Blend};
  }
  ShadingMaterial result =
      draw.kind == Kind::Shape
          ? ofShape(static_cast<const Mesh&>(*draw.geometry).data(), draw.material)
          : ofVertexSet(draw.material);
  result.maxAlpha = maxAlpha;
  return result;
}

Model modelOf(const Draw& draw, const ShadingMaterial& material, Shading shading) {
  if (shading == Shading::Lit) return material.model;
  return shading == Shading::Normals && draw.kind == Kind::Shape ? Model::Normals : Model::Unlit;
}

float outlineWidthOf(const Stroke& stroke, double pixelRatio) {
  constexpr float widest = 254;  // OpenGL keeps distances in a byte.
  return std::min(stroke.width * static_cast<float>(pixelRatio), widest);
}

std::vector<Batch> batchesOf(const DrawList& list) {
  std::vector<Batch> batches;
  batches.reserve(list.draws.size());
  for (const Draw& draw : list.draws) {
    constexpr std::size_t lookAhead = 8;
    const Draw& soon = list.draws[std::min(batches.size() + lookAhead, list.draws.size() - 1)];
    if (soon.kind == Kind::Shape) prefetch(&static_cast<const Mesh&>(*soon.geometry).data().solid);
    batches.push_back({&draw, shadingMaterialOf(draw)});
  }
  return batches;
}

void sortForDrawing(std::span<Batch> batches) {
  const auto order = [](const Batch& batch) {
    const Draw* draw = batch.draw;
    return std::tuple(draw->style.overlay, batch.material.blended(), draw->kind == Kind::Text,
                      draw->kind, draw);
  };
  if (!std::ranges::is_sorted(batches, {}, order)) std::ranges::sort(batches, {}, order);
}

}  // namespace coppice::detail::render
