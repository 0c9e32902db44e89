#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace coppice::detail {

struct FoundFile {
  std::optional<std::filesystem::path> file{};
  /// With a file, a warning that says what was used, or empty. Without, where it was sought.
  std::string remark{};
};

/// Finds the files that a model refers to, however the machine that saved it spelt them: escaped or
/// raw, with backslashes, in the wrong case, or in folders that are not here. Never uses a network.
class FileFinder {
 public:
  explicit FileFinder(std::filesystem::path modelFolder) : folder_(std::move(modelFolder)) {}

  FoundFile find(std::string_view reference);

 private:
  using Listing = std::map<std::string, std::filesystem::path>;

  std::optional<std::filesystem::path> findNearby(std::string_view path);
  std::optional<std::filesystem::path> findInAnyCase(std::filesystem::path folder,
                                                     std::span<const std::string_view> names);
  /// A folder's entries, by their names in lower case.
  const Listing& listing(const std::filesystem::path& folder);

  std::filesystem::path folder_;
  std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace coppice::detail
