#pragma once

#include <span>

#include "coppice/scene/clip.h"

#include "io/gltf/write/plain_tree.h"

namespace coppice::detail::gltf {

struct SkinnedNode {
  PlainTree::Index node;
  const Shape* shape;
};

/// Gives each node a skin of the placements of its joints that are nearest to it in the tree.
void addPlainSkins(Draft& draft, PlainTree& tree, std::span<const SkinnedNode> skinned);

/// An animation with a channel for each placement of each track's target, if there are any.
void addPlainAnimation(Draft& draft, const PlainTree& tree, const Clip& clip);

}  // namespace coppice::detail::gltf
