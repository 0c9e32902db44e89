#pragma once

#include "coppice/geometry/geometry.h"
#include "coppice/proc/module.h"

namespace coppice::proc {

/// Registers `Geometry`, `MaterialData` as `Material`, and `ImageData` as `Image`. The Geometry
/// module calls it, so any other module says `module.uses("Geometry")`.
///
/// A for-each node walks over a geometry's instances or, if it has none, over its curves, or else
/// its faces, or else its points.
void registerGeometryTypes(Module& module);

}  // namespace coppice::proc
