#pragma once

#include "coppice/render/picture.h"

namespace coppice {

/// The point in the world that each pixel shows, through any lens, in rows from the top. It is NaN
/// where the depth is 0. Throws if the picture has no depth.
Array<Vec3> worldPoints(const Picture& picture);

}  // namespace coppice
