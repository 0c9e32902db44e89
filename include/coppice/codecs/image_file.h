#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "coppice/core/error.h"
#include "coppice/geometry/image_data.h"

namespace coppice {

struct ImageReadOptions {
  /// A 16-bit PNG gives floats that are data: its samples divided by 65,535. Other images are not
  /// affected.
  bool fullPrecision = false;
  /// Otherwise, a 16-bit PNG gives bytes alone, which is all that drawing it needs.
  bool roundToBytes = false;
};

struct ImageWriteOptions {
  /// Of a sample: 8 or 16 in a PNG, and 16 or 32 in an EXR. With 0, a PNG gets 16 for an image of
  /// 16 bits or of floats that are data, and an EXR gets 32.
  int bits = 0;
};

/// Reads a PNG, JPEG, WebP, KTX2, GIF, TGA, BMP, Radiance HDR or OpenEXR file, recognised by its
/// content. The last two give floats, a 16-bit PNG words, and the others bytes. Throws if the file
/// is broken, cut short, or past `limits()`.
ImageData readImage(const std::filesystem::path& file, const ImageReadOptions& options = {});

/// The same from memory. Errors call the image `name`.
ImageData decodeImage(std::span<const std::uint8_t> bytes, std::string_view name = {},
                      const ImageReadOptions& options = {});

/// Writes a `.png`, `.jpg`, `.jpeg`, `.hdr` or `.exr` file, whole or not at all. Data keeps its
/// values. Colour is converted between sRGB integers and linear floats as the format needs. PNG and
/// EXR keep alpha. It warns of data that had to be clamped to fit the format.
std::vector<Warning> writeImage(const std::filesystem::path& file, const ImageData& image,
                                const ImageWriteOptions& options = {});

/// What `writeImage` would put in a `.png` file.
std::vector<std::uint8_t> encodePng(const ImageData& image, const ImageWriteOptions& options = {});

}  // namespace coppice
