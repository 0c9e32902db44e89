#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "render/cpu/tile.h"

namespace coppice::detail::render::cpu {

/// A tile's colours. They are gathered from front to back, so each sample needs only the share of
/// light that still gets through, and a pixel's samples can share one sum.
struct TileColors {
  /// Adds a colour with premultiplied alpha behind these samples of a pixel.
  void addBehind(int pixel, const Vec4f& color, unsigned sampleBits) {
    float open = 0;
    for (int sample = 0; sample < samples; ++sample) {
      const float share = (sampleBits >> sample & 1) != 0 ? transmittance[sample][pixel] : 0;
      open += share;
      transmittance[sample][pixel] -= share * color.a;
    }
    sums[pixel] += color * (open / static_cast<float>(samples));
  }

  int samples = 1;
  bool veiled = false;  ///< Until then, `transmittance` is not written and stands for 1.
  Plane<Vec4f> sums;    ///< Linear, with premultiplied alpha.
  std::array<Plane<float>, maxSamples> transmittance;
};

/// A tile's depths and ids at the pixels' centres. An id of 0 is a pixel that is still open.
struct TileData {
  Plane<float> depths;
  Plane<std::int32_t> ids;
};

}  // namespace coppice::detail::render::cpu
