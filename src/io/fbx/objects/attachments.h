#pragma once

#include <memory>
#include <vector>

#include "coppice/scene/node.h"

#include "io/fbx/objects/document.h"

namespace coppice::detail::fbx {

/// The cameras and lights of a model.
std::vector<std::shared_ptr<Node>> readAttachments(const Document& document, const Element& model,
                                                   double metersPerUnit);

}  // namespace coppice::detail::fbx
