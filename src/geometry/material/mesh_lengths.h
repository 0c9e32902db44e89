#pragma once

#include "coppice/core/array.h"
#include "coppice/geometry/material_data.h"

/// A volume's thickness and the sizes of detail layers are in the mesh's units. So they must grow
/// with a scale that is baked into the vertices.
namespace coppice::detail {

bool hasMeshLengths(const MaterialData& material);

/// As renderers take it: the mean of the three scales.
float meanScaleOf(const Mat3& linear);

/// To two digits, so that many placements share a few materials.
float roundedScale(float scale);

void scaleMeshLengths(Array<MaterialData>& materials, float scale);

}  // namespace coppice::detail
