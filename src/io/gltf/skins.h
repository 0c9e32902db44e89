#pragma once

#include "io/gltf/accessors.h"
#include "io/gltf/nodes.h"

namespace coppice::detail::gltf {

/// Gives each node's shapes the skin that it names. Nodes that name one skin share it.
void applySkins(const Document& document, Accessors& accessors, const Hierarchy& hierarchy);

}  // namespace coppice::detail::gltf
