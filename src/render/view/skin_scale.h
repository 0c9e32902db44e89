#pragma once

#include "geometry/material/mesh_lengths.h"
#include "geometry/mesh/deformer.h"

namespace coppice::detail::render {

/// What a pose does to a volume's thickness: the mean scale of its joints.
inline float skinScaleOf(const Deformation& deformation) {
  if (deformation.joints.empty()) return 1;
  float sum = 0;
  for (const Mat4& joint : deformation.joints) sum += meanScaleOf(Mat3(joint));
  return sum / static_cast<float>(deformation.joints.size());
}

}  // namespace coppice::detail::render
