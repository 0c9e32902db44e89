#pragma once

#include <vector>

#include "coppice/scene/clip.h"

#include "io/fbx/meshes.h"

namespace coppice::detail::fbx {

/// One for each `AnimationStack` that moves a model or morphs a shape.
std::vector<Clip> readClips(const Document& document, const NodesByModel& nodes,
                            const std::vector<MorphedShapes>& morphed);

}  // namespace coppice::detail::fbx
