#pragma once

#include <array>

#include "render/mip_chain.h"

namespace coppice::detail::render {

/// A cube map whose levels are a panorama blurred for rising roughness. Its faces lie one below
/// another in OpenGL's order and orientation. Each has a border of one texel that continues it, so
/// a filter never needs two faces.
struct Reflections {
  static constexpr int levelCount = 5;

  std::array<MipChain::Level, levelCount> levels{};  ///< Their sides leave the borders out.
  float scale = 1;                                   ///< As a `MipChain`'s.
  RawVector<Texel> texels;
};

constexpr float roughnessOfLevel(int level) {
  const float share = static_cast<float>(level) / (Reflections::levelCount - 1);
  return share * (0.4F + 0.6F * share);
}

/// Each texel of a level but the first takes `samples << level` samples.
Reflections prefilter(const MipChain& panorama, int side, int samples);

}  // namespace coppice::detail::render
