#pragma once

#include "coppice/geometry/mesh_data.h"

#include "io/mjcf/description.h"

namespace coppice::detail::mjcf {

/// A `<mesh>` with normals, before its `scale`. It is empty, after a warning, if it cannot be had.
MeshData readMesh(const Description& model, const Attributes& given);

/// The same for a `<hfield>`, at its size.
MeshData readHeightField(const Description& model, const Attributes& field);

}  // namespace coppice::detail::mjcf
