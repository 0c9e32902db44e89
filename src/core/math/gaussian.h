#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "core/math/portable_math.h"

namespace coppice::detail {

/// The quantile of the standard normal distribution, for a probability up to 0.5, within 0.00045:
/// Abramowitz and Stegun, "Handbook of Mathematical Functions", 26.2.23.
inline double lowerQuantile(double probability) {
  const double t = std::sqrt(-2 * portable::log(probability));
  return (2.515517 + t * (0.802853 + t * 0.010328)) /
             (1 + t * (1.432788 + t * (0.189269 + t * 0.001308))) -
         t;
}

/// A number from the standard normal distribution, the same on every processor. All but the tails
/// come from a table, which is many times as fast as a logarithm.
inline double gaussianOf(std::uint32_t bits) {
  constexpr int steps = 1024;
  static const auto table = [] {
    std::array<float, steps + 1> quantiles{};
    for (int step = 1; step < steps; ++step) {
      quantiles[step] = static_cast<float>(lowerQuantile(0.5 * step / steps));
    }
    return quantiles;
  }();
  const double place = ((bits >> 1) + 0.5) * (steps / 0x1p31);
  const int step = static_cast<int>(place);
  const double low = step < 8 ? lowerQuantile(0.5 * place / steps)
                              : table[step] + (table[step + 1] - table[step]) * (place - step);
  return (bits & 1) != 0 ? -low : low;
}

}  // namespace coppice::detail
