#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coppice/geometry/mesh_data.h"

#include "io/common/passthrough.h"

namespace coppice::detail {

/// For each vertex of `split`, the one of `whole` that it is, or is a copy of. `split` has the same
/// triangles, and its copies come last.
std::vector<std::uint32_t> originalVertices(const MeshData& whole, const MeshData& split);

std::vector<ExtraAttribute> attributesOfVertices(std::span<const ExtraAttribute> attributes,
                                                 std::span<const std::uint32_t> vertices);

}  // namespace coppice::detail
