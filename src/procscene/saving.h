#pragma once

#include <filesystem>

#include "coppice/proc/engine.h"

namespace coppice::detail {

/// Tells `save` and `load` about `ProceduralGroup`. Only the first call does anything.
void registerProceduralSaving();

/// What reads the graph of a group that was loaded with a scene.
proc::Engine engineForSavedGroups();
void setEngineForSavedGroups(const proc::Engine& engine);

std::filesystem::path absoluteGraphPath(const std::filesystem::path& graph);

}  // namespace coppice::detail
