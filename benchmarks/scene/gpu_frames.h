#pragma once

#include <cstdint>

#include "common/measure.h"
#include "scene/city.h"
#include "scene/frames.h"

/// Whole frames, for a driver that draws nothing: what is left is the processor's share.
namespace bench {

/// The city, lit. `without_shadows_ms` is the same frame for an engine that has them.
template <class Engine>
Figures cityFrame(int frames) {
  auto& engine = makeLasting<Engine>();
  engine.light();
  buildCity(engine);
  Figures plain = timeFrames(engine, Still(), {}, frames);
  if constexpr (requires { engine.castShadows(); }) {
    engine.castShadows();
    Figures figures = timeFrames(engine, Still(), {}, frames);
    figures["without_shadows_ms"] = plain.at("value");
    return figures;
  }
  return plain;
}

/// 100,000 unlit shapes on the city's ground, each with a mesh of its own. A tenth are in view, and
/// all have been drawn before. `before_caching_ms` is the same frame until they have.
template <class Engine>
Figures cityDistinct(int frames) {
  auto& engine = makeLasting<Engine>();
  for (std::uint32_t i = 0; i < 100'000;) {
    const auto district = engine.makeTransform(grid(i / 1000, 1000), 0);
    engine.root().addChild(district);
    for (std::uint32_t b = 0; b < 100; ++b) {
      const auto block = engine.makeTransform(grid(b, 100), 0);
      district->addChild(block);
      for (std::uint32_t s = 0; s < 100; s += 11, ++i) {
        const auto shape = engine.makeTransform(grid(s, 10), turnOf(i));
        shape->addChild(engine.copyOfLeaf(choose(leafCount, i, 0)));
        block->addChild(shape);
      }
    }
  }
  const Figures before = timeFrames(engine, Still(), {}, frames);
  engine.runFrame({.eye = {-20'000, 0, 100}, .direction = {1, 0, 0}, .farClip = 30'000});
  const auto cached = static_cast<double>(engine.lastFrame().visible);
  Figures figures = timeFrames(engine, Still(), {}, frames);
  figures["cached_check"] = cached;
  figures["before_caching_ms"] = before.at("value");
  return figures;
}

}  // namespace bench
