#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "common/measure.h"
#include "scene/recipe.h"

namespace bench {

inline constexpr int warmUpFrames = 4;
inline constexpr int countedFrame = 8;

/// A world that does not change. One that does works out a frame's edits in `plan`, which is not
/// timed, and makes them in `edit`, which is.
struct Still {
  static void plan(int /*frame*/) {}
  static void edit() {}
};

/// The value is the mean, so that work done only now and then, such as compacting, is counted.
template <class Engine, class World>
Figures timeFrames(Engine& engine, World&& world, const Orbit& orbit, int frames) {
  std::vector<double> times;
  FrameCounts counts;
  for (int frame = 0; frame < warmUpFrames + frames; ++frame) {
    world.plan(frame);
    const Camera camera = orbit.at(frame);
    const double time = millisecondsOf([&] {
      world.edit();
      engine.runFrame(camera);
    });
    if (frame >= warmUpFrames) times.push_back(time);
    if (frame == countedFrame) counts = engine.lastFrame();
  }
  std::ranges::sort(times);
  return {{"value", std::reduce(times.begin(), times.end()) / frames},
          {"median_frame_ms", times[times.size() / 2]},
          {"worst_frame_ms", times.back()},
          {"count", counts.visible},
          {"draw_calls", counts.drawCalls}};
}

}  // namespace bench
