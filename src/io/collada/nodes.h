#pragma once

#include <map>
#include <memory>
#include <set>

#include "coppice/scene/group.h"

#include "io/collada/library.h"
#include "io/collada/meshes.h"

namespace coppice::detail::collada {

/// What each `<node>` of a scene, and the `<visual_scene>` itself, became.
using NodesByElement = std::map<pugi::xml_node, std::shared_ptr<Group>>;

/// A node that is instanced several times is shared. Those in `animated` become a `Transform`, at
/// the cost of any shear.
NodesByElement readNodes(const Library& library, pugi::xml_node scene, Meshes& meshes,
                         const std::set<pugi::xml_node>& animated, double metersPerUnit);

void attachSkins(const Library& library, const NodesByElement& nodes,
                 const std::vector<SkinnedShape>& shapes);

}  // namespace coppice::detail::collada
