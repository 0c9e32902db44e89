#include "load_bytes.h"

#include <filesystem>

#include "coppice/core/limits.h"
#include "coppice/io/load.h"

namespace coppice::fuzz {

void setSmallLimits() {
  setLimits({.placements = 100'000, .imagePixels = 1 << 20, .fileBytes = 64 << 20});
}

void loadBytes(std::span<const std::uint8_t> bytes, const char* name) {
  setSmallLimits();
  const auto refuse = [](const std::filesystem::path&) { throw Error("no file may be read"); };
  try {
    loadFromMemory(bytes, std::filesystem::path("no such folder") / name,
                   {.beforeReading = refuse});
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): an error is a right answer.
  }
}

}  // namespace coppice::fuzz
