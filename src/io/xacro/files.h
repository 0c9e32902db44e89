#pragma once

#include "io/ros/packages.h"
#include "io/xacro/expression/object.h"
#include "io/xml/xml_file.h"

namespace coppice::detail::xacro {

/// The files, packages and variables that an expansion reads, within the source's policy and the
/// heap's budget. A relative name starts at `folder`.
class Files {
 public:
  struct Included {
    std::filesystem::path folder;
    pugi::xml_node root;
  };

  Files(XmlFile& xml, Packages& packages, Heap& heap)
      : xml_(&xml), packages_(&packages), heap_(&heap) {}

  /// Several for a name with wildcards. Each is parsed only once. A missing one is an error, unless
  /// it is optional.
  const std::vector<const Included*>& include(std::string_view name,
                                              const std::filesystem::path& folder, bool isOptional);
  /// Finds a file, and gives its text, each byte of which costs so much.
  std::pair<std::filesystem::path, std::string> read(std::string_view name,
                                                     const std::filesystem::path& folder,
                                                     std::uint64_t costOfByte);

  std::string_view packageFolder(std::string_view package);
  std::optional<std::string_view> variable(std::string_view name);

  static bool hasWildcards(std::string_view name) {
    return name.find_first_of("*?[") != std::string_view::npos;
  }

 private:
  FoundFile find(std::string_view name, const std::filesystem::path& folder);
  std::vector<std::filesystem::path> glob(std::string_view pattern, std::filesystem::path folder);
  void addMatches(const std::filesystem::path& folder, const std::filesystem::path& pattern,
                  std::vector<std::filesystem::path>& matches);
  const Included& parsed(const std::filesystem::path& file);
  void spendOnFile(const std::filesystem::path& file, std::uint64_t costOfByte);

  XmlFile* xml_;
  Packages* packages_;
  Heap* heap_;
  std::map<std::filesystem::path, Included> parsed_;
  std::map<std::string, std::vector<const Included*>> includes_;
  std::map<std::string_view, std::string_view> packageFolders_;
  bool hasReadEnvironment_ = false;
};

}  // namespace coppice::detail::xacro
