#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "coppice/core/math.h"

#include "render/gl/objects.h"

namespace coppice::detail::render::gl {

/// Reads one colour attachment of the bound framebuffer, in rows from the top.
template <class Sample>
void readAttachment(GLenum index, Size size, GLenum format, GLenum type,
                    std::span<Sample> samples) {
  if (samples.empty()) return;
  const std::ptrdiff_t rowLength = std::ssize(samples) / size.height;
  glReadBuffer(GL_COLOR_ATTACHMENT0 + index);
  glReadPixels(0, 0, size.width, size.height, format, type, samples.data());
  for (int row = 0; row < size.height / 2; ++row) {
    const auto upper = samples.begin() + row * rowLength;
    std::swap_ranges(upper, upper + rowLength, samples.end() - (row + 1) * rowLength);
  }
}

}  // namespace coppice::detail::render::gl
