#pragma once

#include <filesystem>
#include <memory>

#include "coppice/io/load.h"
#include "coppice/scene/paged_group.h"

namespace coppice {

/// A source that reads a model of any format, which need not exist yet. It is saved as a path
/// relative to the saved file. `LoadOptions::progress` is ignored.
std::shared_ptr<const PageSource> pageFromFile(const std::filesystem::path& file,
                                               const LoadOptions& options = {});

}  // namespace coppice
