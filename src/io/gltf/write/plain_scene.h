#pragma once

#include "io/gltf/write/motion.h"
#include "io/gltf/write/plain_meshes.h"
#include "io/gltf/write/plain_motion.h"

namespace coppice::detail::gltf {

/// Adds a scene of what is shown, as other programs are to see it. `turned` turns Z-up to Y-up.
void addPlainScene(const Destination& destination, Draft& draft, PlainMeshes& meshes,
                   PlainAnimations& animations, const Motion& motion, bool turned);

}  // namespace coppice::detail::gltf
