#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "coppice/geometry/image_data.h"

namespace coppice {

/// Whole pixels, from the top left one, as COCO and BOP give a box.
struct PixelBox {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool empty() const { return width == 0; }
  bool operator==(const PixelBox&) const = default;
};

/// The pixels of row `y` from `left` up to, but not including, `right`.
struct PixelRun {
  int y = 0;
  int left = 0;
  int right = 0;

  bool operator==(const PixelRun&) const = default;
};

/// Some of a picture's pixels. Its memory grows with its outline, and not with the picture.
struct Mask {
  Size size{};                   ///< Of the picture.
  std::vector<PixelRun> runs{};  ///< In reading order. No two in a row touch.

  std::size_t area() const;
  PixelBox box() const;  ///< All zeros if there are no pixels.
  /// One byte for each pixel, which is 0 outside.
  ImageData image(std::uint8_t inside = 255) const;

  bool operator==(const Mask&) const = default;
};

}  // namespace coppice
