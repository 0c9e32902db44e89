#pragma once

#include <memory>

#include "coppice/scene/node.h"

#include "io/collada/library.h"

namespace coppice::detail::collada {

/// Null if it is of no use.
std::shared_ptr<Node> readCamera(const Library& library, pugi::xml_node camera,
                                 double metersPerUnit);

std::shared_ptr<Node> readLight(const Library& library, pugi::xml_node light, double metersPerUnit);

}  // namespace coppice::detail::collada
