#include "coppice/codecs/image_file.h"

#include <algorithm>
#include <cmath>
#include <new>
#include <string>

#include <fmt/core.h>

#include "coppice/core/error.h"
#include "coppice/core/file.h"

#include "codecs/codecs.h"
#include "core/file_kind.h"
#include "core/text.h"

namespace coppice {
namespace {

/// TGA has no signature, so this asks whether the header's fields make sense.
bool looksLikeTga(std::span<const std::uint8_t> bytes) {
  if (bytes.size() < 18) return false;
  const int type = bytes[2] & ~8;  // The bit says whether it is run-length encoded.
  const int depth = bytes[16];
  return bytes[1] <= 1 && type >= 1 && type <= 3 &&
         (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

const char* unsupportedImageFormat(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.starts_with("GIF8")) return "GIF";
  if (start.starts_with("II*\0"sv) || start.starts_with("MM\0*"sv)) return "TIFF";
  if (start.starts_with("\xABKTX")) return "KTX";
  if (start.starts_with("DDS ")) return "DDS";
  if (start.starts_with("8BPS")) return "Photoshop";
  if (start.starts_with("v/1\x01")) return "OpenEXR";
  if (start.size() >= 12 && start.substr(4, 8) == "ftypavif") return "AVIF";
  return nullptr;
}

ImageData decodeByContent(std::span<const std::uint8_t> bytes, const ImageReadOptions& options) {
  const std::string_view start = detail::asText(bytes);
  if (start.starts_with("\x89PNG")) return detail::decodePng(bytes, options.fullPrecision);
  if (start.starts_with("\xFF\xD8")) return detail::decodeJpeg(bytes);
  if (start.starts_with("RIFF") && start.size() >= 12 && start.substr(8, 4) == "WEBP") {
    return detail::decodeWebp(bytes);
  }
  if (start.starts_with("BM")) return detail::decodeWithStb(bytes, "BMP");
  if (start.starts_with("#?R")) return detail::decodeWithStb(bytes, "HDR");
  if (looksLikeTga(bytes)) return detail::decodeWithStb(bytes, "TGA");

  if (const auto description = detail::describeWrongFile(bytes)) {
    throw Error(std::string(*description));
  }
  constexpr std::string_view supported = "a PNG, JPEG, WebP, TGA, BMP or HDR image";
  if (const char* format = unsupportedImageFormat(start)) {
    throw Error(fmt::format("is in {} format, and not {}", format, supported));
  }
  throw Error(fmt::format("is not {}", supported));
}

/// Converts each sample by `convert(sample, isAlpha)`.
template <class From, class Convert>
ImageData convertSamples(const ImageData& image, const Array<From>& from, const Convert& convert) {
  const auto channels = static_cast<std::size_t>(image.channels());
  std::vector<decltype(convert(From(), false))> to(from.size());
  for (std::size_t index = 0; index < to.size(); ++index) {
    to[index] = convert(from[index], channels % 2 == 0 && index % channels == channels - 1);
  }
  return {image.size(), image.channels(), std::move(to)};
}

void requirePixels(const ImageData& image) {
  if (image.empty()) throw UsageError("an image without pixels cannot be encoded");
}

ImageData withByteSamples(const ImageData& image) {
  requirePixels(image);
  if (!image.isFloat()) return image;
  return convertSamples(image, image.floats(), [](float sample, bool isAlpha) {
    const float linear = sample > 0 ? std::min(sample, 1.0F) : 0;  // NaN becomes 0.
    return static_cast<std::uint8_t>(
        std::lround(255 * (isAlpha ? linear : srgbFromLinear(linear))));
  });
}

ImageData withRadianceSamples(const ImageData& image) {
  requirePixels(image);
  if (image.isFloat()) {
    return convertSamples(image, image.floats(), [](float sample, bool /*isAlpha*/) {
      return sample > 0 ? std::min(sample, 1e38F) : 0;
    });
  }
  return convertSamples(image, image.bytes(), [](std::uint8_t sample, bool /*isAlpha*/) {
    return linearFromSrgb(static_cast<float>(sample) / 255);
  });
}

}  // namespace

ImageData readImage(const std::filesystem::path& file, const ImageReadOptions& options) {
  return decodeImage(readFile(file), file.string(), options);
}

ImageData decodeImage(std::span<const std::uint8_t> bytes, std::string_view name,
                      const ImageReadOptions& options) {
  try {
    return decodeByContent(bytes, options);
  } catch (const Error& error) {
    throw Error({std::string(name.empty() ? "image" : name)}, error.cause());
  } catch (const std::bad_alloc&) {
    throw Error({std::string(name)}, "there is not enough memory for the image");
  }
}

void writeImage(const std::filesystem::path& file, const ImageData& image) {
  const std::string extension = detail::lowerCaseExtension(file);
  if (extension == ".png") {
    writeFile(file, encodePng(image));
  } else if (extension == ".jpg" || extension == ".jpeg") {
    writeFile(file, detail::encodeJpegBytes(withByteSamples(image)));
  } else if (extension == ".hdr") {
    writeFile(file, detail::encodeHdrFloats(withRadianceSamples(image)));
  } else {
    throw UsageError({file.string()}, "an image's name must end in .png, .jpg, .jpeg or .hdr");
  }
}

std::vector<std::uint8_t> encodePng(const ImageData& image) {
  return detail::encodePngBytes(withByteSamples(image));
}

}  // namespace coppice
