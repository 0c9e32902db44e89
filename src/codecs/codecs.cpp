#include "codecs/codecs.h"

#include <limits>

#include <fmt/core.h>

#include "coppice/core/error.h"
#include "coppice/core/limits.h"

namespace coppice::detail {

Size checkedImageSize(std::int64_t width, std::int64_t height) {
  constexpr int longest = std::numeric_limits<int>::max();
  if (width <= 0 || height <= 0 || width > longest || height > longest) {
    throw Error(fmt::format("an image cannot be {}x{} pixels", width, height));
  }
  if (static_cast<std::uint64_t>(width * height) > limits().imagePixels) {
    throw Error(fmt::format("its {}x{} pixels pass the limit of {} (Limits::imagePixels)", width,
                            height, limits().imagePixels));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

void throwTruncatedImage(std::string_view format) {
  throw Error(fmt::format("is truncated: the {} data ends before the image does", format));
}

void throwBrokenImage(std::string_view format, std::string_view cause) {
  throw Error(fmt::format("cannot be decoded as {}: {}", format, cause));
}

}  // namespace coppice::detail
