#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "render/cpu/raster/bins.h"

namespace coppice::detail::render::cpu {

inline constexpr int tilePixels = tileWidth * tileHeight;

/// A tile's pixels lie in blocks of 4 × 4, so that one vector covers a compact patch. A pixel's
/// index is the sum of these two.
constexpr int columnPart(int x) { return (x & ~3) << 2 | (x & 3); }
constexpr int rowPart(int y) { return (y & ~3) * tileWidth | (y & 3) << 2; }

/// A value for each pixel of a tile. The padding keeps planes from sharing the cache's sets.
template <class T>
struct alignas(64) Plane : std::array<T, tilePixels + 80> {};

/// A meshlet of an instance that has reached the tile. A primitive's id there is the index of its
/// reference, shifted, and its index in the meshlet. Reference 0 stands for nothing.
struct MeshletRef {
  static constexpr int shift = 7;
  static_assert(Meshlet::maxPrimitives == 1 << shift);

  std::uint32_t firstPrimitive;
  std::uint32_t instance;
  std::uint32_t draw;
  std::uint32_t objectId;
};

/// A visibility buffer: the nearest primitive at each sample of each pixel. One plane holds one
/// sample, and there is a plane to spare for the pixels' centres.
struct Tile {
  static constexpr int maxPlanes = maxSamples + 1;

  /// A primitive's index in its geometry.
  std::uint32_t primitiveOf(std::int32_t id) const {
    const MeshletRef& ref = meshletRefs[id >> MeshletRef::shift];
    const Meshlets& layout = *bins->draws[ref.draw].geometry->layout;
    return layout.primitives[ref.firstPrimitive + id % Meshlet::maxPrimitives].index;
  }

  /// Where a primitive comes in the order of drawing.
  std::uint64_t orderOf(std::int32_t id) const {
    return std::uint64_t{meshletRefs[id >> MeshletRef::shift].instance} << 32 | primitiveOf(id);
  }

  /// At equal depths the later primitive shows, whichever reached the tile first.
  [[gnu::noinline]] void breakTie(std::int32_t& held, std::int32_t id) const {
    if (held == 0 || orderOf(id) > orderOf(held)) held = id;
  }

  /// The depth test, for one sample.
  void depthTest(int plane, int pixel, float sampleZ, std::int32_t id) {
    float& nearest = z[plane][pixel];
    std::int32_t& held = ids[plane][pixel];
    if (sampleZ == nearest) [[unlikely]] {
      breakTie(held, id);
      return;
    }
    held ^= (held ^ id) & -static_cast<std::int32_t>(sampleZ > nearest);  // With no branch.
    nearest = std::max(nearest, sampleZ);
  }

  const Bins* bins = nullptr;
  Rect area;  ///< In the picture.
  std::vector<MeshletRef> meshletRefs;
  std::array<Plane<float>, maxPlanes> z;  ///< Outside the picture it is infinite.
  std::array<Plane<std::int32_t>, maxPlanes> ids;
};

}  // namespace coppice::detail::render::cpu
