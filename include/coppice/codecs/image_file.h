#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "coppice/geometry/image_data.h"

namespace coppice {

struct ImageReadOptions {
  /// For heights and other data: a 16-bit PNG gives floats, its samples divided by 65,535 and not
  /// otherwise decoded. Without it, they are rounded to bytes. Other images are not affected.
  bool fullPrecision = false;
};

/// Reads a PNG, JPEG, WebP, TGA, BMP or Radiance HDR file, recognised by its content. HDR gives
/// floats and the others bytes. Throws if the file is broken, cut short, or past `limits()`.
ImageData readImage(const std::filesystem::path& file, const ImageReadOptions& options = {});

/// The same from memory. Errors call the image `name`.
ImageData decodeImage(std::span<const std::uint8_t> bytes, std::string_view name = {},
                      const ImageReadOptions& options = {});

/// Writes a `.png`, `.jpg`, `.jpeg` or `.hdr` file, whole or not at all. Samples are converted
/// between sRGB bytes and linear floats as the format needs. Only PNG keeps alpha.
void writeImage(const std::filesystem::path& file, const ImageData& image);

/// What `writeImage` would put in a `.png` file.
std::vector<std::uint8_t> encodePng(const ImageData& image);

}  // namespace coppice
