#include "render/texture/image_prep.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "coppice/core/parallel.h"

namespace coppice::detail::render {
namespace {

float decodedByte(float fraction) {
  static const auto table = [] {
    std::array<float, 256> values{};
    for (std::size_t byte = 0; byte < values.size(); ++byte) {
      values[byte] = linearFromSrgb(static_cast<float>(byte) / 255);
    }
    return values;
  }();
  return table[static_cast<std::size_t>(std::lrint(fraction * 255))];
}

/// The mean of the source pixels behind one of a smaller image.
Vec4f boxMean(const ImageData& image, TextureEncoding encoding, Size size, int x, int y) {
  const auto span = [](std::int64_t index, int from, int to) {
    return std::pair(static_cast<int>(index * from / to),
                     static_cast<int>((index + 1) * from / to));
  };
  const auto [left, right] = span(x, image.size().width, size.width);
  const auto [top, bottom] = span(y, image.size().height, size.height);
  Vec4f sum(0);
  for (int row = top; row < bottom; ++row) {
    for (int column = left; column < right; ++column) {
      sum += linearPixel(image, column, row, encoding);
    }
  }
  return sum / static_cast<float>((right - left) * (bottom - top));
}

template <class Sample, class Store>
ImageData resampledAsRgba(const ImageData& image, TextureEncoding encoding, Size size,
                          const Store& store) {
  const auto width = static_cast<std::size_t>(size.width);
  std::vector<Sample> samples(width * size.height * 4);
  parallelFor(size.height, 32, [&](std::size_t begin, std::size_t end) {
    for (std::size_t pixel = begin * width; pixel < end * width; ++pixel) {
      const Vec4f mean = boxMean(image, encoding, size, static_cast<int>(pixel % width),
                                 static_cast<int>(pixel / width));
      for (int channel = 0; channel < 4; ++channel) {
        samples[pixel * 4 + channel] = store(mean[channel], channel);
      }
    }
  });
  return {size, 4, Array<Sample>(std::move(samples))};
}

ImageData greyBytesAsRgba(const ImageData& image) {
  const Array<std::uint8_t>& grey = image.bytes();
  const auto channels = static_cast<std::size_t>(image.channels());
  std::vector<std::uint8_t> rgba(grey.size() / channels * 4, 255);
  for (std::size_t pixel = 0; pixel < rgba.size() / 4; ++pixel) {
    std::fill_n(&rgba[pixel * 4], 3, grey[pixel * channels]);
    if (channels == 2) rgba[pixel * 4 + 3] = grey[pixel * 2 + 1];
  }
  return {image.size(), 4, Array<std::uint8_t>(std::move(rgba))};
}

}  // namespace

Vec4f linearPixel(const ImageData& image, int x, int y, TextureEncoding encoding) {
  constexpr float largestHalf = 65504;
  Vec4f pixel = image.pixel(x, y);
  if (image.isFloat()) {
    for (int channel = 0; channel < 4; ++channel) {
      float& value = pixel[channel];
      value = std::isnan(value) ? 0 : std::clamp(value, -largestHalf, largestHalf);
    }
  } else if (encoding == TextureEncoding::SrgbColor) {
    pixel = {decodedByte(pixel.r), decodedByte(pixel.g), decodedByte(pixel.b), pixel.a};
  }
  return pixel;
}

ImageData preparedImage(const ImageData& image, TextureEncoding encoding, int maxSize) {
  const auto fitted = [&](int side) { return side / ((side - 1) / maxSize + 1); };
  const Size size{fitted(image.size().width), fitted(image.size().height)};
  if (image.isFloat()) {
    return resampledAsRgba<float>(image, encoding, size, [](float value, int) { return value; });
  }
  if (size == image.size()) return image.channels() >= 3 ? image : greyBytesAsRgba(image);
  return resampledAsRgba<std::uint8_t>(image, encoding, size, [&](float value, int channel) {
    if (encoding == TextureEncoding::SrgbColor && channel < 3) value = srgbFromLinear(value);
    return static_cast<std::uint8_t>(std::lrint(value * 255));
  });
}

ImageData withAlphaCut(const ImageData& prepared, int level) {
  const auto cut = [&]<class Sample>(Array<Sample> samples, Sample full) {
    std::vector<Sample>& edited = samples.edit();
    const float least = (static_cast<float>(level) - 0.5F) * static_cast<float>(full) / 255;
    for (std::size_t alpha = 3; alpha < edited.size(); alpha += 4) {
      edited[alpha] = static_cast<float>(edited[alpha]) >= least ? full : 0;
    }
    return ImageData(prepared.size(), 4, std::move(samples));
  };
  return prepared.isFloat() ? cut(prepared.floats(), 1.0F)
                            : cut(prepared.bytes(), std::uint8_t{255});
}

std::vector<Vec4f> linearTexels(const ImageData& image, TextureEncoding encoding, Size size) {
  const ImageData source = preparedImage(image, encoding, 2 * std::max(size.width, size.height));
  const glm::ivec2 count(source.size().width, source.size().height);
  const Vec2f scale = Vec2f(count) / Vec2f(size.width, size.height);
  std::vector<Vec4f> texels(static_cast<std::size_t>(size.width) * size.height);
  parallelFor(texels.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      const Vec2f place = (Vec2f(index % size.width, index / size.width) + 0.5F) * scale - 0.5F;
      const glm::ivec2 low = (glm::ivec2(glm::floor(place)) + count) % count;
      const glm::ivec2 high = (low + 1) % count;
      const Vec2f fraction = glm::fract(place);
      const auto along = [&](int y) {
        return glm::mix(linearPixel(source, low.x, y, encoding),
                        linearPixel(source, high.x, y, encoding), fraction.x);
      };
      texels[index] = glm::mix(along(low.y), along(high.y), fraction.y);
    }
  });
  return texels;
}

}  // namespace coppice::detail::render
