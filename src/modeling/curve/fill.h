#pragma once

#include "coppice/geometry/geometry.h"

namespace coppice::modeling {

/// Faces inside the curves, all of which are taken to be closed. With `holes`, a curve that lies in
/// another's plane and inside it cuts a hole, and one inside that makes an island. An outline
/// without holes is one polygon, and others are triangles. Faces look upwards, or if they stand
/// upright, to the side from which their outline runs counter-clockwise. `uv` is in metres.
Surface fillCurves(const Curves& curves, bool holes);

}  // namespace coppice::modeling
