#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coppice/core/math.h"

namespace coppice::modeling {

struct Crowd {
  std::span<const Vec3f> positions{};
  std::span<const float> radii{};
  std::span<const float> priorities{};  ///< Or empty, if all are equal.
  std::span<const int> ids{};           ///< With the seed, they settle ties.
};

/// The indices, in ascending order, of balls that do not overlap. Every other ball overlaps one of
/// them that comes before it by priority. This is dart throwing with the darts given: Cook,
/// "Stochastic sampling in computer graphics", 1986.
std::vector<std::uint32_t> prune(const Crowd& crowd, std::uint32_t seed);

}  // namespace coppice::modeling
