#pragma once

#include <cstdint>

#include "coppice/core/box.h"
#include "coppice/scene/path.h"

namespace coppice {

enum class Fit {
  Boxes,     ///< Around each mesh's transformed box: fast, and a little loose under rotation.
  Vertices,  ///< Around each transformed vertex: tight.
};

/// The box around what is shown at and below a node, in its own space (that of its children).
Box localBounds(NodeRef node, Fit fit = Fit::Boxes);

/// The part of `localBounds` that a view frames: without any `Backdrop`, unless that leaves
/// nothing.
Box framedBounds(NodeRef node, Fit fit = Fit::Boxes);

/// `localBounds` in the world. Whether the nodes above it are shown does not matter.
Box worldBounds(const Path& path, Fit fit = Fit::Boxes);

/// What is shown at and below a node, counted once for each placement. Of a `Lod`, the finest
/// level.
struct Contents {
  std::uint64_t shapes = 0;  ///< Drawables, and the items of custom nodes.
  std::uint64_t triangles = 0;
  std::uint64_t lines = 0;  ///< Segments.
  std::uint64_t points = 0;
};

Contents countContents(NodeRef node);

}  // namespace coppice
