#pragma once

#include "coppice/geometry/geometry.h"

namespace coppice::modeling {

/// The geometry with real copies in place of its instances, at any depth. An instance's attributes
/// go to the points of its copy, but for those that the item has itself and the names that
/// `Attributes` gives a meaning.
Geometry realize(const Geometry& geometry);

}  // namespace coppice::modeling
