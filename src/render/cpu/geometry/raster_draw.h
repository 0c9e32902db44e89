#pragma once

#include <array>
#include <cstdint>

#include <glm/mat3x2.hpp>

#include "render/cpu/geometry/raster_geometry.h"
#include "render/texture/glyph_atlas.h"
#include "render/texture/mip_chain.h"
#include "render/view/shading_material.h"

namespace coppice::detail::render::cpu {

/// An image, and how a surface samples it.
struct Map {
  const MipChain* image = nullptr;
  Sampler sampler{};
  glm::mat3x2 transform{1};
  int uvSet = 0;
};

using RareMaps = std::array<const Map*, textureSlotCount - coreTextureSlotCount>;

/// Placements that share their vertices and their material: a batch, or one pose of it.
struct RasterDraw {
  const Map& map(std::size_t slot) const {
    return slot < coreMaps.size() ? *coreMaps[slot] : *(*rareMaps)[slot - coreMaps.size()];
  }

  const Draw* draw = nullptr;
  const ShadingMaterial* material = nullptr;
  const RasterGeometry* geometry = nullptr;
  MapBits maps = 0;  ///< A sprite's image is its base colour's.
  std::array<const Map*, coreTextureSlotCount> coreMaps{};
  const RareMaps* rareMaps = nullptr;
  const GlyphAtlas* atlas = nullptr;  ///< For a text.
  std::uint32_t first = 0;            ///< In `DrawList::rows`.
  std::uint32_t count = 0;

  // The rest is set for each view.

  float width = 0;  ///< Of a line or a point, in the picture's pixels.
  /// A line or a point has a depth bias: its z becomes `z · zScale + zOffset`.
  float zScale = 1;
  float zOffset = 0;
  bool alphaVaries = false;  ///< Each fragment needs an alpha test.
  float alpha = 1;           ///< Otherwise, that of them all.
};

}  // namespace coppice::detail::render::cpu
