#include "io/xacro/files.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fnmatch.h>

namespace coppice::detail::xacro {
namespace {

namespace fs = std::filesystem;

// In bytes of the budget. The policy follows every link of a path, and a package is sought widely.
constexpr std::uint64_t costOfProbe = 32 << 10;
constexpr std::uint64_t costOfPackage = 256 << 10;
constexpr std::uint64_t costOfFolderEntry = 1 << 10;
constexpr std::uint64_t costOfXmlByte = 16;
constexpr std::size_t longestFileName = 4096;

void checkFileName(std::string_view name) {
  if (name.size() > longestFileName || name.find('\0') != std::string_view::npos) {
    refuse("{} is not the name of a file", quote(name));
  }
}

}  // namespace

FoundFile Files::find(std::string_view name, const fs::path& folder) {
  checkFileName(name);
  heap_->spend(costOfProbe + name.size() * 128);
  return packages_->findExactly(name, folder);
}

void Files::spendOnFile(const fs::path& file, std::uint64_t costOfByte) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (!error) heap_->spend(size, costOfByte);
}

const Files::Included& Files::parsed(const fs::path& file) {
  if (const auto known = parsed_.find(file); known != parsed_.end()) return known->second;
  spendOnFile(file, costOfXmlByte);
  return parsed_.emplace(file, Included{file.parent_path(), xml_->include(file)}).first->second;
}

const std::vector<const Files::Included*>& Files::include(std::string_view name,
                                                          const fs::path& folder, bool isOptional) {
  std::string key = fmt::format("{}\n{}\n{}", isOptional, folder.string(), name);
  heap_->spend(key.size() + Heap::step, 4);
  if (const auto known = includes_.find(key); known != includes_.end()) return known->second;

  std::vector<const Included*> files;
  // A folder may have brackets in its name, so the name is first taken as it is.
  const FoundFile found = find(name, folder);
  const bool isPattern = hasWildcards(name) && !name.starts_with("$(find ");
  if (found.file) {
    files.push_back(&parsed(*found.file));
  } else if (found.isRefused || (!isOptional && !isPattern)) {
    throw Error(found.message);
  } else if (isPattern) {
    for (const fs::path& match : glob(name, folder)) {
      heap_->spend(costOfProbe);
      const FoundFile file = xml_->source().access().probe(match);
      if (file.isRefused) throw Error(file.message);
      if (file.file) files.push_back(&parsed(*file.file));
    }
  }
  return includes_[std::move(key)] = std::move(files);
}

std::vector<fs::path> Files::glob(std::string_view pattern, fs::path folder) {
  packages_->noteEnvironment();  // Any file that is added may match.
  std::vector<fs::path> paths{std::move(folder)};
  for (const fs::path& part : pathFromText(pattern)) {
    std::vector<fs::path> deeper;
    for (const fs::path& path : paths) {
      heap_->spend(costOfFolderEntry + path.native().size(), 8);
      if (hasWildcards(part.string())) {
        addMatches(path, part, deeper);
      } else {
        deeper.push_back(path / part);
      }
    }
    paths = std::move(deeper);
  }
  std::ranges::sort(paths, {}, [](const fs::path& path) -> auto& { return path.native(); });
  return paths;
}

void Files::addMatches(const fs::path& folder, const fs::path& pattern,
                       std::vector<fs::path>& matches) {
  heap_->spend(costOfProbe);
  // The names in a folder are as private as its files.
  if (const auto why = xml_->source().access().refusal(folder / pattern)) throw Error(*why);
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    heap_->spend(costOfFolderEntry + 16 * pattern.native().size());
    const fs::path name = entry->path().filename();
    if (fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD) == 0) matches.push_back(folder / name);
  }
}

std::pair<fs::path, std::string> Files::read(std::string_view name, const fs::path& folder,
                                             std::uint64_t costOfByte) {
  const FoundFile found = find(name, folder);
  if (!found.file) throw Error(found.message);
  spendOnFile(*found.file, costOfByte);
  const std::vector<std::uint8_t> bytes = xml_->source().readFile(*found.file);
  std::string storage;
  return {*found.file, std::string(decodeText(bytes, storage))};
}

std::string_view Files::packageFolder(std::string_view package) {
  if (const auto known = packageFolders_.find(package); known != packageFolders_.end()) {
    return known->second;
  }
  checkFileName(package);
  heap_->spend(costOfPackage);
  const std::string_view folder = heap_->keep(packages_->folderText(std::string(package)));
  return packageFolders_[heap_->keep(package)] = folder;
}

std::optional<std::string_view> Files::variable(std::string_view name) {
  if (!std::exchange(hasReadEnvironment_, true)) packages_->noteEnvironment();
  heap_->spend(8, Heap::step);
  const char* value = std::getenv(std::string(name).c_str());
  return value ? std::optional(heap_->keep(toUtf8(value))) : std::nullopt;
}

}  // namespace coppice::detail::xacro
