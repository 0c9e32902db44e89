#pragma once

#include "coppice/geometry/material_data.h"

namespace coppice {

inline constexpr int detailLayerCount = 4;

/// Images that repeat over a surface without texture coordinates, as rock does over a cliff.
struct DetailLayer {
  ImageData color{};   ///< Multiplies the base colour. Its alpha is a height.
  ImageData height{};  ///< If given, its first channel takes the place of that alpha.
  ImageData normal{};
  float size = 1;       ///< The distance at which the images repeat, in the mesh's units.
  float roughness = 1;  ///< Multiplies the material's.
  /// In the first channel, and read by `uv`: how much it covers what lies below. Empty for fully.
  ImageData coverage{};
};

/// Whether any layer has a colour map or a normal map.
bool hasDetail(const MaterialData& material);

/// Paints a layer over those that the material has. Throws if the last is taken, or if `layer` has
/// no image to repeat.
MaterialData withDetailLayer(MaterialData material, const DetailLayer& layer);

/// A stand-in for programs that have no detail layers: the material as it looks from afar, with
/// each layer's mean colour and roughness baked into the ordinary maps or factors.
MaterialData withDetailBaked(MaterialData material);

}  // namespace coppice
