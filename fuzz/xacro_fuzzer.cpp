#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include <unistd.h>

#include "coppice/core/limits.h"
#include "coppice/io/load.h"

namespace {

/// Holds the files that the input may read.
struct FuzzFolder {
  std::filesystem::path path = std::filesystem::canonical(std::filesystem::temp_directory_path()) /
                               ("coppice-xacro-" + std::to_string(getpid()));

  FuzzFolder() { std::filesystem::create_directory(path); }
  ~FuzzFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
};

}  // namespace

// Form feeds part the input into the robot, `part.xacro` and `values.yaml`.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const FuzzFolder folder;
  coppice::setLimits({.placements = 100'000, .fileBytes = 2 << 20});
  std::string_view rest(reinterpret_cast<const char*>(data), size);
  const auto take = [&] {
    const std::string_view part = rest.substr(0, rest.find('\f'));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return part;
  };
  const std::size_t robotSize = take().size();
  for (const char* name : {"part.xacro", "values.yaml"}) {
    std::filesystem::remove(folder.path / name);
    if (!rest.empty()) std::ofstream(folder.path / name) << take();
  }
  const auto isOwn = [](const std::filesystem::path& file, bool /*byDefault*/) {
    return file.parent_path() == folder.path;
  };
  try {
    coppice::loadFromMemory(
        {data, robotSize}, folder.path / "input.xacro",
        {.packages = {{"own", folder.path}}, .mayRead = isOwn, .arguments = {{"given", "1.5"}}});
  } catch (const coppice::Error&) {  // NOLINT(bugprone-empty-catch): an error is a right answer.
  }
  return 0;
}
