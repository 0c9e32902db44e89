#pragma once

#include "coppice/geometry/mesh_data.h"

#include "io/robot/assembly.h"

namespace coppice::detail::mjcf {

/// A primitive that stands for a mesh. `size` is as a `<geom>` of that type would state it.
struct FittedPrimitive {
  RigidPose pose{};
  Vec3 size{0};
};

/// Along the mesh's axes of inertia: to the box of equal inertia, or else to its bounds.
FittedPrimitive fitPrimitive(std::string_view type, const MeshData& mesh, const Vec3& scale,
                             bool toBounds);

}  // namespace coppice::detail::mjcf
