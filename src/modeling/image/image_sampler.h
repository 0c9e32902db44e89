#pragma once

#include "coppice/geometry/material_data.h"

#include "modeling/image/raster.h"

namespace coppice::modeling {

/// Reads an image as a renderer does: (0, 0) is its top left corner, and (1, 1) its bottom right.
class ImageSampler {
 public:
  ImageSampler(const ImageData& image, ImageKind kind, Border border, Filter filter)
      : image_(image.as(kind)), border_(border), filter_(filter) {}

  /// Writes `count` values to each of `channels`: the first one, three or four of red, green, blue
  /// and alpha. Grey serves for all three colours, and an empty image gives zeros.
  void sample(const float* u, const float* v, std::size_t count,
              std::span<float* const> channels) const;

 private:
  ImageData image_;
  Border border_;
  Filter filter_;
};

}  // namespace coppice::modeling
