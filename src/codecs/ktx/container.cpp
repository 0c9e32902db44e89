// The KTX File Format Specification, version 2.0, and for the format descriptor the Khronos Data
// Format Specification.

#include "codecs/ktx/container.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>

#include "core/text/text.h"

namespace coppice::detail::ktx {
namespace {

enum class Supercompression : std::uint32_t { None, BasisLz, Zstandard, Zlib };

struct FileHeader {
  std::array<char, 12> identifier;
  std::uint32_t vkFormat;
  std::uint32_t typeSize;
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t depth;
  std::uint32_t layerCount;
  std::uint32_t faceCount;
  std::uint32_t levelCount;
  Supercompression supercompression;
  ByteRange<std::uint32_t> descriptor;
  ByteRange<std::uint32_t> metadata;
  ByteRange<std::uint64_t> globalData;
  ByteRange<std::uint64_t> firstLevel;
};
static_assert(sizeof(FileHeader) == 96);

enum class ColorModel : std::uint8_t {
  Etc1s = 163,
  Uastc = 166,
  UastcHdr = 167,
  UastcHdr6x6 = 168
};

/// The start of a data format descriptor, which its samples follow.
struct Descriptor {
  std::uint32_t totalSize;
  std::uint32_t vendorAndType;
  std::uint16_t version;
  std::uint16_t blockSize;  ///< Of the rest of this, from `vendorAndType`, and of the samples.
  ColorModel model;
  std::uint8_t primaries;
  std::uint8_t transfer;
  std::uint8_t flags;
  std::array<std::uint8_t, 12> blockDimensionsAndPlanes;
};
constexpr std::size_t sampleSize = 16;

unsigned channelOfSample(ByteSpan descriptor, std::size_t sample) {
  return valueAt<std::uint8_t>(descriptor, sizeof(Descriptor) + sample * sampleSize + 3) & 15;
}

/// Without the zero that ends it.
std::optional<std::string_view> findMetadata(ByteSpan metadata, std::string_view key) {
  for (std::size_t offset = 0; offset + 4 <= metadata.size();) {
    const std::size_t length = valueAt<std::uint32_t>(metadata, offset);
    std::string_view entry = asText(rangeOf(metadata, offset + 4, length));
    offset += 4 + (length + 3) / 4 * 4;
    if (entry.find('\0') != key.size() || !entry.starts_with(key)) continue;
    entry.remove_prefix(key.size() + 1);
    return entry.substr(0, entry.find('\0'));
  }
  return std::nullopt;
}

void requireOneImage(const FileHeader& header, ByteSpan metadata) {
  if (findMetadata(metadata, "KTXanimData")) throwUnsupported("a video");
  if (header.faceCount == 6) throwUnsupported("a cube map");
  if (header.layerCount > 1) throwUnsupported("an array texture");
  if (header.depth > 1) throwUnsupported("a 3D texture");
  if (header.faceCount != 1) throwBroken(fmt::format("it has {} faces", header.faceCount));
}

void describeEtc1s(ByteSpan descriptor, Container& file) {
  constexpr unsigned red = 3;
  constexpr unsigned green = 4;
  const bool hasTwoSlices =
      valueAt<Descriptor>(descriptor, 0).blockSize >= sizeof(Descriptor) - 4 + 2 * sampleSize;
  const bool isRed = channelOfSample(descriptor, 0) == red;
  file.encoding = Encoding::Etc1s;
  file.storedChannels = hasTwoSlices ? 4 : 3;
  if (!hasTwoSlices) {
    file.swizzle = isRed ? "r001" : "rgb1";
  } else if (channelOfSample(descriptor, 1) == green) {
    file.swizzle = "ra01";
  } else {
    file.swizzle = isRed ? "rrra" : "rgba";
  }
}

void describeUastc(ByteSpan descriptor, Container& file) {
  // For the channel types RGB, two that are unused, RGBA, RRR, RRRG and RG.
  constexpr std::array<std::string_view, 7> swizzles{"rgb1", "",     "",    "rgba",
                                                     "r001", "ra01", "rg01"};
  const unsigned channel = channelOfSample(descriptor, 0);
  if (channel >= swizzles.size() || swizzles[channel].empty()) {
    throwBroken(fmt::format("UASTC has no channel type {}", channel));
  }
  file.encoding = Encoding::Uastc;
  file.swizzle = swizzles[channel];
  file.storedChannels = file.swizzle.find('a') == std::string::npos ? 3 : 4;
}

std::string nameOfVkFormat(std::uint32_t format) {
  if (format >= 131 && format <= 146) return "BCn blocks";
  if (format >= 147 && format <= 156) return "ETC2 or EAC blocks";
  if ((format >= 157 && format <= 184) || format / 1000 == 1'000'066) return "ASTC blocks";
  return fmt::format("texels of VkFormat {}", format);
}

void describeBytes(std::uint32_t format, Container& file) {
  struct Layout {
    std::uint32_t unorm;
    int channels;
    std::string_view swizzle;
  };
  constexpr std::uint32_t toSrgb = 6;  // From an UNORM VkFormat to its sRGB twin.
  constexpr auto layouts = std::to_array<Layout>({{9, 1, "r001"},
                                                  {16, 2, "rg01"},
                                                  {23, 3, "rgb1"},
                                                  {30, 3, "bgr1"},
                                                  {37, 4, "rgba"},
                                                  {44, 4, "bgra"},
                                                  {51, 4, "rgba"}});
  for (const auto& [unorm, channels, swizzle] : layouts) {
    if (format != unorm && format != unorm + toSrgb) continue;
    file.storedChannels = channels;
    file.swizzle = swizzle;
    return;
  }
  throwUnsupported(nameOfVkFormat(format));
}

void describeTexels(const FileHeader& header, ByteSpan descriptor, Container& file) {
  const auto basics = valueAt<Descriptor>(descriptor, 0);
  if (basics.model == ColorModel::UastcHdr || basics.model == ColorModel::UastcHdr6x6) {
    throwUnsupported("HDR UASTC blocks");
  } else if (header.vkFormat != 0) {
    describeBytes(header.vkFormat, file);
  } else if (basics.model == ColorModel::Etc1s) {
    describeEtc1s(descriptor, file);
  } else if (basics.model == ColorModel::Uastc) {
    describeUastc(descriptor, file);
  } else {
    throwUnsupported(fmt::format("texels of color model {}", static_cast<int>(basics.model)));
  }
  file.isLinear = basics.transfer == 1;
  file.isPremultiplied = (basics.flags & 1) != 0;
}

void checkSupercompression(Supercompression scheme, Encoding encoding) {
  if (scheme == Supercompression::Zlib) throwUnsupported("zlib supercompression");
  if (scheme > Supercompression::Zlib) {
    throwUnsupported(fmt::format("supercompression scheme {}", static_cast<std::uint32_t>(scheme)));
  }
  if ((scheme == Supercompression::BasisLz) != (encoding == Encoding::Etc1s)) {
    throwBroken("it has only one of ETC1S and BasisLZ, which go together");
  }
}

/// The `KTXswizzle`, which names the channels of the format, in terms of those that are stored.
std::string composeSwizzles(std::string_view format, std::optional<std::string_view> asked) {
  // As in other image files, a lone channel is gray.
  if (!asked) return std::string(format == "r001" ? "rrr1" : format);
  if (asked->size() != 4 || asked->find_first_not_of("rgba01") != std::string_view::npos) {
    throwBroken("its KTXswizzle is not four of r, g, b, a, 0 and 1");
  }
  std::string swizzle(*asked);
  for (char& source : swizzle) {
    const std::size_t channel = std::string_view("rgba").find(source);
    if (channel != std::string_view::npos) source = format[channel];
  }
  return swizzle;
}

}  // namespace

void throwUnsupported(std::string_view what) {
  throw Error(fmt::format(
      "is a KTX2 file with {}, but only one 2D image in ETC1S, LDR UASTC or plain bytes can be "
      "read, with or without Zstandard",
      what));
}

Container readContainer(ByteSpan bytes) {
  const auto header = valueAt<FileHeader>(bytes, 0);
  const ByteSpan metadata = header.metadata.within(bytes);
  requireOneImage(header, metadata);

  Container file;
  describeTexels(header, header.descriptor.within(bytes), file);
  checkSupercompression(header.supercompression, file.encoding);
  file.usesZstandard = header.supercompression == Supercompression::Zstandard;
  // A 1D texture has no height, and a file that leaves its mipmaps to the reader counts no levels.
  file.size = checkedImageSize(header.width, std::max(header.height, 1U));
  file.levelCount = std::max(header.levelCount, 1U);
  file.level = header.firstLevel.within(bytes);
  file.globalData = header.globalData.within(bytes);

  file.swizzle = composeSwizzles(file.swizzle, findMetadata(metadata, "KTXswizzle"));
  const std::string_view orientation = findMetadata(metadata, "KTXorientation").value_or("rd");
  file.runsLeft = orientation.starts_with('l');
  file.runsUp = orientation.size() > 1 && orientation[1] == 'u';
  return file;
}

}  // namespace coppice::detail::ktx
