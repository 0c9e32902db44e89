#pragma once

#include <memory>
#include <vector>

#include "coppice/scene/group.h"

#include "io/fbx/objects/document.h"

namespace coppice::detail::fbx {

/// Adds the children of a model that is an LOD group to `group`, as the levels of an `Lod`.
/// `magnification` is the scale from the model's space to the file's.
void addLodLevels(const Document& document, const Element& model,
                  const std::vector<std::shared_ptr<Node>>& levels, double magnification,
                  Group& group);

}  // namespace coppice::detail::fbx
