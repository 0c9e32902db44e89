#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coppice/geometry/geometry.h"

namespace coppice::modeling {

/// One flag for each element, which is not 0 where an operator should act.
using ElementFlags = std::span<const std::uint8_t>;

/// What an operator made a face as. A face that it left alone has -1 throughout.
struct FaceLabel {
  int part = -1;
  int repeat = -1;   ///< Which turn of a repeating pattern.
  int repeats = -1;  ///< Out of how many.
};

template <class Part>
constexpr FaceLabel labelOf(Part part) {
  return {.part = static_cast<int>(part)};
}

/// An operator's result.
struct Remade {
  Surface surface{};
  std::vector<FaceLabel> labels{};  ///< One for each face.
  std::size_t failures = 0;         ///< Faces that it could not handle, and left alone.
};

}  // namespace coppice::modeling
