#pragma once

#include "coppice/scene/bounds.h"

namespace coppice {
class Lod;
}

namespace coppice::detail {

/// `framedBounds` in any space that is affine to the node's own. It leaves out what is scaled to
/// nothing.
Box framedBoundsIn(const Mat4& spaceFromLocal, const Node& node, Fit fit);

/// The box around all of a `Lod`'s levels. One below it counts by the box that it was measured at.
Box boxOfLevels(const Lod& lod);

}  // namespace coppice::detail
