#include "coppice/codecs/image_file.h"

#include <algorithm>
#include <limits>
#include <new>
#include <string>

#include <fmt/core.h>

#include "coppice/core/error.h"
#include "coppice/core/file.h"

#include "codecs/codecs.h"
#include "codecs/content_tag.h"
#include "codecs/samples.h"
#include "core/files/file_kind.h"
#include "core/text/text.h"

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
  if (start.starts_with("II*\0"sv) || start.starts_with("MM\0*"sv)) return "TIFF";
  if (start.starts_with("\xABKTX 11")) return "KTX 1";
  if (start.starts_with("DDS ")) return "DDS";
  if (start.starts_with("8BPS")) return "Photoshop";
  if (start.size() >= 12 && start.substr(4, 8) == "ftypavif") return "AVIF";
  return nullptr;
}

ImageData decodeByContent(std::span<const std::uint8_t> bytes, const ImageReadOptions& options) {
  const std::string_view start = detail::asText(bytes);
  if (start.starts_with("\x89PNG")) return detail::decodePng(bytes, options);
  if (start.starts_with("\xFF\xD8")) return detail::decodeJpeg(bytes);
  if (start.starts_with("RIFF") && start.size() >= 12 && start.substr(8, 4) == "WEBP") {
    return detail::decodeWebp(bytes);
  }
  if (start.starts_with("\xABKTX 20")) return detail::decodeKtx2(bytes);
  if (start.starts_with("GIF8")) return detail::decodeGif(bytes);
  if (start.starts_with("BM")) return detail::decodeWithStb(bytes, "BMP");
  if (start.starts_with("#?R")) return detail::decodeWithStb(bytes, "HDR");
  if (start.starts_with("v/1\x01")) return detail::decodeExr(bytes);
  if (looksLikeTga(bytes)) return detail::decodeWithStb(bytes, "TGA");

  if (const auto description = detail::describeWrongFile(bytes)) {
    throw Error(std::string(*description));
  }
  constexpr std::string_view supported = "a PNG, JPEG, WebP, KTX2, GIF, TGA, BMP, HDR or EXR image";
  if (const char* format = unsupportedImageFormat(start)) {
    throw Error(fmt::format("is in {} format, and not {}", format, supported));
  }
  throw Error(fmt::format("is not {}", supported));
}

void requirePixels(const ImageData& image) {
  if (image.empty()) throw UsageError("an image without pixels cannot be encoded");
}

/// What the options ask for, or else `usual`.
int chosenBits(const ImageWriteOptions& options, int usual, std::initializer_list<int> possible,
               std::string_view rule) {
  if (options.bits == 0) return usual;
  if (std::ranges::count(possible, options.bits) == 0) {
    throw UsageError(fmt::format("{} bits a sample, and not {}", rule, options.bits));
  }
  return options.bits;
}

struct EncodedFile {
  std::vector<std::uint8_t> bytes;
  /// The values that it can hold.
  float least = 0;
  float greatest = 1;
};

EncodedFile encodeByExtension(std::string_view extension, const ImageData& image,
                              const ImageWriteOptions& options) {
  if (extension == ".png") return {encodePng(image, options)};
  requirePixels(image);
  if (extension == ".jpg" || extension == ".jpeg") {
    const int bits = chosenBits(options, 8, {8}, "a JPEG has 8");
    return {detail::encodeJpegBytes(detail::withIntegerSamples(image, bits))};
  }
  if (extension == ".hdr") {
    chosenBits(options, 8, {8}, "a Radiance HDR has an exponent and 8");
    constexpr float greatest = 1e38F;
    const ImageData floats = detail::clampedSamples(detail::withFloatSamples(image), 0, greatest);
    return {detail::encodeHdrFloats(floats, detail::contentTagForFloats(image)), 0, greatest};
  }
  if (extension == ".exr") {
    const bool asHalves = chosenBits(options, 32, {16, 32}, "an EXR has 16 or 32") == 16;
    const float greatest = asHalves ? 65504 : std::numeric_limits<float>::infinity();
    ImageData floats = detail::withFloatSamples(image);
    if (asHalves) floats = detail::clampedSamples(floats, -greatest, greatest);
    const bool seemsData = image.channels() == 1 && image.kind() == ImageKind::Unspecified;
    const std::string tag =
        detail::contentTagForFloats(image, seemsData ? ImageKind::Data : image.kind());
    return {detail::encodeExrFloats(floats, asHalves, tag), -greatest, greatest};
  }
  throw UsageError("an image's name must end in .png, .jpg, .jpeg, .hdr or .exr");
}

std::vector<Warning> clampingWarnings(const std::filesystem::path& file, const ImageData& image,
                                      const EncodedFile& encoded) {
  // Bright colors are expected to clip, but a lone channel is more likely a depth or a height.
  const bool mayBeData = image.kind() == ImageKind::Unspecified && image.channels() == 1;
  if (image.kind() != ImageKind::Data && !mayBeData) return {};
  float least = std::numeric_limits<float>::infinity();
  float greatest = -least;
  for (const float sample : image.floats()) {
    least = std::min(least, sample);
    greatest = std::max(greatest, sample);
  }
  constexpr float rounding = 1e-5F;  // Less than one step of 16 bits.
  if (least >= encoded.least - rounding && greatest <= encoded.greatest + rounding) return {};
  return {{{file.string()},
           fmt::format("its data runs from {:g} to {:g}, and was clamped to between {:g} and {:g}: "
                       "an .exr file of 32 bits keeps it all",
                       least, greatest, encoded.least, encoded.greatest)}};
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

std::vector<Warning> writeImage(const std::filesystem::path& file, const ImageData& image,
                                const ImageWriteOptions& options) {
  EncodedFile encoded;
  try {
    encoded = encodeByExtension(detail::lowerCaseExtension(file), image, options);
  } catch (const UsageError& error) {
    throw UsageError({file.string()}, error.cause());
  }
  writeFile(file, encoded.bytes);
  return clampingWarnings(file, image, encoded);
}

std::vector<std::uint8_t> encodePng(const ImageData& image, const ImageWriteOptions& options) {
  requirePixels(image);
  const bool isFine = image.isFloat() ? image.kind() == ImageKind::Data : image.bits() == 16;
  const int bits = chosenBits(options, isFine ? 16 : 8, {8, 16}, "a PNG has 8 or 16");
  return detail::encodePngIntegers(detail::withIntegerSamples(image, bits));
}

}  // namespace coppice
