#pragma once

#include <optional>
#include <vector>

#include "common/measure.h"
#include "scene/recipe.h"

namespace bench {

/// A thousand rays from the city's camera to the ground between 250 m and 1,250 m ahead of it.
std::vector<PickRay> cityRays();

/// A million triangles of rolling ground, 1,000 m by 500 m.
Triangles hills();

/// A thousand slanting rays at the hills, some of which pass beside them.
std::vector<PickRay> hillRays();

/// The value is the time for all the rays, once the trees over the triangles are built.
template <class Engine>
Figures timePicks(Engine& engine, const std::vector<PickRay>& rays, int passes) {
  engine.runFrame(Orbit().at(0));
  const double treeTime = millisecondsOf([&] {
    engine.prepareToPick();
    for (const PickRay& ray : rays) {
      if (engine.pick(ray)) break;  // A side may wait for a hit before it builds a tree.
    }
  });

  double hits = 0;
  double distances = 0;
  for (const PickRay& ray : rays) {
    if (const std::optional<double> distance = engine.pick(ray)) {
      ++hits;
      distances += *distance;
    }
  }
  const double time = millisecondsOf([&] {
    for (int pass = 0; pass < passes; ++pass) {
      for (const PickRay& ray : rays) engine.pick(ray);
    }
  });
  return {{"value", time / passes},
          {"count", hits},
          {"distance_check", distances},
          {"tree_ms", treeTime}};
}

}  // namespace bench
