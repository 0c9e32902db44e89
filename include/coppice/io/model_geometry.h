#pragma once

#include "coppice/geometry/geometry.h"
#include "coppice/scene/node_ref.h"

namespace coppice {

/// What is shown at and below a node, as it is posed, for a procedure to work on. The meshes become
/// one surface, in which each one's triangles are welded where their corners meet. Lines become
/// curves, and points stay points. Lights, cameras and labels are left out.
Geometry geometryFromNodes(NodeRef root);

}  // namespace coppice
