#include "geometry/material/mesh_lengths.h"

#include <algorithm>
#include <cmath>

#include "coppice/geometry/detail_layers.h"

namespace coppice::detail {

bool hasMeshLengths(const MaterialData& material) {
  return material.factors.thickness > 0 || hasDetail(material);
}

float meanScaleOf(const Mat3& linear) {
  const double sum = glm::length(linear[0]) + glm::length(linear[1]) + glm::length(linear[2]);
  return static_cast<float>(std::clamp(sum / 3, 1e-12, 1e12));
}

float roundedScale(float scale) {
  double step = 1;
  while (scale >= 100 * step) step *= 10;
  while (scale < 10 * step) step /= 10;
  return static_cast<float>(std::round(scale / step) * step);
}

void scaleMeshLengths(Array<MaterialData>& materials, float scale) {
  if (std::abs(scale - 1) < 1e-6F || std::ranges::none_of(materials, hasMeshLengths)) return;
  const auto grow = [scale](float& length) {
    if (length > 0) length = std::clamp(length * scale, 1e-30F, 1e30F);
  };
  for (MaterialData& material : materials.edit()) {
    PbrFactors& factors = material.factors;
    grow(factors.thickness);
    if (!hasDetail(material)) continue;
    for (float* size :
         {&factors.detail1Size, &factors.detail2Size, &factors.detail3Size, &factors.detail4Size}) {
      grow(*size);
    }
  }
}

}  // namespace coppice::detail
