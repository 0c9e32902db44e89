#pragma once

#include "common/measure.h"
#include "scene/churn.h"
#include "scene/city.h"
#include "scene/frames.h"
#include "scene/picks.h"
#include "scene/swarm.h"

namespace bench {

/// The workloads that need no graphics API, written once for both sides. An `Engine` is a thin
/// cover over one scene graph: see coppice_side/engine.h.
template <class Engine>
class SceneWorkloads {
 public:
  static Workloads all() {
    Workloads workloads;
    const auto add = [&workloads](const char* name, Figures (*workload)(Engine&, int)) {
      workloads[name] = [workload](int repeats) {
        return workload(makeLasting<Engine>(), repeats);
      };
    };
    add("city", city);
    add("city-moving", cityMoving);
    add("city-tenfold", cityTenfold);
    add("city-build", cityBuild);
    add("city-memory", cityMemory);
    add("swarm", swarm);
    add("swarm-scattered", swarmScattered);
    add("swarm-aged", swarmAged);
    add("flat", flat);
    add("churn", churn);
    add("pick-city", pickCity);
    add("pick-mesh", pickMesh);
    return workloads;
  }

 private:
  static Figures city(Engine& engine, int frames) {
    buildCity(engine);
    return timeFrames(engine, Still(), {}, frames);
  }

  static Figures cityMoving(Engine& engine, int frames) {
    return timeFrames(engine, MovingCity(engine), {}, frames);
  }

  static Figures cityTenfold(Engine& engine, int frames) {
    buildTenCities(engine);
    return timeFrames(engine, Still(), {}, frames);
  }

  static Figures cityBuild(Engine& engine, int /*frames*/) {
    const double graphTime = millisecondsOf([&] { buildCity(engine); });
    const double frameTime = millisecondsOf([&] { engine.runFrame(Orbit().at(0)); });
    return {{"value", graphTime + frameTime},
            {"first_frame_ms", frameTime},
            {"count", engine.lastFrame().visible}};
  }

  /// After a frame, so that what a side builds on first use is counted.
  static Figures cityMemory(Engine& engine, int /*frames*/) {
    const double before = residentBytes();
    buildCity(engine);
    engine.runFrame(Orbit().at(0));
    return {{"value", (residentBytes() - before) / cityShapes},
            {"count", engine.lastFrame().visible}};
  }

  static Figures swarm(Engine& engine, int frames) {
    return timeFrames(engine, Swarm(engine, Allocation::InOrder), swarmOrbit, frames);
  }

  static Figures swarmScattered(Engine& engine, int frames) {
    return timeFrames(engine, Swarm(engine, Allocation::Shuffled), swarmOrbit, frames);
  }

  static Figures swarmAged(Engine& engine, int frames) {
    Swarm world(engine, Allocation::InOrder);
    world.age(1000);
    return timeFrames(engine, world, swarmOrbit, frames);
  }

  static Figures flat(Engine& engine, int frames) {
    for (std::uint32_t i = 0; i < 200'000; ++i) {
      engine.root().addChild(makeShape(engine, i, scatter(i, 10'000)));
    }
    return timeFrames(engine, Still(), {.farClip = 2600}, frames);
  }

  static Figures churn(Engine& engine, int frames) {
    return timeFrames(engine, Churn(engine), {}, frames);
  }

  static Figures pickCity(Engine& engine, int passes) {
    buildCity(engine);
    return timePicks(engine, cityRays(), passes);
  }

  static Figures pickMesh(Engine& engine, int passes) {
    engine.addMesh(hills());
    return timePicks(engine, hillRays(), passes);
  }
};

}  // namespace bench
