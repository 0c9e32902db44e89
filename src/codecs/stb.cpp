#include <algorithm>
#include <cstdlib>
#include <memory>

#include <stb_image.h>
#include <stb_image_write.h>

#include "coppice/core/error.h"

#include "codecs/codecs.h"
#include "codecs/content_tag.h"
#include "core/text/text.h"

namespace coppice::detail {
namespace {

/// The best that a format does: a run of 128 pixels in two bytes of a TGA, or 4,096 in a GIF's
/// code.
std::size_t mostStbPixelsPerByte(std::string_view format) { return format == "GIF" ? 4096 : 64; }

/// Feeds stb, which reads past the end of a file without saying so, and notes when it does.
struct StbSource {
  std::span<const std::uint8_t> rest;
  const char* readAhead = nullptr;  ///< stb's own buffer, which it is content to get in part.
  bool overrun = false;

  static int read(void* user, char* data, int wanted) {
    auto& source = *static_cast<StbSource*>(user);
    if (source.readAhead == nullptr) source.readAhead = data;
    const std::size_t given = std::min<std::size_t>(wanted, source.rest.size());
    std::copy_n(source.rest.begin(), given, data);
    source.rest = source.rest.subspan(given);
    if (static_cast<int>(given) == wanted || (given > 0 && data == source.readAhead)) {
      return static_cast<int>(given);
    }
    // Zeros, which stb would assume, keep its HDR decoder in a loop. Line ends stop it.
    source.overrun = true;
    std::fill(data + given, data + wanted, '\n');
    return wanted;
  }

  static void skip(void* user, int count) {
    auto& rest = static_cast<StbSource*>(user)->rest;
    rest = rest.subspan(std::min<std::size_t>(std::max(count, 0), rest.size()));
  }

  static int atEnd(void* user) { return static_cast<StbSource*>(user)->rest.empty() ? 1 : 0; }
};

constexpr stbi_io_callbacks stbCallbacks{StbSource::read, StbSource::skip, StbSource::atEnd};

Size readStbSize(std::span<const std::uint8_t> bytes, std::string_view format) {
  int width = 0;
  int height = 0;
  const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), 1 << 20));
  if (stbi_info_from_memory(bytes.data(), length, &width, &height, nullptr) == 0) {
    throwBrokenImage(format, "its header is cut short, or of a kind that is not supported");
  }
  // A BMP whose rows run from the top states a negative height.
  const Size size = checkedImageSize(width, std::abs(std::int64_t{height}));
  if (pixelCount(size) / mostStbPixelsPerByte(format) > bytes.size()) throwTruncatedImage(format);
  return size;
}

template <class Sample, class Load>
ImageData loadWithStb(std::span<const std::uint8_t> bytes, std::string_view format, Load load) {
  Size size = readStbSize(bytes, format);
  StbSource source{bytes};
  int channels = 0;
  const std::unique_ptr<Sample, void (*)(void*)> samples(
      load(&stbCallbacks, &source, &size.width, &size.height, &channels, 0), stbi_image_free);
  if (source.overrun) throwTruncatedImage(format);
  if (!samples) {
    const char* reason = stbi_failure_reason();
    throwBrokenImage(format, reason != nullptr ? reason : "the data is corrupt");
  }
  return {size, channels,
          std::vector<Sample>(samples.get(), samples.get() + pixelCount(size) * channels)};
}

std::string hdrTagStart() { return "\n# " + std::string(contentComment); }

std::string_view hdrTag(std::string_view file) {
  const std::string_view header = file.substr(0, file.find("\n\n"));
  const std::size_t at = header.find(hdrTagStart());
  if (at == std::string_view::npos) return {};
  const std::string_view rest = header.substr(at + hdrTagStart().size());
  return rest.substr(0, rest.find('\n'));
}

}  // namespace

ImageData decodeWithStb(std::span<const std::uint8_t> bytes, std::string_view format) {
  if (format == "HDR") {
    return withContentTag(loadWithStb<float>(bytes, format, stbi_loadf_from_callbacks),
                          hdrTag(asText(bytes)));
  }
  return loadWithStb<std::uint8_t>(bytes, format, stbi_load_from_callbacks);
}

std::vector<std::uint8_t> encodeHdrFloats(const ImageData& image, std::string_view tag) {
  const Size size = image.size();
  std::vector<std::uint8_t> file;
  // Room for the worst case, so that nothing throws through stb.
  file.reserve(256 + pixelCount(size) * 6 + static_cast<std::size_t>(size.height) * 12);
  const auto append = [](void* context, void* data, int length) {
    auto& output = *static_cast<std::vector<std::uint8_t>*>(context);
    const auto* first = static_cast<const std::uint8_t*>(data);
    output.insert(output.end(), first, first + length);
  };
  if (stbi_write_hdr_to_func(append, &file, size.width, size.height, image.channels(),
                             image.floats().data()) == 0) {
    throw Error("HDR encoding failed");
  }
  if (!tag.empty()) {
    const std::string line = hdrTagStart().append(tag);
    file.insert(std::ranges::find(file, '\n'), line.begin(), line.end());
  }
  return file;
}

}  // namespace coppice::detail
