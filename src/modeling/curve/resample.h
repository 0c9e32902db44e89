#pragma once

#include "coppice/geometry/geometry.h"

namespace coppice::modeling {

/// Each curve with `count` points, evenly spaced along it.
Curves resampleByCount(const Curves& curves, int count);

/// Each curve in the number of equal pieces whose length comes nearest to `spacing`.
Curves resampleBySpacing(const Curves& curves, double spacing);

/// Smooth curves through the points, with `segments` for each old side.
Curves splineThrough(const Curves& curves, int segments);

}  // namespace coppice::modeling
