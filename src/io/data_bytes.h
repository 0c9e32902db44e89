#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "coppice/geometry/image_data.h"
#include "coppice/geometry/material_properties.h"

namespace coppice::detail {

inline bool holdsData(TextureSlot slot) {
  return propertyOf(slot).encoding == TextureEncoding::LinearData;
}

/// Bytes for floats that are data, such as normals, and so must not be encoded as sRGB.
inline ImageData asDataBytes(const ImageData& image) {
  if (!image.isFloat()) return image;
  std::vector<std::uint8_t> bytes;
  bytes.reserve(image.floats().size());
  for (const float level : image.floats()) {
    bytes.push_back(level > 0 ? std::lround(std::min(level, 1.0F) * 255) : 0);
  }
  return {image.size(), image.channels(), Array<std::uint8_t>(std::move(bytes))};
}

}  // namespace coppice::detail
