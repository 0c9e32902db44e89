#pragma once

#include "coppice/scene/bounds.h"

namespace coppice {
class Lod;
}

namespace coppice::detail {

/// The box around what is shown at and below a node, in any space that is affine to its own.
/// `drawnOnly` leaves out what is scaled to nothing.
Box boundsIn(const Mat4& spaceFromLocal, const Node& node, Fit fit, bool drawnOnly = false);

/// The box around all of a `Lod`'s levels. One below it counts by the box that it was measured at.
Box boxOfLevels(const Lod& lod);

}  // namespace coppice::detail
