#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "coppice/core/array.h"
#include "coppice/core/math.h"

#include "render/gl/objects.h"

namespace coppice::detail::render::gl {

struct PixelLayout {
  GLenum format;
  GLenum type;
  int channels;
};

/// One colour attachment of the bound framebuffer, in rows from the top.
template <class Sample>
Array<Sample> readAttachment(GLenum index, Size size, const PixelLayout& layout) {
  const std::ptrdiff_t rowLength = std::ptrdiff_t{size.width} * layout.channels;
  std::vector<Sample> samples(static_cast<std::size_t>(rowLength * size.height));
  glReadBuffer(GL_COLOR_ATTACHMENT0 + index);
  glReadPixels(0, 0, size.width, size.height, layout.format, layout.type, samples.data());
  for (int row = 0; row < size.height / 2; ++row) {
    const auto upper = samples.begin() + row * rowLength;
    std::swap_ranges(upper, upper + rowLength, samples.end() - (row + 1) * rowLength);
  }
  return samples;
}

}  // namespace coppice::detail::render::gl
