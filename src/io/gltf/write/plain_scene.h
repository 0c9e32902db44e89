#pragma once

#include <span>
#include <vector>

#include "coppice/scene/clip.h"

#include "io/gltf/write/plain_meshes.h"

namespace coppice::detail::gltf {

/// The clips of one `Animator`, with only the tracks that can be saved.
struct SavedAnimator {
  const Node* node = nullptr;
  std::vector<Clip> clips{};
};

/// Adds what is shown, as other programs are to see it. `turned` turns Z-up to Y-up.
void addPlainScene(const Destination& destination, Draft& draft, PlainMeshes& meshes,
                   std::span<const SavedAnimator> animators, bool turned);

}  // namespace coppice::detail::gltf
