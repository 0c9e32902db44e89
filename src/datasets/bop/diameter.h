#pragma once

#include <span>

#include "coppice/core/math.h"

namespace coppice::detail::datasets {

/// The greatest distance between two of the points, within a millionth.
double diameterOf(std::span<const Vec3f> points);

}  // namespace coppice::detail::datasets
