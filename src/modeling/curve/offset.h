#pragma once

#include <span>

#include "coppice/geometry/geometry.h"

namespace coppice::modeling {

enum class OffsetCorner { Sharp, Round, Bevel };

/// Moves each curve by its distance, across `normal`: a closed one outwards, and an open one to its
/// right. A closed one may split or vanish. New points take their height along `normal`, and their
/// attributes, from the nearest place on the old curve. Throws if `normal` is zero.
Curves offsetCurves(const Curves& curves, std::span<const float> distances, const Vec3& normal,
                    OffsetCorner corner);

}  // namespace coppice::modeling
