#pragma once

#include <vector>

#include "io/fbx/objects/document.h"

namespace coppice::detail::fbx {

/// Names what the file has and the scene graph will lack. `models` are those in the scene.
void warnOfWhatIsLeftOut(const Document& document, const std::vector<const Element*>& models);

}  // namespace coppice::detail::fbx
