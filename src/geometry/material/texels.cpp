#include "geometry/material/texels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "coppice/core/parallel.h"

#include "core/memory/memory_check.h"

namespace coppice::detail {
namespace {

/// The linear value of each half step of sRGB bytes. The odd ones are where rounding turns.
const std::array<float, 511>& srgbHalfSteps() {
  static const auto table = [] {
    std::array<float, 511> values{};
    for (std::size_t step = 0; step < values.size(); ++step) {
      values[step] = linearFromSrgb(static_cast<float>(step) / 510);
    }
    return values;
  }();
  return table;
}

std::uint8_t nearestByte(float value, bool asSrgb) {
  if (!(value > 0)) return 0;
  if (!asSrgb) return static_cast<std::uint8_t>(std::lround(std::min(value, 1.0F) * 255));
  const auto& steps = srgbHalfSteps();
  return static_cast<std::uint8_t>((std::ranges::upper_bound(steps, value) - steps.begin()) / 2);
}

}  // namespace

Texels::Texels(ImageData image, ImageKind kind, const Vec4f& fallback)
    : image_(std::move(image)),
      isSrgb_(kind == ImageKind::Colors && !image_.isFloat()),
      fallback_(fallback) {}

Vec4f Texels::texel(int x, int y) const {
  Vec4f value = image_.pixel(x, y);
  if (!isSrgb_) return value;
  const auto& steps = srgbHalfSteps();
  for (int channel = 0; channel < 3; ++channel) {
    value[channel] = steps[std::lround(value[channel] * 510)];
  }
  return value;
}

Vec4f Texels::at(const Vec2f& uv) const {
  if (image_.empty()) return fallback_;
  const glm::ivec2 last(image_.size().width - 1, image_.size().height - 1);
  Vec2f place = glm::clamp(uv * Vec2f(last + 1) - 0.5F, Vec2f(0), Vec2f(last));
  place = glm::floor(place * 256.0F + 0.5F) / 256.0F;  // So a texel's centre takes only one read.
  const glm::ivec2 low(place);
  const Vec2f fraction = place - Vec2f(low);
  const auto inRow = [&](int y) {
    return fraction.x == 0 ? texel(low.x, y)
                           : glm::mix(texel(low.x, y), texel(low.x + 1, y), fraction.x);
  };
  return fraction.y == 0 ? inRow(low.y) : glm::mix(inRow(low.y), inRow(low.y + 1), fraction.y);
}

Vec4f Texels::mean() const {
  if (image_.empty()) return fallback_;
  const Size size = image_.size();
  std::vector<Vec4> rows(size.height, Vec4(0));
  parallelFor(rows.size(), 32, [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y) {
      for (int x = 0; x < size.width; ++x) rows[y] += Vec4(texel(x, static_cast<int>(y)));
    }
  });
  const double count = static_cast<double>(size.width) * size.height;
  return Vec4f(std::accumulate(rows.begin(), rows.end(), Vec4(0)) / count);
}

ImageData paintedImage(Size size, ImageKind kind,
                       const std::function<Vec4f(const Vec2f& uv)>& valueAt) {
  checkMemory(static_cast<double>(size.width) * size.height, 4, "pixels");
  std::vector<std::uint8_t> bytes(std::size_t{4} * size.width * size.height);
  parallelFor(size.height, 16, [&](std::size_t begin, std::size_t end) {
    std::uint8_t* byte = bytes.data() + begin * size.width * 4;
    for (std::size_t y = begin; y < end; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const Vec4f value = valueAt((Vec2f(x, y) + 0.5F) / Vec2f(size.width, size.height));
        for (int channel = 0; channel < 4; ++channel) {
          *byte++ = nearestByte(value[channel], kind == ImageKind::Colors && channel < 3);
        }
      }
    }
  });
  return ImageData(size, 4, Array<std::uint8_t>(std::move(bytes))).as(kind);
}

}  // namespace coppice::detail
