#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace coppice {

/// Lets every model and graph in this process read files below `folder`, as well as in its own
/// places. Any thread may call it.
void allowReading(const std::filesystem::path& folder);

/// A file that a result was made from, or a place where one was sought in vain.
struct Dependency {
  std::filesystem::path file{};
  /// Nothing was read: the file was not there, or was not allowed.
  bool missing = false;
  /// Stands for what was there at the time. It is only good for comparing.
  std::string state{};

  bool operator==(const Dependency&) const = default;
};

/// On a file's present contents. Throws if it cannot be read.
Dependency dependencyOn(const std::filesystem::path& file);

/// Whether the disk is still as all of these found it, so that their result still holds.
bool areCurrent(std::span<const Dependency> dependencies);

}  // namespace coppice
