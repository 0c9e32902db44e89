#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "coppice/core/math.h"

namespace coppice::detail {

/// The pixels from `first` up to, but not including, `end`, counted in reading order.
struct PixelRange {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// A grey PNG of 8 bits: 255 in the ranges, and 0 elsewhere. They are in order, and each lies in
/// one row. It takes time in proportion to the file, and not to the picture.
std::vector<std::uint8_t> encodeMaskPng(Size size, std::span<const PixelRange> ranges);

}  // namespace coppice::detail
