#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "io/mjcf/compiler.h"
#include "io/mjcf/defaults.h"
#include "io/mjcf/document.h"

namespace coppice::detail::mjcf {

/// One model as it is written. Another that it attaches has its own settings, classes and assets.
class Description {
 public:
  explicit Description(std::unique_ptr<RobotFile> file);

  /// The `<mesh>`, `<hfield>`, `<texture>` or `<material>` of that name, or null.
  RobotElement findAsset(std::string_view tag, std::string_view name) const;
  /// Such as `there is no mesh 'arm'; did you mean 'arms'?`.
  std::string describeMissing(std::string_view tag, std::string_view name) const;
  /// The asset that an attribute of `user` names. The attribute is called as the asset's tag is.
  RobotElement requiredAsset(const Attributes& user, const char* tag) const;
  Attributes attributesOfAsset(RobotElement asset) const {
    return defaults.attributesOf(asset, defaults.main());
  }
  /// Warns if it is not there.
  std::optional<std::filesystem::path> fileOfAsset(const Attributes& asset,
                                                   const char* attribute = "file") const;

  /// A body or a frame, and the class that is active where it stands.
  struct Subtree {
    RobotElement element{};
    const DefaultClass* active = nullptr;
  };
  /// Fails at `user` if there is none.
  Subtree subtree(std::string_view tag, std::string_view name, RobotElement user);
  /// The `<model>` asset of that name, which is read when it is first needed.
  Description& submodel(std::string_view name, RobotElement user);

  const Document document;
  const Compiler compiler;
  const Defaults defaults;

 private:
  using Key = std::pair<std::string_view, std::string>;  // A tag and a name.

  void indexSubtrees();

  std::map<Key, RobotElement> assets_;
  std::map<Key, Subtree> subtrees_;
  std::vector<std::pair<RobotElement, std::unique_ptr<Description>>> submodels_;
};

}  // namespace coppice::detail::mjcf
