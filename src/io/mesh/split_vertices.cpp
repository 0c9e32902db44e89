#include "io/mesh/split_vertices.h"

#include <numeric>

#include "geometry/mesh/triangle_math.h"
#include "geometry/tabulate.h"

namespace coppice::detail {

std::vector<std::uint32_t> originalVertices(const MeshData& whole, const MeshData& split) {
  std::vector<std::uint32_t> originals(split.positions.size());
  std::iota(originals.begin(), originals.end(), 0);
  for (std::size_t corner = 0; corner < 3 * whole.triangles.size(); ++corner) {
    originals[vertexAt(split, corner)] = vertexAt(whole, corner);
  }
  return originals;
}

std::vector<ExtraAttribute> attributesOfVertices(std::span<const ExtraAttribute> attributes,
                                                 std::span<const std::uint32_t> vertices) {
  std::vector<ExtraAttribute> gathered(attributes.begin(), attributes.end());
  for (ExtraAttribute& attribute : gathered) {
    const std::size_t each = attribute.components;
    attribute.values = tabulate(each * vertices.size(), [&](std::size_t at) {
      return attribute.values[vertices[at / each] * each + at % each];
    });
  }
  return gathered;
}

}  // namespace coppice::detail
