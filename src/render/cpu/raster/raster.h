#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>

#include "render/cpu/raster/tile.h"

namespace coppice::detail::render::cpu {

/// Pixels that primitives of one draw cover, and in which they may be the nearest.
struct Fragments {
  static constexpr int batch = 256;
  static constexpr int capacity = batch + 32;  ///< Vectors are written and read whole.
  static constexpr float uncovered = -std::numeric_limits<float>::infinity();

  std::uint32_t draw = 0;
  int count = 0;
  std::array<std::int32_t, capacity> pixels;
  std::array<std::int32_t, capacity> ids;
  std::array<std::array<float, capacity>, Tile::maxPlanes> z;  ///< For each of the pass's samples.
};

struct RasterPass {
  enum class Output {
    Depth,
    DepthAndIds,
    Fragments,  ///< The tile is only read, and `consume` gets what passes the depth test.
  };

  Output output = Output::DepthAndIds;
  std::span<const SamplePoint> samples;
  int firstPlane = 0;  ///< That of the first sample.
  Rect scissor;        ///< In the tile. An edge within the picture lies between blocks.
  bool twoSided = false;
  /// Brings a primitive forward by its change in z over this many pixels.
  float slopeBias = 0;
  std::function<void(Fragments&)> consume{};
};

/// Draws instances of the tile's bins. What is nearest comes out the same in any order, but is
/// found fastest from near to far.
void rasterize(Tile& tile, const RasterPass& pass, std::span<const std::uint32_t> instances);

/// Sets planes to the far plane, and to no primitive if `withIds`.
void clearPlanes(Tile& tile, int count, bool withIds);

/// A bit for each pixel of a tile, by rows.
using TileBits = std::array<std::array<std::uint64_t, tileWidth / 64>, tileHeight>;

/// Finds the pixels at which the first plane is nearer than the second, and sets it back to that.
/// All lie in `drawn`, and only its rows of `bits` are meaningful.
void takeCoverage(Tile& tile, const Rect& drawn, TileBits& bits);

/// Writes one footprint for each instance.
void findFootprints(const Screen& screen, std::span<const Instance> instances,
                    Footprint* footprints);

/// Such as "AVX2".
const char* instructionSet();

}  // namespace coppice::detail::render::cpu
