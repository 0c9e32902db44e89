#pragma once

#include "coppice/geometry/geometry.h"
#include "coppice/proc/context.h"

namespace coppice::detail {

/// For a node that does not look inside instances. It says nothing if there are none.
inline void warnOfSkippedInstances(const proc::Context& context, const Geometry& geometry) {
  if (geometry.instances.transforms.empty()) return;
  context.warn("the geometry's instances were passed over: put Points::Realize before this node");
}

}  // namespace coppice::detail
