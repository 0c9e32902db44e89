#pragma once

#include <cstdint>

namespace coppice {

/// What keeps a small, hostile or mistaken input from taking all memory. Passing one throws.
struct Limits {
  /// The paths from one root to the nodes below it. At most 2³⁰.
  std::uint64_t placements = 50'000'000;
  /// The pixels of one image or picture.
  std::uint64_t imagePixels = std::uint64_t{1} << 28;
  /// The bytes that one file may hold or unpack to.
  std::uint64_t fileBytes = std::uint64_t{8} << 30;
  /// The bytes that one node of a procedure may ask for at once.
  std::uint64_t requestBytes = std::uint64_t{4} << 30;
};

/// The limits of the whole process.
Limits limits();
void setLimits(const Limits& limits);

}  // namespace coppice
