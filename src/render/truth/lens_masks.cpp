#include "render/truth/lens_masks.h"

#include <algorithm>
#include <numeric>
#include <string_view>

namespace coppice::detail::render {

LensMasks::LensMasks(const LensMap& map, Size size)
    : size_(size), sourceWidth_(map.dataSize().width) {
  const std::span<const std::int32_t> nearest = map.nearestSamples();
  starts_.resize(sourceWidth_ * map.dataSize().height * map.dataViews({}).size() + 2);
  for (const std::int32_t sample : nearest) {
    if (sample >= 0) ++starts_[sample + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  pixels_.resize(starts_.back());
  auto sample = nearest.begin();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, ++sample) {
      if (*sample >= 0) pixels_[starts_[*sample + 1]++] = {x, y};
    }
  }
}

std::vector<PixelRun> LensMasks::inPicture(std::span<const PixelRun> inSources) const {
  const auto pixelsOf = [&](const PixelRun& run) {
    const std::uint32_t* row = &starts_[run.y * sourceWidth_];
    return std::span(pixels_).subspan(row[run.left], row[run.right] - row[run.left]);
  };
  glm::ivec2 low(size_.width, size_.height);
  glm::ivec2 high(-1);
  for (const PixelRun& run : inSources) {
    for (const glm::ivec2 pixel : pixelsOf(run)) {
      low = glm::min(low, pixel);
      high = glm::max(high, pixel);
    }
  }
  if (high.x < 0) return {};

  const std::size_t stride = high.x - low.x + 2;  // So that each row ends outside the mask.
  std::vector<char> inside(stride * (high.y - low.y + 1));
  for (const PixelRun& run : inSources) {
    for (const glm::ivec2 pixel : pixelsOf(run))
      inside[(pixel.y - low.y) * stride + pixel.x - low.x] = 1;
  }
  std::vector<PixelRun> runs;
  for (int y = low.y; y <= high.y; ++y) {
    const std::string_view row(&inside[(y - low.y) * stride], stride);
    for (std::size_t left = row.find('\1'); left != std::string_view::npos;) {
      const std::size_t right = row.find('\0', left);
      runs.push_back({y, low.x + static_cast<int>(left), low.x + static_cast<int>(right)});
      left = row.find('\1', right);
    }
  }
  return runs;
}

}  // namespace coppice::detail::render
