#include "inputs.h"

#include <mutex>
#include <set>

#include "coppice/core/error.h"

namespace coppice::cli {
namespace {

std::mutex inputsMutex;
std::set<std::filesystem::path> inputFiles;

}  // namespace

void noteInput(const std::filesystem::path& file) {
  const std::scoped_lock lock(inputsMutex);
  inputFiles.insert(file);
}

void noteInputs(std::span<const Dependency> dependencies) {
  for (const Dependency& dependency : dependencies) {
    if (!dependency.missing) noteInput(dependency.file);
  }
}

void checkIsNoInput(const std::filesystem::path& output) {
  const std::scoped_lock lock(inputsMutex);
  std::error_code ignored;
  for (const std::filesystem::path& input : inputFiles) {
    if (std::filesystem::equivalent(input, output, ignored)) {
      throw Error({output.string()},
                  "is one of the inputs, and writing over it would lose data: choose another name");
    }
  }
}

}  // namespace coppice::cli
