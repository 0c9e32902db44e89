#include <new>

#include <webp/decode.h>

#include "codecs/codecs.h"

namespace coppice::detail {
namespace {

void checkWebpStatus(VP8StatusCode status) {
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) throwTruncatedImage("WebP");
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status != VP8_STATUS_OK) throwBrokenImage("WebP", "the data is corrupt");
}

}  // namespace

ImageData decodeWebp(std::span<const std::uint8_t> bytes) {
  WebPDecoderConfig config;
  if (WebPInitDecoderConfig(&config) == 0)
    throwBrokenImage("WebP", "libwebp is of another version");
  checkWebpStatus(WebPGetFeatures(bytes.data(), bytes.size(), &config.input));
  if (config.input.has_animation != 0) throwBrokenImage("WebP", "it is an animation");

  const Size size = checkedImageSize(config.input.width, config.input.height);
  const int channels = config.input.has_alpha != 0 ? 4 : 3;
  std::vector<std::uint8_t> samples(pixelCount(size) * channels);
  config.output.colorspace = channels == 4 ? MODE_RGBA : MODE_RGB;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = {samples.data(), size.width * channels, samples.size()};
  checkWebpStatus(WebPDecode(bytes.data(), bytes.size(), &config));
  return {size, channels, std::move(samples)};
}

}  // namespace coppice::detail
