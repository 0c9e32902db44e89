#pragma once

#include <cstdint>
#include <limits>

#include "coppice/render/picture.h"

namespace coppice {

/// The faults of a depth camera. The defaults are about those of a structured-light sensor.
struct DepthNoise {
  std::uint64_t seed = 0;
  /// The error's standard deviation is `sigma + sigmaGrowth · depth²`, in metres.
  double sigma = 0.001;
  double sigmaGrowth = 0.0015;
  /// The standard deviation, in pixels, of where a pixel reads. It frays edges.
  double lateralSigma = 0.5;
  double dropout = 0;  ///< The share of pixels that read nothing.
  /// A surface whose normal is at a greater angle than this to the ray reads nothing.
  double maxIncidence = radians(80);
  double minDepth = 0;
  double maxDepth = std::numeric_limits<double>::infinity();
  double step = 0;  ///< Above 0, depths are rounded to multiples of it.
};

/// A picture's depth as such a camera would measure it, with 0 where it reads nothing. A seed gives
/// the same bytes on any processor and any number of threads.
ImageData noisyDepth(const Picture& picture, const DepthNoise& noise = {});

}  // namespace coppice
