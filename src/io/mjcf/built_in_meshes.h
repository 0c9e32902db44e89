#pragma once

#include "coppice/geometry/mesh_data.h"

#include "io/mjcf/attributes.h"

namespace coppice::detail::mjcf {

/// What a `<mesh>` makes from its `builtin` and `params`. A convex one has only its positions.
MeshData builtInMesh(const Attributes& mesh);

}  // namespace coppice::detail::mjcf
