#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "coppice/io/model.h"

namespace coppice {

struct ExpandedXacro {
  /// The XML, in UTF-8 and without comments.
  std::string text{};
  /// That of its root element, such as `robot`.
  std::string rootName{};
  std::vector<Warning> warnings{};
};

/// Expands a xacro file, as `load` does before it reads the robot. The options give its arguments
/// and packages, and say what it may read. Throws an error that names the file, line and cause.
ExpandedXacro expandXacro(const std::filesystem::path& file, const LoadOptions& options = {});

}  // namespace coppice
