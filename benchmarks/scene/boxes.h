#pragma once

#include <cstdint>

#include "common/measure.h"
#include "scene/frames.h"

namespace bench {

inline constexpr int boxSamples = 1;

/// Draws a lattice of 50 × 50 × 20 unlit boxes, all in view, and waits for each picture. The pixels
/// that they cover on the black background show that both sides drew the same thing.
template <class Engine>
Figures boxes(int frames) {
  auto& engine = makeLasting<Engine>();
  for (std::uint32_t i = 0; i < 50'000; ++i) {
    const std::uint32_t row = i / 50 % 50;
    const std::uint32_t level = i / 2500;
    const Point position{6 * ((i % 50) - 24.5), 6 * (row - 24.5), 100 + (6 * (level - 9.5))};
    engine.root().addChild(makeShape(engine, i, position));
  }
  Figures figures = timeFrames(engine, Still(), {.radius = -400, .farClip = 1000}, frames);

  const auto rgba = engine.lastPixels();
  double& covered = figures["pixels_check"];
  for (std::size_t red = 0; red < rgba.size(); red += 4) covered += rgba[red] > 0;
  return figures;
}

}  // namespace bench
