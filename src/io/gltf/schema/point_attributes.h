#pragma once

#include <span>
#include <vector>

#include "coppice/scene/vertex_sets.h"

#include "io/common/passthrough.h"

/// In standard glTF, the property `intensity` is the attribute `_INTENSITY`, and `normal` is
/// `NORMAL`. An attribute whose name would not come back that way keeps it as a property.
namespace coppice::detail::gltf {

/// As finite floats, of those that glTF has a shape for.
std::vector<ExtraAttribute> attributesOfProperties(std::span<const PointProperty> properties);

/// Leaves the attributes that are neither normals nor an application's own.
void moveToProperties(std::vector<ExtraAttribute>& attributes, PointSet& points);

}  // namespace coppice::detail::gltf
