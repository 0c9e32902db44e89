#pragma once

#include <functional>

#include "coppice/geometry/image_data.h"

namespace coppice::detail {

/// An image as a material's slot of some kind reads it: linear RGBA.
class Texels {
 public:
  /// An empty image reads as `fallback` everywhere.
  Texels(ImageData image, ImageKind kind, const Vec4f& fallback = Vec4f(1));

  /// Bilinear, and clamped at the edges.
  Vec4f at(const Vec2f& uv) const;
  Vec4f mean() const;

 private:
  Vec4f texel(int x, int y) const;

  ImageData image_;
  bool isSrgb_;
  Vec4f fallback_;
};

/// RGBA bytes of that kind, from the linear value at each texel's centre. It works in parallel.
ImageData paintedImage(Size size, ImageKind kind,
                       const std::function<Vec4f(const Vec2f& uv)>& valueAt);

}  // namespace coppice::detail
