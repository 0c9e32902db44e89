#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "render/view/used_pixels.h"

/// The loops that take a curved picture from its stacked sources. Each does the pixels from
/// `begin`, a multiple of `tablePadding`, up to `end`.
namespace coppice::detail::render {

/// Each table's length is a multiple of this.
inline constexpr std::size_t tablePadding = 16;

/// A row of the picture curves across a source's rows, which the processor cannot foresee. So
/// samples are fetched this many pixels ahead.
inline constexpr std::size_t prefetchDistance = 128;

struct ColorTable {
  int width = 0;  ///< Of a source.
  /// The first of the 4 × 4 samples around each pixel, or −1.
  std::vector<std::int32_t> corners;
  /// From the low byte up: the pixel's place past the second sample in x and in y, in 256ths, and
  /// how far to widen the filter in x and in y.
  std::vector<std::int32_t> filters;
  std::vector<UsedPixels> use{};  ///< Of each source.
};

struct DataTable {
  static constexpr float offsetUnit = 1.0F / 32768;

  int width = 0;
  std::vector<std::int32_t> nearest;  ///< Or −1.
  /// From that sample to the pixel's ray: x in the low half, and y in the high one.
  std::vector<std::int32_t> offsets;
  std::vector<float> scales;  ///< From the source's depth to the lens's, or 0.
  std::vector<UsedPixels> use{};
};

/// `empty` is the RGBA of pixels with no source, with red in the low byte.
void filterColors(const ColorTable& table, const std::uint8_t* sources, std::uint32_t empty,
                  std::size_t begin, std::size_t end, std::uint8_t* color);

void correctDepths(const DataTable& table, const float* sources, std::size_t begin, std::size_t end,
                   float* depth);

}  // namespace coppice::detail::render
