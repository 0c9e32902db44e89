#pragma once

#include <functional>

#include "coppice/procscene/procedural_group.h"

namespace coppice {

struct GraphFormatOptions {
  proc::Engine engine = proc::Engine::shared();
  /// Chooses the inputs for each graph that is loaded. Without it, they have their defaults.
  std::function<ProceduralOptions(const proc::Procedure&)> prepare{};
};

/// From now on `load` takes a graph file, runs it, and gives a `ProceduralGroup`. It also restores
/// the procedural groups of a saved scene, without running them. Otherwise those load as plain
/// groups, which show their last results and are saved again unchanged. Saved pages that come from
/// procedures need it too.
void registerGraphFormat(GraphFormatOptions options = {});

}  // namespace coppice
