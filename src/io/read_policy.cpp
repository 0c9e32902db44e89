#include "io/read_policy.h"

#include <algorithm>
#include <array>

#include "core/real_path.h"
#include "core/text.h"

namespace coppice::detail {
namespace {

namespace fs = std::filesystem;

bool isAssetFolderName(const fs::path& name) {
  constexpr auto usual = std::to_array<std::string_view>(
      {"assets", "fonts", "images", "maps", "material", "materials", "mesh", "meshes",
       "sourceimages", "tex", "texture", "textures"});
  return std::ranges::count(usual, toLower(name.string())) > 0;
}

/// The folders that lead from `folder` down to `file`. Empty unless it lies below.
fs::path foldersBetween(const fs::path& folder, const fs::path& file) {
  return liesBelow(file, folder) ? file.lexically_relative(folder).parent_path() : fs::path();
}

bool liesInPackage(fs::path path) {
  std::error_code ignored;
  while (path.has_relative_path()) {
    path = path.parent_path();
    for (const char* manifest : {"package.xml", "model.config"}) {
      if (fs::is_regular_file(path / manifest, ignored)) return true;
    }
  }
  return false;
}

}  // namespace

// A saved label refers to its font, which is often one of the system's.
ReadPolicy::ReadPolicy(const fs::path& model, const LoadOptions& options)
    : wholeFolders_{"/usr/share/fonts", "/usr/local/share/fonts"}, mayRead_(options.mayRead) {
  // They differ if the model is a link, as in a download cache, where its files are links too.
  if (const auto folder = realPathIfKnown(model.parent_path())) ownFolders_.insert(*folder);
  if (const auto file = realPathIfKnown(model)) ownFolders_.insert(file->parent_path());
  wholeFolders_.insert(ownFolders_.begin(), ownFolders_.end());
  for (const auto& [name, folder] : options.packages) allowFolder(folder);
}

bool ReadPolicy::allows(const fs::path& file) const {
  const std::optional<fs::path> real = realPathIfKnown(file);
  if (!real) return false;
  const bool byDefault = allowsByDefault(*real);
  return mayRead_ ? mayRead_(*real, byDefault) : byDefault;
}

bool ReadPolicy::allowsByDefault(const fs::path& real) const {
  const auto holdsIt = [&](const fs::path& folder) { return liesBelow(real, folder); };
  const auto hasItBeside = [&](const fs::path& folder) {
    const fs::path way = foldersBetween(folder.parent_path(), real);
    return !way.empty() && isAssetFolderName(*way.begin());
  };
  const auto hasItAsAsset = [&](const fs::path& package) {
    const fs::path way = foldersBetween(package, real);
    return std::any_of(way.begin(), way.end(), isAssetFolderName);
  };
  return std::ranges::any_of(wholeFolders_, holdsIt) ||
         std::ranges::any_of(ownFolders_, hasItBeside) ||
         std::ranges::any_of(holdingPackages_, hasItAsAsset) || isAllowedForProcess(real) ||
         liesInPackage(real);
}

void ReadPolicy::allowFolder(const fs::path& folder) {
  if (const auto real = realPathIfKnown(folder)) wholeFolders_.insert(*real);
}

void ReadPolicy::allowHoldingPackage(const fs::path& folder) {
  const std::optional<fs::path> package = realPathIfKnown(folder);
  if (!package) return;
  for (const fs::path& own : ownFolders_) {
    if (!liesBelow(own, *package)) continue;
    const fs::path top = *own.lexically_relative(*package).begin();
    const bool isLaidOut = top == "urdf" || top == "xacro" || top == "sdf";
    (isLaidOut ? wholeFolders_ : holdingPackages_).insert(*package);
  }
}

}  // namespace coppice::detail
