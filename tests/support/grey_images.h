#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "coppice/geometry/image_data.h"

namespace coppice::test {

/// The float image of `function(x, y)`.
template <class Function>
ImageData greyImage(Size size, const Function& function) {
  std::vector<float> values;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) values.push_back(static_cast<float>(function(x, y)));
  }
  return {size, 1, Array<float>(std::move(values))};
}

inline float greyAt(const ImageData& image, int x, int y) {
  return image.floats()[(y * image.size().width + x) * image.channels()];
}

inline double sumOfSamples(const ImageData& image) {
  return std::accumulate(image.floats().begin(), image.floats().end(), 0.0);
}

/// Between two float images. NaN if a sample is, or if their sizes differ.
inline double largestGap(const ImageData& left, const ImageData& right) {
  if (left.size() != right.size() || left.channels() != right.channels()) return std::nan("");
  double largest = 0;
  for (std::size_t index = 0; index < left.floats().size(); ++index) {
    const double gap = std::abs(left.floats()[index] - right.floats()[index]);
    if (std::isnan(gap)) return gap;
    largest = std::max(largest, gap);
  }
  return largest;
}

}  // namespace coppice::test
