#include "coppice/render/mask.h"

#include <algorithm>

namespace coppice {

std::size_t Mask::area() const {
  std::size_t sum = 0;
  for (const PixelRun& run : runs) sum += run.right - run.left;
  return sum;
}

PixelBox Mask::box() const {
  if (runs.empty()) return {};
  const int left = std::ranges::min(runs, {}, &PixelRun::left).left;
  const int right = std::ranges::max(runs, {}, &PixelRun::right).right;
  return {left, runs.front().y, right - left, runs.back().y + 1 - runs.front().y};
}

ImageData Mask::image(std::uint8_t inside) const {
  std::vector<std::uint8_t> bytes(static_cast<std::size_t>(size.width) * size.height);
  for (const PixelRun& run : runs) {
    const auto row = bytes.begin() + static_cast<std::ptrdiff_t>(run.y) * size.width;
    std::fill(row + run.left, row + run.right, inside);
  }
  return ImageData(size, 1, Array(std::move(bytes))).as(ImageKind::Data);
}

}  // namespace coppice
