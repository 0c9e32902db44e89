#pragma once

#include <span>

#include "coppice/core/box.h"
#include "coppice/scene/group.h"

/// A survey in map coordinates lies millions of metres out, where floats are half a metre apart.
/// Its reader takes it a second time, relative to its middle, and a transform puts it back.
namespace coppice::detail {

Box finiteBounds(std::span<const Vec3f> positions);

/// Zero, unless the box is far away compared with its size.
Vec3 originFor(const Box& bounds);

/// The node that takes what was read relative to `origin`: `root`, or a new transform below it.
Group& groupAt(const Vec3& origin, Group& root);

}  // namespace coppice::detail
