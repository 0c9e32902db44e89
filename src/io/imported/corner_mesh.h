#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coppice/geometry/line_data.h"
#include "coppice/scene/mesh.h"
#include "coppice/scene/shape.h"

namespace coppice::detail::imported {

struct Bone {
  std::size_t number = 0;
  Mat4 inverseBind{1};
};

/// The part of a geometry that has one material, as assimp gives it: no face shares a vertex.
struct CornerMesh {
  MeshData corners{};  ///< Without triangles. Its influences refer to `bones`.
  std::vector<std::uint32_t> faceSizes{};
  std::vector<std::uint32_t> faceCorners{};
  std::vector<Bone> bones{};
  std::optional<std::size_t> material{};
};

/// The same, ready to be drawn.
struct MeshPart {
  std::shared_ptr<Mesh> mesh{};  ///< Null if it has no polygons.
  LineData lines{};
  std::vector<Bone> bones{};
  std::optional<std::size_t> material{};
};

/// Cuts the polygons into triangles, and joins the corners that are alike in every way. Throws if
/// a position is not finite.
MeshPart weld(CornerMesh mesh, const std::string& name);

/// A shape, a set of lines, or both.
std::vector<std::shared_ptr<Drawable>> drawablesOf(const MeshPart& part,
                                                   const std::shared_ptr<Material>& material);

}  // namespace coppice::detail::imported
