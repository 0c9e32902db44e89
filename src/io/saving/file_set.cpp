#include "io/saving/file_set.h"

#include <algorithm>

#include "coppice/core/file.h"

namespace coppice::detail {
namespace {

namespace fs = std::filesystem;

/// Without spaces, which a material library cannot quote.
std::string sideFileStem(const fs::path& mainFile) {
  std::string stem = mainFile.stem().string();
  std::ranges::replace_if(stem, [](unsigned char c) { return c <= ' ' || c == '#'; }, '_');
  return stem;
}

bool holdsBytes(const fs::path& file, const ByteBuffer& bytes) {
  std::error_code error;
  return fs::file_size(file, error) == bytes.size() && !error && readFile(file) == bytes;
}

/// Removes the files that it added, unless they are kept.
class AddedFiles {
 public:
  AddedFiles() = default;
  AddedFiles(const AddedFiles&) = delete;
  AddedFiles& operator=(const AddedFiles&) = delete;
  ~AddedFiles() {
    std::error_code ignored;
    for (const fs::path& file : files_) fs::remove(file, ignored);
  }

  void add(const fs::path& file, const ByteBuffer& bytes) {
    if (holdsBytes(file, bytes)) return;
    std::error_code ignored;
    const bool isNew = !fs::exists(file, ignored);
    writeFile(file, bytes);
    if (isNew) files_.push_back(file);
  }
  void keep() { files_.clear(); }

 private:
  std::vector<fs::path> files_;
};

}  // namespace

std::string sideFileName(const fs::path& mainFile, std::span<const std::uint8_t> bytes,
                         std::string_view extension) {
  StableHash hash;
  hash.add(bytes);
  return sideFileStem(mainFile) + "-" + hash.text().substr(0, 12) + std::string(extension);
}

// The old main file needs the old companion until the moment that it is replaced. So the new one
// first refers to a companion under a passing name, and is then written again with the proper one.
void writeFileSet(const FileSet& files, Destination& destination) {
  const fs::path& file = destination.file();
  const fs::path folder = file.parent_path();
  const std::string proper = sideFileStem(file) + files.companionExtension;
  std::error_code ignored;
  const bool replacesCompanion = !files.companion.empty() && fs::exists(folder / proper, ignored) &&
                                 !holdsBytes(folder / proper, files.companion);
  const std::string first =
      replacesCompanion ? sideFileName(file, files.companion, files.companionExtension) : proper;

  AddedFiles added;
  for (const auto& [name, bytes] : files.images) added.add(folder / name, bytes);
  if (!files.companion.empty()) added.add(folder / first, files.companion);
  const ByteBuffer main = files.main(first);
  checkCancelled();
  writeFile(file, main);
  added.keep();
  if (!replacesCompanion) return;

  try {
    writeFile(folder / proper, files.companion);
    writeFile(file, files.main(proper));
    fs::remove(folder / first, ignored);
  } catch (const Error& error) {
    destination.warn("is saved, but refers to " + first + ", because " + error.what());
  }
}

}  // namespace coppice::detail
