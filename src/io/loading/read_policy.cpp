#include "io/loading/read_policy.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/files/real_path.h"
#include "core/text/text.h"

namespace coppice::detail {
namespace {

namespace fs = std::filesystem;

bool isAssetFolderName(const fs::path& name) {
  constexpr auto usual = std::to_array<std::string_view>(
      {"assets", "collision", "fonts", "images", "maps", "material", "materials", "mesh", "meshes",
       "sourceimages", "tex", "texture", "textures", "visual"});
  return std::ranges::count(usual, toLower(name.string())) > 0;
}

/// Whether the file lies under one of the folder's own asset folders.
bool isAssetOf(const fs::path& folder, const fs::path& file) {
  if (!liesBelow(file, folder)) return false;
  const fs::path way = file.lexically_relative(folder).parent_path();
  return !way.empty() && isAssetFolderName(*way.begin());
}

bool isHomeFolder(const fs::path& folder) {
  const char* home = std::getenv("HOME");
  std::error_code ignored;
  return home != nullptr && fs::equivalent(folder, home, ignored);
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
  for (const fs::path& own : ownFolders_) assetHolders_.insert(own.parent_path());
  for (const fs::path& own : ownFolders_) {
    // Simulators keep their models in `assets/NAME`, and what those share in the folders beside.
    if (toLower(own.parent_path().filename().string()) == "assets")
      wholeFolders_.insert(own.parent_path());
  }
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
  const auto hasItAsAsset = [&](const fs::path& folder) { return isAssetOf(folder, real); };
  return std::ranges::any_of(wholeFolders_, holdsIt) ||
         std::ranges::any_of(assetHolders_, hasItAsAsset) || isAllowedForProcess(real) ||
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
    for (fs::path above = own; above != *package;) {
      above = above.parent_path();
      assetHolders_.insert(above);
    }
    const fs::path top = *own.lexically_relative(*package).begin();
    const bool isLaidOut = top == "urdf" || top == "xacro" || top == "sdf";
    if (isLaidOut && !isHomeFolder(*package)) wholeFolders_.insert(*package);
  }
}

}  // namespace coppice::detail
