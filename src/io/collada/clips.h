#pragma once

#include <vector>

#include "coppice/scene/clip.h"

#include "io/collada/channels.h"
#include "io/collada/nodes.h"

namespace coppice::detail::collada {

/// One for each `<animation_clip>`, or else one that plays every channel.
std::vector<Clip> readClips(const Library& library, const std::vector<Channel>& channels,
                            const NodesByElement& nodes, const MorphedShapes& morphed);

}  // namespace coppice::detail::collada
