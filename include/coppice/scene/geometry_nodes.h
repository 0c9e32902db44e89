#pragma once

#include <memory>

#include "coppice/geometry/geometry.h"
#include "coppice/scene/group.h"

namespace coppice {

/// Nodes that show `geometry`, and share its arrays where they can. Instances stay instances, an
/// item of a kit becomes one subtree however often it is used, and levels of detail become a `Lod`.
/// Where instances have colours, there is a subtree for each colour, with tinted materials on the
/// same meshes.
/// Throws if the geometry is not valid. It may be called on any thread.
std::shared_ptr<Group> nodesFromGeometry(const Geometry& geometry);

}  // namespace coppice
