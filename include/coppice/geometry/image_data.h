#pragma once

#include <cstddef>
#include <cstdint>

#include "coppice/core/array.h"
#include "coppice/core/math.h"

namespace coppice {

/// Pixels as a value, in rows from the top, without padding. The channels are grey; grey and alpha;
/// RGB; or RGBA. Alpha is straight. Bytes are read as sRGB where the image gives a colour, and as
/// they are where it gives data, such as normals. Floats are always linear.
class ImageData {
 public:
  ImageData() = default;

  /// These throw unless there are `width · height · channels` samples.
  ImageData(Size size, int channels, Array<std::uint8_t> bytes);
  ImageData(Size size, int channels, Array<float> floats);

  Size size() const { return size_; }
  int channels() const { return channels_; }
  bool empty() const { return bytes_.empty() && floats_.empty(); }
  bool isFloat() const { return !floats_.empty(); }

  const Array<std::uint8_t>& bytes() const { return bytes_; }  ///< Empty if `isFloat()`.
  const Array<float>& floats() const { return floats_; }       ///< Empty unless `isFloat()`.

  /// One pixel as RGBA, with bytes divided by 255 and not otherwise decoded.
  Vec4f pixel(int x, int y) const;

  bool operator==(const ImageData&) const = default;

 private:
  Size size_;
  int channels_ = 0;
  Array<std::uint8_t> bytes_;
  Array<float> floats_;
};

/// The sRGB transfer function and its inverse, for values from 0 to 1.
float srgbFromLinear(float linear);
float linearFromSrgb(float encoded);

}  // namespace coppice
