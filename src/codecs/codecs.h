#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "coppice/codecs/image_file.h"

/// One codec for each library, and our own for KTX2. Their errors name no file: `decodeImage` adds
/// it.
namespace coppice::detail {

ImageData decodePng(std::span<const std::uint8_t> bytes, const ImageReadOptions& options);
ImageData decodeExr(std::span<const std::uint8_t> bytes);
/// Its first frame.
ImageData decodeGif(std::span<const std::uint8_t> bytes);
ImageData decodeJpeg(std::span<const std::uint8_t> bytes);
ImageData decodeKtx2(std::span<const std::uint8_t> bytes);
ImageData decodeWebp(std::span<const std::uint8_t> bytes);
/// `format` is "TGA", "BMP" or "HDR", or "GIF" for one that `decodeGif` has checked.
ImageData decodeWithStb(std::span<const std::uint8_t> bytes, std::string_view format);

/// This takes 8-bit or 16-bit samples.
std::vector<std::uint8_t> encodePngIntegers(const ImageData& image);
/// This takes 8-bit samples.
std::vector<std::uint8_t> encodeJpegBytes(const ImageData& image);
/// These two take floats, and their `contentTagForFloats`.
std::vector<std::uint8_t> encodeHdrFloats(const ImageData& image, std::string_view tag);
std::vector<std::uint8_t> encodeExrFloats(const ImageData& image, bool asHalves,
                                          std::string_view tag);

/// The size that a header states. Throws if it is zero, or past the limit on pixels.
Size checkedImageSize(std::int64_t width, std::int64_t height);

inline std::size_t pixelCount(Size size) {
  return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
}

[[noreturn]] void throwTruncatedImage(std::string_view format);
[[noreturn]] void throwBrokenImage(std::string_view format, std::string_view cause);

}  // namespace coppice::detail
