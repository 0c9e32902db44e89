#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "coppice/core/parallel.h"

#include "codecs/codecs.h"
#include "core/memory/filled_vector.h"

/// What the formats with blocks of 4 × 4 texels share.
namespace coppice::detail::ktx {

/// RGBA, with red in the lowest byte.
using Texel = std::uint32_t;
/// In rows from the top.
using TexelBlock = std::array<Texel, 16>;

inline std::size_t blocksAlong(int pixels) { return (static_cast<std::size_t>(pixels) + 3) / 4; }

inline std::size_t blockCount(Size size) {
  return blocksAlong(size.width) * blocksAlong(size.height);
}

/// How many rows of an image or of blocks are worth another thread.
inline std::size_t rowGrain(Size size) { return 1 + 16'384 / static_cast<std::size_t>(size.width); }

template <std::size_t Channels>
void storeTexels(const TexelBlock& block, std::size_t columns, std::size_t rows,
                 std::uint8_t* corner, std::size_t stride) {
  for (std::size_t y = 0; y < rows; ++y) {
    for (std::size_t x = 0; x < columns; ++x) {
      std::memcpy(corner + y * stride + x * Channels, &block[4 * y + x], Channels);
    }
  }
}

/// The first channels of `blockAt(0)`, `blockAt(1)` and so on, which run in rows and are decoded in
/// parallel. Those at the right and the bottom may overhang the image.
template <std::size_t Channels, class BlockAt>
ImageData imageOfBlocks(Size size, const BlockAt& blockAt) {
  const auto width = static_cast<std::size_t>(size.width);
  const auto height = static_cast<std::size_t>(size.height);
  const std::size_t stride = width * Channels;
  auto samples = filledVector<std::uint8_t>(height * stride);
  parallelFor(blocksAlong(size.height), rowGrain(size), [&](std::size_t begin, std::size_t end) {
    std::size_t index = begin * blocksAlong(size.width);
    for (std::size_t y = 4 * begin; y < 4 * end; y += 4) {
      const std::size_t rows = std::min<std::size_t>(4, height - y);
      for (std::size_t x = 0; x < width; x += 4) {
        const TexelBlock block = blockAt(index++);
        std::uint8_t* corner = &samples[y * stride + x * Channels];
        if (rows == 4 && width - x >= 4) {
          storeTexels<Channels>(block, 4, 4, corner, stride);  // Constants, so that it unrolls.
        } else {
          storeTexels<Channels>(block, std::min<std::size_t>(4, width - x), rows, corner, stride);
        }
      }
    }
  });
  return {size, Channels, std::move(samples)};
}

}  // namespace coppice::detail::ktx
