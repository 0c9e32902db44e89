#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "coppice/procscene/procedural_group.h"

namespace coppice::detail {

/// Tells `save` and `load` about `ProceduralGroup`. Only the first call does anything.
void registerProceduralSaving();
/// Lets saved pages run their procedures.
void registerProceduralPages();

/// The inputs become text. Those that were loaded still are, and need no call of `procedure`.
Value savedOptions(const ProceduralOptions& options, const std::filesystem::path& graph,
                   const std::function<proc::Procedure()>& procedure,
                   std::vector<std::string>& warnings);
ProceduralOptions optionsOfSaved(const Value& data);

/// What reads the graph of a group that was loaded with a scene.
proc::Engine engineForSavedGroups();
void setEngineForSavedGroups(const proc::Engine& engine);

std::filesystem::path absoluteGraphPath(const std::filesystem::path& graph);

}  // namespace coppice::detail
