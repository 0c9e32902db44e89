// Decodes the texels of a KTX2 file as they are stored, and then arranges them as an `ImageData`.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include <fmt/core.h>
#include <zstd.h>

#include "codecs/codecs.h"
#include "codecs/ktx/blocks.h"
#include "codecs/ktx/container.h"
#include "codecs/ktx/etc1s.h"
#include "codecs/ktx/uastc.h"

namespace coppice::detail {
namespace ktx {
namespace {

/// The level's `length` bytes, which are in the file or else in `storage`.
ByteSpan unpackLevel(const Container& file, std::size_t length,
                     std::unique_ptr<std::uint8_t[]>& storage) {
  if (!file.usesZstandard) return rangeOf(file.level, 0, length);
  constexpr std::size_t greatestRatio = ZSTD_BLOCKSIZE_MAX / 4;  // A block that repeats one byte.
  if (length / greatestRatio > file.level.size()) throwTruncated();
  // Left unfilled, so that it takes memory only as far as the data really goes.
  storage = std::make_unique_for_overwrite<std::uint8_t[]>(length);
  const std::size_t result =
      ZSTD_decompress(storage.get(), length, file.level.data(), file.level.size());
  if (ZSTD_isError(result) != 0) {
    throwBroken(fmt::format("its Zstandard data is broken ({})", ZSTD_getErrorName(result)));
  }
  if (result < length) throwTruncated();
  return {storage.get(), length};
}

ImageData decodeStoredTexels(const Container& file) {
  if (file.encoding == Encoding::Etc1s) return decodeEtc1s(file);
  std::unique_ptr<std::uint8_t[]> storage;
  if (file.encoding == Encoding::Uastc) {
    const ByteSpan blocks = unpackLevel(file, blockCount(file.size) * uastcBlockBytes, storage);
    return decodeUastc(blocks, file.size, file.storedChannels == 4);
  }
  const ByteSpan bytes = unpackLevel(file, pixelCount(file.size) * file.storedChannels, storage);
  return {file.size, file.storedChannels, std::vector(bytes.begin(), bytes.end())};
}

/// The part of a swizzle that an image needs: gray takes one channel, and opaque no alpha.
std::string neededChannels(std::string swizzle) {
  if (swizzle[3] == '1') swizzle.pop_back();
  if (swizzle[0] == swizzle[1] && swizzle[1] == swizzle[2]) swizzle.erase(1, 2);
  return swizzle;
}

/// Of a pixel whose last channel is alpha. The product was taken in linear light.
void unpremultiply(std::span<std::uint8_t> pixel, bool isLinear) {
  const float alpha = static_cast<float>(pixel.back()) / 255;
  if (alpha == 0 || alpha == 1) return;
  for (std::uint8_t& sample : pixel.first(pixel.size() - 1)) {
    const float stored = static_cast<float>(sample) / 255;
    const float linear = std::min((isLinear ? stored : linearFromSrgb(stored)) / alpha, 1.0F);
    sample =
        static_cast<std::uint8_t>(std::lround(255 * (isLinear ? linear : srgbFromLinear(linear))));
  }
}

/// Swizzled, from the top left, and with straight alpha.
ImageData arranged(const ImageData& stored, const Container& file) {
  constexpr std::string_view sourceNames = "rgba01";
  const std::string channels = neededChannels(file.swizzle);
  const bool dividesByAlpha = file.isPremultiplied && channels.size() % 2 == 0;
  const auto storedChannels = static_cast<std::size_t>(stored.channels());
  if (channels == sourceNames.substr(0, storedChannels) && !file.runsLeft && !file.runsUp &&
      !dividesByAlpha) {
    return stored;
  }

  std::array<std::size_t, 4> sources{};
  std::ranges::transform(channels, sources.begin(),
                         [&](char name) { return sourceNames.find(name); });
  const auto width = static_cast<std::size_t>(file.size.width);
  const auto height = static_cast<std::size_t>(file.size.height);
  auto samples = filledVector<std::uint8_t>(width * height * channels.size());
  const auto arrangeRow = [&](std::size_t y) {
    const std::uint8_t* row =
        &stored.bytes()[(file.runsUp ? height - 1 - y : y) * width * storedChannels];
    std::array<std::uint8_t, 6> values{0, 0, 0, 0, 0, 255};
    for (std::size_t x = 0; x < width; ++x) {
      std::copy_n(row + (file.runsLeft ? width - 1 - x : x) * storedChannels, storedChannels,
                  values.begin());
      const std::span pixel(&samples[(y * width + x) * channels.size()], channels.size());
      for (std::size_t at = 0; at < pixel.size(); ++at) pixel[at] = values[sources[at]];
      if (dividesByAlpha) unpremultiply(pixel, file.isLinear);
    }
  };
  parallelFor(height, rowGrain(file.size), [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y) arrangeRow(y);
  });
  return {file.size, static_cast<int>(channels.size()), std::move(samples)};
}

}  // namespace
}  // namespace ktx

ImageData decodeKtx2(std::span<const std::uint8_t> bytes) {
  const ktx::Container file = ktx::readContainer(bytes);
  const ImageData image = ktx::arranged(ktx::decodeStoredTexels(file), file);
  // Encoders say sRGB unless they are told otherwise, so only "linear" shows what an image holds.
  return file.isLinear ? image.as(ImageKind::Data) : image;
}

}  // namespace coppice::detail
