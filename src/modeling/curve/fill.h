#pragma once

#include "coppice/geometry/geometry.h"

namespace coppice::modeling {

/// Faces inside the curves, all of which are taken to be closed, by the even-odd rule. With `holes`
/// that rule spans all the curves in one plane, and otherwise each is on its own. An area without
/// holes is one polygon, and others are triangles. Faces look upwards, or if they stand upright, to
/// the side from which their outline runs counter-clockwise. `uv` is in metres.
Surface fillCurves(const Curves& curves, bool holes);

}  // namespace coppice::modeling
