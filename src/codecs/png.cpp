#include <array>
#include <bit>
#include <cstring>
#include <new>

#include <png.h>

#include "codecs/codecs.h"
#include "codecs/content_tag.h"
#include "codecs/long_jump.h"
#include "codecs/samples.h"

namespace coppice::detail {
namespace {

/// Owns libpng's state for reading one image, and turns its errors into exceptions.
class PngSession {
 public:
  explicit PngSession(std::span<const std::uint8_t> input)
      : input_(input),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, onWarning)) {
    png_set_read_fn(png_, this, onRead);
  }

  PngSession(const PngSession&) = delete;
  PngSession& operator=(const PngSession&) = delete;

  ~PngSession() { png_destroy_read_struct(&png_, &info_, nullptr); }

  template <class Calls>
  void run(const Calls& calls) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Coppice has its own.
    if (runsWithoutJump(jump_, [&] { calls(png_, info_); })) return;
    if (truncated_) throwTruncatedImage("PNG");
    throwBrokenImage("PNG", message_.data());
  }

 private:
  static PngSession& of(png_structp png) {
    return *static_cast<PngSession*>(png_get_error_ptr(png));
  }

  static void onError(png_structp png, const char* message) {
    std::strncpy(of(png).message_.data(), message, of(png).message_.size() - 1);
    jumpTo(of(png).jump_);
  }

  static void onWarning(png_structp /*png*/, const char* /*message*/) {}

  static void onRead(png_structp png, png_bytep data, std::size_t length) {
    PngSession& session = of(png);
    session.truncated_ = length > session.input_.size();
    if (session.truncated_) jumpTo(session.jump_);
    std::memcpy(data, session.input_.data(), length);
    session.input_ = session.input_.subspan(length);
  }

  std::span<const std::uint8_t> input_;
  std::jmp_buf jump_{};
  std::array<char, 200> message_{};
  bool truncated_ = false;
  png_structp png_;
  png_infop info_ = png_create_info_struct(png_);
};

constexpr std::size_t greatestDeflateRatio = 1032;

/// PNG's 16-bit samples are big-endian.
void useNativeWords(png_structp png) {
  if constexpr (std::endian::native == std::endian::little) png_set_swap(png);
}

std::string_view pngTag(png_structp png, png_infop info) {
  png_textp texts = nullptr;
  const int count = png_get_text(png, info, &texts, nullptr);
  for (const png_text& text : std::span(texts, count)) {
    if (std::string_view(text.key) == contentKey && text.text != nullptr) return text.text;
  }
  return {};
}

template <class Sample>
std::vector<Sample> readPngRows(PngSession& session, Size size, int channels, int passes) {
  std::vector<Sample> samples(pixelCount(size) * channels);
  const std::size_t rowLength = samples.size() / size.height;
  session.run([&](png_structp png, png_infop /*info*/) {
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < size.height; ++y) {
        png_read_row(png, reinterpret_cast<png_bytep>(&samples[y * rowLength]), nullptr);
      }
    }
    png_read_end(png, nullptr);
  });
  return samples;
}

}  // namespace

ImageData decodePng(std::span<const std::uint8_t> bytes, const ImageReadOptions& options) {
  PngSession session(bytes);
  Size size;
  int channels = 0;
  int passes = 0;
  bool hasWords = false;
  std::string tag;
  session.run([&](png_structp png, png_infop info) {
    png_read_info(png, info);
    size = checkedImageSize(png_get_image_width(png, info), png_get_image_height(png, info));
    if (png_get_rowbytes(png, info) * size.height / greatestDeflateRatio > bytes.size()) {
      throwTruncatedImage("PNG");
    }
    tag = pngTag(png, info);
    png_set_expand(png);
    hasWords =
        png_get_bit_depth(png, info) == 16 && (options.fullPrecision || !options.roundToBytes);
    if (hasWords) {
      useNativeWords(png);
    } else {
      png_set_scale_16(png);
    }
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    channels = png_get_channels(png, info);
  });

  if (!hasWords) {
    return withContentTag(
        {size, channels, readPngRows<std::uint8_t>(session, size, channels, passes)}, tag);
  }
  const ImageData image(size, channels,
                        readPngRows<std::uint16_t>(session, size, channels, passes));
  return options.fullPrecision ? withFloatSamples(image.as(ImageKind::Data))
                               : withContentTag(image, tag);
}

}  // namespace coppice::detail
