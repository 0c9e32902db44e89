#pragma once

#include <filesystem>
#include <string_view>

/// What keeps a graph's reading and writing inside the folders that the caller chose.
namespace coppice::detail {

/// Absolute, without links or `..`. The path need not exist. Throws if it cannot be followed.
std::filesystem::path realPath(const std::filesystem::path& path);

/// Both must be real paths.
bool liesBelow(const std::filesystem::path& file, const std::filesystem::path& folder);

/// The file `name` below `folder`, whose parent folders are made. Throws if it leads elsewhere.
std::filesystem::path prepareOutputFile(const std::filesystem::path& folder, std::string_view name);

}  // namespace coppice::detail
