#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "render/base/raw_vector.h"
#include "render/texture/image_prep.h"

namespace coppice::detail::render {

/// Linear RGBA as four unsigned floats with 5 bits of exponent and 11 of fraction. They have no
/// subnormal form, so a shift and a mask decode them, and one format serves bytes and high range.
struct Texel {
  static constexpr float smallest = 1.0F / 65536;  ///< It stands for 0.
  static constexpr std::uint32_t bias = std::bit_cast<std::uint32_t>(smallest);

  static std::uint16_t encode(float value) {
    const float within = std::min(std::max(smallest, value), 65504.0F);
    return static_cast<std::uint16_t>((std::bit_cast<std::uint32_t>(within) - bias + 2048) >> 12);
  }
  static float decode(std::uint32_t code) { return std::bit_cast<float>((code << 12) + bias); }

  static Texel of(const Vec4f& color) {
    return {{encode(color.r), encode(color.g), encode(color.b), encode(color.a)}};
  }
  Vec4f color() const {
    return {decode(codes[0]), decode(codes[1]), decode(codes[2]), decode(codes[3])};
  }

  std::array<std::uint16_t, 4> codes;
};

/// An image and its halvings, as the CPU samples them. Each row ends with a copy of its first
/// texel, so one load fetches both of a bilinear filter's neighbours.
class MipChain {
 public:
  struct Level {
    std::int32_t first;
    std::int32_t width;
    std::int32_t height;
    std::int32_t stride;
  };

  static constexpr int maxSize = 16384;  ///< A longer side is scaled down.

  MipChain() = default;
  /// The image is not empty. `maskLevel` is as in `ShadingMaterial`.
  MipChain(const ImageData& image, TextureEncoding encoding, int maskLevel = 0);

  /// For drawing into. Another size or count leaves the texels unwritten.
  void resize(Size size, int levelCount);
  Texel* row(int level, int y) {
    return &texels_[levels_[level].first + static_cast<std::size_t>(y) * levels_[level].stride];
  }

  /// What the texels' colours are to be multiplied by. It fits a dim image to their range.
  float scale() const { return scale_; }
  const std::vector<Level>& levels() const { return levels_; }
  const RawVector<Texel>& texels() const { return texels_; }

 private:
  void convert(const ImageData& image, TextureEncoding encoding);
  void downsample(const Level& from, const Level& to);

  float scale_ = 1;
  std::vector<Level> levels_;
  RawVector<Texel> texels_;
};

/// A cube map whose levels are a panorama blurred for rising roughness. Its faces lie one below
/// another in OpenGL's order and orientation. Each has a border of one texel that continues it, so
/// a filter never needs two faces.
struct Reflections {
  static constexpr int levelCount = 5;

  std::array<MipChain::Level, levelCount> levels{};  ///< Their sides leave the borders out.
  float scale = 1;                                   ///< As a `MipChain`'s.
  RawVector<Texel> texels;
};

}  // namespace coppice::detail::render
