#include "io/file_finder.h"

#include <algorithm>
#include <array>
#include <system_error>
#include <vector>

#include <fmt/core.h>

#include "core/text.h"
#include "io/source.h"
#include "io/uri.h"

namespace coppice::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t deepestNearbyPath = 32;

bool isRegularFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

fs::path pathFromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

/// With forward slashes, and without the start of a `file:` URL.
std::string plainPath(std::string path) {
  std::ranges::replace(path, '\\', '/');
  std::ranges::replace(path, '\0', '?');  // The system would end the name there.
  for (const std::string_view scheme : {"file://localhost", "file://", "file:"}) {
    if (toLower(path).starts_with(scheme)) return path.substr(scheme.size());
  }
  return path;
}

bool isRemotePath(std::string_view path) {
  return path.starts_with("//") || path.find("://") != std::string_view::npos;
}

std::vector<std::string_view> splitPath(std::string_view path) {
  std::vector<std::string_view> names;
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find('/'));
    if (!name.empty() && name != ".") names.push_back(name);
    path.remove_prefix(std::min(name.size() + 1, path.size()));
  }
  return names;
}

/// For the letters of Latin-1, Greek and Cyrillic.
unsigned lowerCaseLetter(unsigned code) {
  if (code >= 0x400 && code < 0x410) return code + 0x50;
  const bool isCapital = (code >= 0xC0 && code < 0xDF && code != 0xD7) ||
                         (code >= 0x391 && code < 0x3AA) || (code >= 0x410 && code < 0x430);
  return isCapital ? code + 0x20 : code;
}

/// In lower case, and with Latin-1's accents apart from their letters, as macOS keeps them. Names
/// on disk, like text in files, are not always UTF-8.
std::string foldedName(std::string_view name) {
  // From U+00E0 on: the bare letter, and how far its accent is from U+0300.
  constexpr std::string_view letters = "aaaaaa ceeeeiiii nooooo  uuuuy y";
  constexpr std::string_view accents = "01238: W01280128 301238  01281 8";
  std::string storage;
  const std::string text = toLower(decodeText(asBytes(name), storage));
  std::string folded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if ((text[at] & 0xE0) != 0xC0) {
      folded += text[at];
      continue;
    }
    const unsigned high = text[at] & 0x1FU;
    unsigned code = lowerCaseLetter(high << 6 | (text[++at] & 0x3FU));
    if (code >= 0xE0 && code <= 0xFF && letters[code - 0xE0] != ' ') {
      folded += letters[code - 0xE0];
      code = 0x300 + accents[code - 0xE0] - '0';
    }
    folded += static_cast<char>(0xC0 | code >> 6);
    folded += static_cast<char>(0x80 | (code & 0x3F));
  }
  return folded;
}

}  // namespace

FoundFile FileFinder::find(std::string_view reference) {
  const std::array spellings{plainPath(decodePercents(reference)),
                             plainPath(std::string(reference))};
  for (const std::string& spelling : spellings) {
    const fs::path exact = folder_ / pathFromUtf8(spelling);
    if (!isRemotePath(spelling) && isRegularFile(exact)) return {exact};
  }
  for (const std::string& spelling : spellings) {
    if (const auto file = findNearby(spelling)) {
      return {file, fmt::format("{} was not found, so '{}' is used instead", quote(reference),
                                file->string())};
    }
  }
  const char* why = isRemotePath(spellings[1]) ? "is not fetched from the network, and " : "";
  return {.remark = fmt::format("{} {}was not found in the folder '{}'", quote(reference), why,
                                folder_.empty() ? "." : folder_.string())};
}

/// Tries ever shorter ends of the path below the model's folder, then beside that folder, and last
/// the bare name in the usual folders for textures.
std::optional<fs::path> FileFinder::findNearby(std::string_view path) {
  const std::vector<std::string_view> names = splitPath(path);
  if (names.empty()) return std::nullopt;
  const std::size_t longest = std::min(names.size(), deepestNearbyPath);
  for (std::size_t count = longest; count >= 1; --count) {
    if (auto file = findInAnyCase(folder_, std::span(names).last(count))) return file;
  }
  for (std::size_t count = longest; count >= 2; --count) {
    if (auto file = findInAnyCase(folder_ / "..", std::span(names).last(count))) return file;
  }
  for (const std::string_view usual : {"textures", "texture", "tex", "images", "maps"}) {
    if (auto file = findInAnyCase(folder_, std::array{usual, names.back()})) return file;
  }
  return std::nullopt;
}

std::optional<fs::path> FileFinder::findInAnyCase(fs::path folder,
                                                  std::span<const std::string_view> names) {
  fs::path path = std::move(folder);
  for (const std::string_view name : names) {
    if (name == "..") {
      path /= name;
      continue;
    }
    const Listing& entries = listing(path);
    const auto entry = entries.find(foldedName(name));
    if (entry == entries.end()) return std::nullopt;
    // Of several names that differ only in case, the one that was asked for is the best.
    std::error_code ignored;
    const fs::path asked = pathFromUtf8(name);
    path /= fs::exists(path / asked, ignored) ? asked : entry->second;
  }
  return isRegularFile(path) ? std::optional(path) : std::nullopt;
}

const FileFinder::Listing& FileFinder::listing(const fs::path& folder) {
  const auto [known, isNew] = listings_.try_emplace(folder);
  if (!isNew) return known->second;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const fs::path name = entry->path().filename();
    fs::path& kept = known->second[foldedName(name.string())];
    kept = std::max(kept, name);  // Whatever order the system lists them in.
  }
  return known->second;
}

}  // namespace coppice::detail
