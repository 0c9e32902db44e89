#include "io/ros/packages.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "core/text/numbers.h"
#include "core/text/text.h"
#include "io/common/uri.h"

namespace coppice::detail {
namespace {

namespace fs = std::filesystem;

// A workspace may be a whole home folder, which is not worth searching to its end.
constexpr std::size_t mostWorkspaceFolders = 2000;

bool hasType(const fs::path& path, fs::file_type type) {
  std::error_code ignored;
  return fs::status(path, ignored).type() == type;
}

std::vector<fs::path> foldersInVariable(const char* name) {
  constexpr char separator = fs::path::preferred_separator == '/' ? ':' : ';';
  const char* value = std::getenv(name);
  std::vector<fs::path> folders;
  for (std::string_view list = value ? value : ""; !list.empty();) {
    const std::string_view folder = list.substr(0, list.find(separator));
    if (!folder.empty()) folders.push_back((fs::path(folder) / "").parent_path());
    list.remove_prefix(std::min(folder.size() + 1, list.size()));
  }
  return folders;
}

std::vector<fs::path> gazeboLibraries() {
  std::vector<fs::path> folders;
  for (const char* variable :
       {"GZ_SIM_RESOURCE_PATH", "IGN_GAZEBO_RESOURCE_PATH", "GAZEBO_MODEL_PATH", "SDF_PATH"}) {
    std::ranges::copy(foldersInVariable(variable), std::back_inserter(folders));
  }
  for (const fs::path& home : foldersInVariable("HOME"))
    folders.push_back(home / ".gazebo" / "models");
  return folders;
}

}  // namespace

Packages::Packages(Source& source) : source_(&source) {
  std::error_code ignored;
  fs::path folder = fs::absolute(source.file(), ignored).lexically_normal();
  while (folder.has_relative_path()) {
    folder = folder.parent_path();
    foldersAbove_.push_back(folder);
  }
}

std::optional<Packages::Reference> Packages::split(std::string text) const {
  std::ranges::replace(text, '\\', '/');
  std::ranges::replace(text, '\0', '?');
  const auto restAfter = [&](std::size_t end) {
    return text.substr(std::min(text.find_first_not_of('/', end + 1), text.size()));
  };
  const auto splitFrom = [&](std::size_t start, char closing) {
    start = std::min(text.find_first_not_of("/ ", start), text.size());
    const std::size_t end = std::min(text.find(closing, start), text.size());
    return Reference{text.substr(start, end - start), restAfter(end)};
  };
  if (const std::size_t find = text.find("$(find "); find != std::string::npos) {
    return splitFrom(find + 7, ')');
  }
  for (const std::string_view scheme : {"package:/", "model:/"}) {
    if (toLower(text).starts_with(scheme)) return splitFrom(scheme.size(), '/');
  }
  if (text.starts_with("file://")) text.erase(0, 7);
  std::optional<Reference> innermost;
  for (const auto& [folder, package] : packagesByText_) {
    if (text.starts_with(folder + '/')) innermost = {package, restAfter(folder.size())};
  }
  return innermost;
}

FoundFile Packages::probeFolders(const Reference& reference) {
  FoundFile refused;
  for (const fs::path& folder : foldersOf(reference.package)) {
    for (const std::string& rest : {reference.rest, decodePercents(reference.rest)}) {
      FoundFile found = source_->access().probe(folder / pathFromText(rest));
      if (found.file) return found;
      if (found.isRefused && !refused.isRefused) refused = std::move(found);
    }
  }
  return refused;
}

FoundFile Packages::find(std::string_view reference) {
  const std::optional<Reference> parts = split(std::string(reference));
  if (!parts) return source_->finder().find(reference);
  FoundFile found = probeFolders(*parts);
  if (found.file || found.isRefused) return found;
  return guess(parts->package, parts->rest, reference);
}

FoundFile Packages::findExactly(std::string_view reference, const fs::path& folder) {
  const std::optional<Reference> parts = split(std::string(reference));
  const fs::path path = folder / pathFromText(reference);
  FoundFile found = parts ? probeFolders(*parts) : source_->access().probe(path);
  if (found.file || found.isRefused) return found;
  if (!parts || !foldersOf(parts->package).empty()) {
    return {.message = fmt::format("'{}' was not found", path.string())};
  }
  noteEnvironment();
  // A download may have renamed the robot's own package, and left out its manifest.
  for (const fs::path& above : foldersAbove_) {
    if (!packageIn(above).empty()) break;
    if (!above.filename().string().starts_with(parts->package)) continue;
    found = source_->access().probe(above / pathFromText(parts->rest));
    if (found.file || found.isRefused) return found;
  }
  return {.message = whyNotFound(parts->package, parts->rest)};
}

std::string Packages::folderText(const std::string& package) {
  const std::vector<fs::path>& folders = foldersOf(package);
  if (folders.empty()) return fmt::format("$(find {})", package);
  std::error_code ignored;
  const fs::path folder = fs::absolute(folders.front() / "", ignored);
  std::string text = pathAsText(folder.lexically_normal().parent_path());
  packagesByText_.try_emplace(text, package);
  return text;
}

void Packages::noteEnvironment() const {
  if (const auto& tell = source_->options().onDependency) {
    tell({.file = fs::absolute(source_->file()), .missing = true});
  }
}

std::string Packages::whyNotFound(const std::string& package, const std::string& rest) const {
  return fmt::format(
      "{} was not found: its package {} is not in ROS_PACKAGE_PATH, AMENT_PREFIX_PATH or "
      "the folders from '{}' upwards, and no folder was given for it (--package NAME=FOLDER)",
      quote(rest), quote(package), foldersAbove_.empty() ? "." : foldersAbove_.front().string());
}

/// The name may be in the wrong case, or the package's folder may have been renamed or flattened.
FoundFile Packages::guess(const std::string& package, const std::string& rest,
                          std::string_view reference) {
  FileAccess& access = source_->access();
  FoundFile best;
  const auto isFound = [&](FoundFile found) {
    if (found.file) {
      best = {found.file, fmt::format("{} was not found, so '{}' is used instead", quote(reference),
                                      found.file->string())};
    } else if (found.isRefused && !best.isRefused) {
      best = std::move(found);
    }
    return best.file.has_value();
  };
  std::string sought;
  for (const fs::path& folder : foldersOf(package)) {
    if (isFound(FileFinder(folder, access).find(rest))) return best;
    sought += fmt::format("{}'{}'", sought.empty() ? "" : " or ", folder.string());
  }
  if (best.isRefused) return best;
  if (!sought.empty()) {
    return {.message = fmt::format("{} was not found in {}", quote(rest), sought)};
  }
  noteEnvironment();  // It may name the package by the next time.
  for (const fs::path& folder : foldersAbove_) {
    if (isFound(access.probe(folder / pathFromText(rest)))) return best;
  }
  if (isFound(source_->finder().find(rest)) || best.isRefused) return best;
  return {.message = whyNotFound(package, rest)};
}

const std::vector<fs::path>& Packages::foldersOf(const std::string& package) {
  const auto [entry, isNew] = folders_.try_emplace(package);
  std::vector<fs::path>& folders = entry->second;
  const bool isName = !package.empty() && package != "." && package != ".." &&
                      package.find('/') == std::string::npos;
  if (!isNew || !isName) return folders;
  const auto consider = [&](const fs::path& folder) {
    if (hasType(folder, fs::file_type::directory) && std::ranges::count(folders, folder) == 0) {
      folders.push_back(folder);
    }
  };

  const auto& given = source_->options().packages;
  if (const auto folder = given.find(package); folder != given.end()) {
    folders.push_back(folder->second);
    return folders;
  }
  const fs::path name = pathFromText(package);
  for (const fs::path& workspace : foldersInVariable("ROS_PACKAGE_PATH")) {
    consider(workspace.filename() == name ? workspace : workspace / name);
    if (folders.empty()) searchWorkspace(workspace, package, folders);
  }
  for (const char* variable : {"AMENT_PREFIX_PATH", "COLCON_PREFIX_PATH", "CMAKE_PREFIX_PATH"}) {
    for (const fs::path& prefix : foldersInVariable(variable)) {
      consider(prefix / "share" / name);
      consider(prefix / name / "share" / name);
    }
  }
  for (const fs::path& library : gazeboLibraries()) consider(library / name);
  ReadPolicy& policy = *source_->access().policy();
  for (const fs::path& folder : folders) policy.allowFolder(folder);
  for (const fs::path& folder : foldersAbove_) {
    if (packageIn(folder) == package) consider(folder);
    consider(folder / name);
    consider(folder / "models" / name);  // Beside a Gazebo project's `worlds`.
    if (folder.filename() == name) policy.allowHoldingPackage(folder);
  }
  return folders;
}

const std::string& Packages::packageIn(const fs::path& folder) {
  const auto [entry, isNew] = names_.try_emplace(folder);
  const fs::path manifest = folder / "package.xml";
  if (isNew && hasType(manifest, fs::file_type::regular) && !source_->access().refusal(manifest)) {
    source_->beforeOpening(manifest);
    pugi::xml_document document;
    document.load_file(manifest.c_str());
    entry->second = trim(document.child("package").child_value("name"));
  }
  return entry->second;
}

/// As ROS does, it looks no deeper than the first `package.xml`.
void Packages::searchWorkspace(const fs::path& workspace, const std::string& package,
                               std::vector<fs::path>& folders) {
  std::vector<fs::path> open{workspace};
  for (std::size_t next = 0; next < std::min(open.size(), mostWorkspaceFolders); ++next) {
    if (const std::string& name = packageIn(open[next]); !name.empty()) {
      if (name != package) continue;
      folders.push_back(open[next]);
      return;
    }
    const auto first = static_cast<std::ptrdiff_t>(open.size());
    std::error_code error;
    for (fs::directory_iterator entry(open[next], error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
      const bool hidden = entry->path().filename().string().starts_with('.');
      if (!hidden && hasType(entry->path(), fs::file_type::directory))
        open.push_back(entry->path());
    }
    std::sort(open.begin() + first, open.end());
  }
}

}  // namespace coppice::detail
