#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "io/loading/source.h"

namespace coppice::detail {

/// Finds the files that a robot names, in ROS packages or beside it.
class Packages {
 public:
  explicit Packages(Source& source);

  FoundFile find(std::string_view reference);

 private:
  /// Those that may be the package's, the likeliest first.
  const std::vector<std::filesystem::path>& foldersOf(const std::string& package);
  /// The name in the folder's `package.xml`, if it has one.
  const std::string& packageIn(const std::filesystem::path& folder);
  void searchWorkspace(const std::filesystem::path& workspace, const std::string& package,
                       std::vector<std::filesystem::path>& folders);
  FoundFile guess(const std::string& package, const std::string& rest, std::string_view reference);

  Source* source_;
  std::vector<std::filesystem::path> foldersAbove_;  // The nearest first.
  std::map<std::string, std::vector<std::filesystem::path>> folders_;
  std::map<std::filesystem::path, std::string> names_;
};

}  // namespace coppice::detail
