#include "render/texture/mip_chain.h"

#include <cmath>
#include <limits>
#include <span>

#include "coppice/core/parallel.h"

namespace coppice::detail::render {
namespace {

using ByteCodes = std::array<std::uint16_t, 256>;

const ByteCodes& codesOfBytes(TextureEncoding encoding) {
  static const auto tables = [] {
    std::array<ByteCodes, 2> both{};
    for (std::size_t byte = 0; byte < 256; ++byte) {
      const float fraction = static_cast<float>(byte) / 255;
      both[0][byte] = Texel::encode(linearFromSrgb(fraction));
      both[1][byte] = Texel::encode(fraction);
    }
    return both;
  }();
  return tables[encoding == TextureEncoding::SrgbColor ? 0 : 1];
}

/// The power of two that brings the brightest colour near the top of a texel's range.
float scaleFor(std::span<const float> rgba) {
  float brightest = 1e-20F;
  for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4) {
    brightest = std::max({brightest, rgba[pixel], rgba[pixel + 1], rgba[pixel + 2]});
  }
  return std::min(std::ldexp(1.0F, std::ilogb(brightest) - 14), 1.0F);
}

/// Calls `fill(y, row)` for each row of a level, in parallel, and then repeats its first texel.
template <class Fill>
void fillRows(Texel* texels, const MipChain::Level& level, const Fill& fill) {
  parallelFor(level.height, 32768 / level.width + 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y) {
      Texel* row = texels + level.first + y * level.stride;
      fill(static_cast<int>(y), row);
      row[level.width] = row[0];
    }
  });
}

/// The two texels of a longer side that a shorter one's centre lies between.
struct LinearTap {
  LinearTap(int index, int from, int to) {
    const double place = (index + 0.5) * from / to - 0.5;
    first = static_cast<int>(place);
    second = std::min(first + 1, from - 1);
    fraction = static_cast<float>(place - first);
  }

  int first;
  int second;
  float fraction;
};

}  // namespace

MipChain::MipChain(const ImageData& image, TextureEncoding encoding, int maskLevel) {
  const ImageData prepared = preparedImage(image, encoding, maxSize);
  resize(prepared.size(), std::numeric_limits<int>::max());
  if (prepared.isFloat()) scale_ = scaleFor(prepared.floats());
  convert(maskLevel > 0 ? withAlphaCut(prepared, maskLevel) : prepared, encoding);
  for (std::size_t level = 1; level < levels_.size(); ++level) {
    downsample(levels_[level - 1], levels_[level]);
  }
  if (maskLevel > 0) convert(prepared, encoding);
}

void MipChain::resize(Size size, int levelCount) {
  auto [width, height] = size;
  std::int32_t count = 0;
  levels_.clear();
  for (;; width = std::max(width / 2, 1), height = std::max(height / 2, 1)) {
    levels_.push_back({count, width, height, width + 1});
    count += (width + 1) * height;
    if ((width == 1 && height == 1) || std::ssize(levels_) == levelCount) break;
  }
  texels_.resize(count);
}

void MipChain::convert(const ImageData& image, TextureEncoding encoding) {
  const ByteCodes& colors = codesOfBytes(encoding);
  const ByteCodes& alphas = codesOfBytes(TextureEncoding::LinearData);
  const std::size_t width = image.size().width;
  const std::size_t channels = image.channels();
  fillRows(texels_.data(), levels_[0], [&](int y, Texel* row) {
    const std::size_t first = y * width * channels;
    if (image.isFloat()) {
      const float* from = image.floats().data() + first;
      for (std::size_t x = 0; x < width; ++x, from += 4) {
        row[x] = Texel::of({Color(from[0], from[1], from[2]) / scale_, from[3]});
      }
      return;
    }
    const std::uint8_t* from = image.bytes().data() + first;
    for (std::size_t x = 0; x < width; ++x, from += channels) {
      row[x] = {{colors[from[0]], colors[from[1]], colors[from[2]],
                 alphas[channels == 4 ? from[3] : 255]}};
    }
  });
}

void MipChain::downsample(const Level& from, const Level& to) {
  std::vector<LinearTap> columns;
  columns.reserve(to.width);
  for (int x = 0; x < to.width; ++x) columns.emplace_back(x, from.width, to.width);
  fillRows(texels_.data(), to, [&](int y, Texel* row) {
    const LinearTap rows(y, from.height, to.height);
    const Texel* upper = &texels_[from.first + rows.first * from.stride];
    const Texel* lower = &texels_[from.first + rows.second * from.stride];
    for (const auto& [left, right, fraction] : columns) {
      *row++ = Texel::of(glm::mix(glm::mix(upper[left].color(), upper[right].color(), fraction),
                                  glm::mix(lower[left].color(), lower[right].color(), fraction),
                                  rows.fraction));
    }
  });
}

}  // namespace coppice::detail::render
