#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include <fmt/core.h>
#include <jpeglib.h>
// jerror.h reads the configuration that jpeglib.h sets.
#include <jerror.h>

#include "coppice/core/error.h"

#include "codecs/codecs.h"
#include "codecs/content_tag.h"
#include "codecs/long_jump.h"
#include "core/text/text.h"

namespace coppice::detail {
namespace {

constexpr int jpegQuality = 92;
// Ordinary progressive files have about ten. Each costs a pass over the whole image.
constexpr int mostJpegScans = 500;

/// Owns libjpeg's state for one image, and turns its errors into exceptions.
template <class State>
class JpegSession {
 public:
  JpegSession() {
    state_.err = jpeg_std_error(&errors_);
    state_.client_data = this;
    errors_.error_exit = onError;
    errors_.emit_message = onMessage;
  }
  JpegSession(const JpegSession&) = delete;
  JpegSession& operator=(const JpegSession&) = delete;
  ~JpegSession() { jpeg_destroy(common()); }

  template <class Calls>
  void run(const Calls& calls) {
    if (runsWithoutJump(jump_, [&] { calls(state_); })) return;
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(common(), message.data());
    if (state_.is_decompressor == 0) {
      throw Error(fmt::format("JPEG encoding failed: {}", message.data()));
    }
    if (errors_.msg_code == JWRN_JPEG_EOF) throwTruncatedImage("JPEG");
    throwBrokenImage("JPEG", message.data());
  }

 private:
  j_common_ptr common() { return reinterpret_cast<j_common_ptr>(&state_); }

  static void onError(j_common_ptr state) {
    jumpTo(static_cast<JpegSession*>(state->client_data)->jump_);
  }

  /// After these warnings libjpeg would make up pixels.
  static void onMessage(j_common_ptr state, int /*level*/) {
    const int code = state->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC) {
      onError(state);
    }
  }

  State state_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf jump_{};
};

/// Adobe's programs, which mark their files, store 255 for no ink.
std::vector<std::uint8_t> rgbFromCmyk(const std::vector<std::uint8_t>& cmyk, bool adobe) {
  std::vector<std::uint8_t> rgb(cmyk.size() / 4 * 3);
  const auto paper = [&](std::size_t index) { return adobe ? cmyk[index] : 255 - cmyk[index]; };
  for (std::size_t index = 0; index < rgb.size(); ++index) {
    const std::size_t first = index / 3 * 4;
    rgb[index] =
        static_cast<std::uint8_t>((paper(first + index % 3) * paper(first + 3) + 127) / 255);
  }
  return rgb;
}

/// Reads a progressive file's scans one by one, so that their number can be bounded.
void readJpegScans(jpeg_decompress_struct& jpeg) {
  while (jpeg_input_complete(&jpeg) == 0) {
    jpeg_consume_input(&jpeg);
    if (jpeg.input_scan_number > mostJpegScans) throwBrokenImage("JPEG", "too many scans");
  }
  jpeg_start_output(&jpeg, jpeg.input_scan_number);
}

/// Our comment directly follows the JFIF header: its marker, two bytes of length, and the text.
std::string_view jpegTag(std::span<const std::uint8_t> file) {
  constexpr std::size_t start = 24;
  if (file.size() < start || file[start - 3] != JPEG_COM || file[start - 2] != 0) return {};
  const std::string_view text = asText(file).substr(start, std::max(file[start - 1] - 2, 0));
  return text.starts_with(contentComment) ? text.substr(contentComment.size()) : "";
}

}  // namespace

ImageData decodeJpeg(std::span<const std::uint8_t> bytes) {
  Size size;
  int channels = 0;
  bool adobe = false;
  std::vector<std::uint8_t> samples;
  JpegSession<jpeg_decompress_struct>().run([&](jpeg_decompress_struct& jpeg) {
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, bytes.data(), bytes.size());
    jpeg_read_header(&jpeg, TRUE);
    size = checkedImageSize(jpeg.image_width, jpeg.image_height);
    adobe = jpeg.saw_Adobe_marker != 0;
    jpeg.buffered_image = jpeg_has_multiple_scans(&jpeg);
    jpeg_start_decompress(&jpeg);
    if (jpeg.buffered_image != 0) readJpegScans(jpeg);

    channels = jpeg.output_components;
    if (channels == 2 || channels > 4) throwBrokenImage("JPEG", "unknown colour space");
    const std::size_t rowLength = static_cast<std::size_t>(size.width) * channels;
    samples.reserve(rowLength * size.height);
    while (jpeg.output_scanline < jpeg.output_height) {
      samples.resize(samples.size() + rowLength);  // A file that is cut short touches no more.
      JSAMPROW row = &samples[samples.size() - rowLength];
      jpeg_read_scanlines(&jpeg, &row, 1);
    }
    if (jpeg.buffered_image != 0) jpeg_finish_output(&jpeg);
    jpeg_finish_decompress(&jpeg);
  });
  if (channels == 4) return {size, 3, rgbFromCmyk(samples, adobe)};
  return withContentTag({size, channels, std::move(samples)}, jpegTag(bytes));
}

std::vector<std::uint8_t> encodeJpegBytes(const ImageData& image) {
  const Size size = image.size();
  const int kept = image.channels() < 3 ? 1 : 3;
  std::vector<std::uint8_t> row(static_cast<std::size_t>(size.width) * kept);
  const std::string tag = contentTagForIntegers(image);
  const std::string comment = std::string(contentComment) + tag;
  unsigned char* file = nullptr;
  unsigned long length = 0;
  JpegSession<jpeg_compress_struct>().run([&](jpeg_compress_struct& jpeg) {
    jpeg_create_compress(&jpeg);
    if (size.width > JPEG_MAX_DIMENSION || size.height > JPEG_MAX_DIMENSION) {
      ERREXIT1(&jpeg, JERR_IMAGE_TOO_BIG, JPEG_MAX_DIMENSION);
    }
    jpeg_mem_dest(&jpeg, &file, &length);
    jpeg.image_width = size.width;
    jpeg.image_height = size.height;
    jpeg.input_components = kept;
    jpeg.in_color_space = kept == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, jpegQuality, TRUE);
    // Thin coloured lines need their colour at full resolution.
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&jpeg, TRUE);
    if (!tag.empty()) {
      jpeg_write_marker(&jpeg, JPEG_COM, reinterpret_cast<const JOCTET*>(comment.data()),
                        static_cast<unsigned>(comment.size()));
    }
    for (std::size_t first = 0; first < pixelCount(size); first += size.width) {
      const std::uint8_t* pixel = &image.bytes()[first * image.channels()];
      for (auto to = row.begin(); to != row.end(); pixel += image.channels()) {
        *to++ = pixel[0];
        if (kept == 3) to = std::copy_n(pixel + 1, 2, to);
      }
      JSAMPROW start = row.data();
      jpeg_write_scanlines(&jpeg, &start, 1);
    }
    jpeg_finish_compress(&jpeg);
  });
  const std::unique_ptr<unsigned char, void (*)(void*)> owner(file, std::free);
  return {file, file + length};
}

}  // namespace coppice::detail
