#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "coppice/core/math.h"

namespace coppice::detail::render {

/// Which parts of a picture will be read, in square cells. Rectangles include both their corners.
class UsedPixels {
 public:
  explicit UsedPixels(Size size)
      : columns_(size.width / side + 1),
        cells_(static_cast<std::size_t>(columns_) * (size.height / side + 1)) {}

  /// For a rectangle that is no larger than a cell.
  void add(const glm::ivec2& low, const glm::ivec2& high) {
    for (const int y : {low.y / side, high.y / side}) {
      cells_[y * columns_ + low.x / side] = cells_[y * columns_ + high.x / side] = 1;
    }
  }

  bool meets(const glm::ivec2& low, const glm::ivec2& high) const {
    for (int y = low.y / side; y <= high.y / side; ++y) {
      for (int x = low.x / side; x <= high.x / side; ++x) {
        if (cells_[y * columns_ + x] != 0) return true;
      }
    }
    return false;
  }

 private:
  static constexpr int side = 16;

  int columns_;
  std::vector<std::uint8_t> cells_;
};

}  // namespace coppice::detail::render
