// Layers are blended by the rules of render/shading/detail.glsl.

#include "coppice/geometry/detail_layers.h"

#include <algorithm>

#include <fmt/core.h>

#include "coppice/core/error.h"

#include "geometry/material/texels.h"

namespace coppice {
namespace {

using detail::Texels;

struct LayerFields {
  TextureSlot color;
  TextureSlot normal;
  float PbrFactors::* size;
  float PbrFactors::* roughness;
};

constexpr std::array<LayerFields, detailLayerCount> layerFields{{
    {TextureSlot::Detail1Color, TextureSlot::Detail1Normal, &PbrFactors::detail1Size,
     &PbrFactors::detail1Roughness},
    {TextureSlot::Detail2Color, TextureSlot::Detail2Normal, &PbrFactors::detail2Size,
     &PbrFactors::detail2Roughness},
    {TextureSlot::Detail3Color, TextureSlot::Detail3Normal, &PbrFactors::detail3Size,
     &PbrFactors::detail3Roughness},
    {TextureSlot::Detail4Color, TextureSlot::Detail4Normal, &PbrFactors::detail4Size,
     &PbrFactors::detail4Roughness},
}};

template <class Data>
auto& textureIn(Data& material, TextureSlot slot) {
  return material.textures.at(static_cast<std::size_t>(slot));
}

Size largerOf(const ImageData& first, const ImageData& second) {
  return {std::max(first.size().width, second.size().width),
          std::max(first.size().height, second.size().height)};
}

/// 1 for each layer that has a map.
Vec4f presenceOfLayers(const MaterialData& material) {
  Vec4f presence(0);
  for (int layer = 0; layer < detailLayerCount; ++layer) {
    const LayerFields& fields = layerFields.at(layer);
    if (!textureIn(material, fields.color).image.empty() ||
        !textureIn(material, fields.normal).image.empty()) {
      presence[layer] = 1;
    }
  }
  return presence;
}

/// Each layer's weight over the material's weight map.
class LayerWeights {
 public:
  explicit LayerWeights(const MaterialData& material)
      : map_(textureIn(material, TextureSlot::DetailWeights).image, ImageKind::Data,
             Vec4f(1, 0, 0, 0)),
        presence_(presenceOfLayers(material)) {}

  Vec4f at(const Vec2f& uv) const {
    Vec4f weights = glm::clamp(map_.at(uv), 0.0F, 1.0F) * presence_;
    weights.a = std::max(std::min(weights.a, 1 - weights.r - weights.g - weights.b), 0.0F);
    return weights;
  }

 private:
  Texels map_;
  Vec4f presence_;
};

/// What the layers multiply a material by, from so far that each one's images average out.
class DistantLayers {
 public:
  explicit DistantLayers(const MaterialData& material)
      : weights_(material), blend_(std::clamp(material.factors.detailBlend, 0.001F, 1.0F)) {
    for (int layer = 0; layer < detailLayerCount; ++layer) {
      const LayerFields& fields = layerFields.at(layer);
      const Vec4f mean = Texels(textureIn(material, fields.color).image, ImageKind::Colors).mean();
      factors_[layer] = {Color(mean), material.factors.*fields.roughness};
      heights_[layer] = std::clamp(mean.a, 0.0F, 1.0F);
    }
  }

  bool changeRoughness() const { return glm::transpose(factors_)[3] != Vec4f(1); }

  /// The factor of the colour, and in alpha that of the roughness.
  Vec4f at(const Vec2f& uv) const {
    const auto sumOf = [](const Vec4f& values) { return glm::dot(values, Vec4f(1)); };
    const Vec4f weights = weights_.at(uv);
    const Vec4f claims = weights * (heights_ + 0.25F);
    const float best = std::max({claims.r, claims.g, claims.b, claims.a});
    Vec4f shares = glm::max(claims - best * (1 - blend_), 0.0F);
    shares *= std::min(sumOf(weights), 1.0F) / std::max(sumOf(shares), 1e-20F);
    return factors_ * shares + (1 - sumOf(shares));
  }

 private:
  LayerWeights weights_;
  float blend_;
  glm::mat4 factors_{1};  ///< A column for each layer.
  Vec4f heights_{1};
};

/// Multiplies a map by `factorAt(uv)`, which varies over the weight map. Returns what is left for
/// the map's factor. Two maps that are laid out differently cannot be multiplied, so then one gives
/// way to its mean: the material's own, unless it `mustStay`.
template <class FactorAt>
Vec4f multiplyMap(TextureData& map, ImageKind kind, bool mustStay, const TextureData& weights,
                  const FactorAt& factorAt) {
  if (weights.image.empty()) return factorAt(Vec2f(0));
  const Texels own(map.image, kind);
  if (!map.image.empty() && map.uvSet == weights.uvSet && map.transform == weights.transform) {
    map.image = detail::paintedImage(largerOf(map.image, weights.image), kind,
                                     [&](const Vec2f& uv) { return own.at(uv) * factorAt(uv); });
    return Vec4f(1);
  }
  const ImageData factors = detail::paintedImage(weights.image.size(), kind, factorAt);
  if (mustStay && !map.image.empty()) return Texels(factors, kind).mean();
  const Vec4f mean = own.mean();
  map = weights;
  map.image = factors;
  return mean;
}

void bakeLayers(MaterialData& material) {
  const DistantLayers layers(material);
  const TextureData& weights = textureIn(material, TextureSlot::DetailWeights);
  const Vec4f color = multiplyMap(textureIn(material, TextureSlot::BaseColor), ImageKind::Colors,
                                  material.alphaMode != AlphaMode::Opaque, weights,
                                  [&](const Vec2f& uv) { return Vec4f(Color(layers.at(uv)), 1); });
  material.factors.baseColor *= Rgba(glm::clamp(Color(color), 0.0F, 1.0F), 1);
  if (!layers.changeRoughness()) return;
  const Vec4f factors =
      multiplyMap(textureIn(material, TextureSlot::MetallicRoughness), ImageKind::Data, false,
                  weights, [&](const Vec2f& uv) { return Vec4f(1, layers.at(uv).a, 1, 1); });
  material.factors.roughness *= factors.g;
  material.factors.metallic *= factors.b;
}

ImageData withHeightInAlpha(const ImageData& color, const ImageData& height) {
  if (height.empty()) return color.as(ImageKind::Colors);
  const Texels colors(color, ImageKind::Colors);
  const Texels heights(height, ImageKind::Data);
  return detail::paintedImage(largerOf(color, height), ImageKind::Colors, [&](const Vec2f& uv) {
    return Vec4f(Color(colors.at(uv)), heights.at(uv).r);
  });
}

void paintWeights(MaterialData& material, int layer, const ImageData& coverage) {
  ImageData& map = textureIn(material, TextureSlot::DetailWeights).image;
  if (layer == 0 && map.empty() && coverage.empty()) return;
  const LayerWeights below(material);
  const Texels covered(coverage, ImageKind::Data);
  const Size size = map.empty() && coverage.empty() ? Size{1, 1} : largerOf(map, coverage);
  map = detail::paintedImage(size, ImageKind::Data, [&](const Vec2f& uv) {
    const float cover = std::clamp(covered.at(uv).r, 0.0F, 1.0F);
    Vec4f weights = below.at(uv) * (1 - cover);
    weights[layer] = cover;
    return weights;
  });
}

}  // namespace

bool hasDetail(const MaterialData& material) { return presenceOfLayers(material) != Vec4f(0); }

MaterialData withDetailLayer(MaterialData material, const DetailLayer& layer) {
  if (layer.color.empty() && layer.height.empty() && layer.normal.empty()) {
    throw UsageError("a detail layer needs a map of its colour, its height or its normal");
  }
  const Vec4f presence = presenceOfLayers(material);
  int free = detailLayerCount;
  while (free > 0 && presence[free - 1] == 0) --free;
  if (free == detailLayerCount) {
    throw UsageError(
        fmt::format("a material can have no more than {} detail layers", detailLayerCount));
  }
  paintWeights(material, free, layer.coverage);
  const LayerFields& fields = layerFields.at(free);
  textureIn(material, fields.color) = {.image = withHeightInAlpha(layer.color, layer.height)};
  textureIn(material, fields.normal) = {.image = layer.normal.as(ImageKind::Data)};
  material.factors.*fields.size = layer.size;
  material.factors.*fields.roughness = layer.roughness;
  return material;
}

MaterialData withDetailBaked(MaterialData material) {
  if (hasDetail(material) && !material.unlit) bakeLayers(material);
  const PbrFactors defaults;
  material.factors.detailBlend = defaults.detailBlend;
  textureIn(material, TextureSlot::DetailWeights) = {};
  for (const LayerFields& fields : layerFields) {
    textureIn(material, fields.color) = textureIn(material, fields.normal) = {};
    material.factors.*fields.size = defaults.*fields.size;
    material.factors.*fields.roughness = defaults.*fields.roughness;
  }
  return material;
}

}  // namespace coppice
