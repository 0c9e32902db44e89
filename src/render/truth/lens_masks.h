#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coppice/render/mask.h"

#include "render/lens/lens_map.h"

namespace coppice::detail::render {

/// Takes masks from a lens's stacked data sources to its picture, at a cost that follows their own
/// size. It is the inverse of `LensMap::nearestSamples`.
class LensMasks {
 public:
  LensMasks(const LensMap& map, Size size);

  /// The result is in reading order.
  std::vector<PixelRun> inPicture(std::span<const PixelRun> inSources) const;

 private:
  Size size_;
  std::size_t sourceWidth_;
  std::vector<std::uint32_t>
      starts_;  // For each sample: where in `pixels_` those that take it are.
  std::vector<glm::u16vec2> pixels_;
};

}  // namespace coppice::detail::render
