#pragma once

#include <vector>

#include "coppice/scene/clip.h"

#include "io/fbx/animation/rig.h"
#include "io/fbx/animation/visibility.h"

namespace coppice::detail::fbx {

/// One for each stack that moves or hides a model, or morphs a shape.
std::vector<Clip> readClips(const Document& document, std::vector<Stack> stacks, const Rig& rig,
                            const Visibility& visibility,
                            const std::vector<MorphedShapes>& morphed);

}  // namespace coppice::detail::fbx
