#pragma once

#include <filesystem>
#include <functional>

#include "common/measure.h"

namespace bench {

/// Loads a file and keeps the scene. What it returns counts the placed triangles, and is not timed.
using Loader = std::function<std::function<double()>(const std::filesystem::path& file)>;

/// Each loads its file once, so that the process's peak memory is that load's. The file is written
/// to the build folder the first time.
Workloads loadingWorkloads(const Loader& load);

}  // namespace bench
