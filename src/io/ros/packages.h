#pragma once

#include <filesystem>
#include <map>
#include <optional>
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
  /// For a file that the robot is made from, such as one that it includes. No other file stands in
  /// for it. A plain path starts at `folder`.
  FoundFile findExactly(std::string_view reference, const std::filesystem::path& folder);

  /// What xacro's `$(find NAME)` stands for: an absolute path, or that same text if the package is
  /// not found. Either way, `find` knows a path that starts with it as one in the package.
  std::string folderText(const std::string& package);

  /// Says that the result depends on more than files, so that it is not kept for another time.
  void noteEnvironment() const;

 private:
  struct Reference {
    std::string package;
    std::string rest;
  };

  std::optional<Reference> split(std::string text) const;
  FoundFile probeFolders(const Reference& reference);
  std::string whyNotFound(const std::string& package, const std::string& rest) const;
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
  std::map<std::string, std::string> packagesByText_;  // What `folderText` has given.
};

}  // namespace coppice::detail
