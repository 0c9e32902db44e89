#include <algorithm>
#include <optional>

#include "coppice/geometry/geometry.h"
#include "coppice/geometry/normals.h"
#include "coppice/geometry/surface_attributes.h"
#include "coppice/geometry/topology.h"

#include "core/math/vectors.h"
#include "geometry/material/tangent_map.h"
#include "geometry/mesh/vertex_groups.h"
#include "geometry/surface/attribute_types.h"
#include "geometry/surface/index_lists.h"
#include "geometry/surface/surface_triangles.h"
#include "geometry/tabulate.h"

namespace coppice {
namespace {

/// An attribute that is drawn. At most one of its arrays is filled.
template <class T>
struct DrawnAttribute {
  Array<T> ofPoints{};
  Array<T> ofCorners{};

  static DrawnAttribute of(const Surface& surface, std::string_view name) {
    const AttributeArray* points = surface.pointAttributes.find(name);
    if (points && !surface.cornerAttributes.find(name)) {
      return {.ofPoints = detail::attributeAs<T>(*points)};
    }
    const auto corners = findAttribute(surface, name, Domain::Corner);
    return {.ofCorners = corners ? detail::attributeAs<T>(*corners) : Array<T>()};
  }

  bool agrees(std::uint32_t first, std::uint32_t second) const {
    return ofCorners.empty() || ofCorners[first] == ofCorners[second];
  }
};

/// The vertices of a surface: its points, and then copies for the corners that differ.
class DrawnVertices {
 public:
  explicit DrawnVertices(const Surface& surface)
      : surface_(surface),
        normals_(DrawnAttribute<Vec3f>::of(surface, "normal")),
        uvs_(DrawnAttribute<Vec3f>::of(surface, "uv")),
        secondUvs_(DrawnAttribute<Vec3f>::of(surface, "uv1")),
        colors_(DrawnAttribute<Rgba>::of(surface, "color")),
        vertexOfCorner_(surface.corners) {
    if (normals_.ofPoints.empty() || !std::ranges::all_of(normals_.ofPoints, detail::isUnit)) {
      normals_ = {.ofCorners = detail::shadingNormals(surface, Domain::Corner)};
    }
    if (!normals_.ofCorners.empty() || !uvs_.ofCorners.empty() || !secondUvs_.ofCorners.empty() ||
        !colors_.ofCorners.empty()) {
      split();
    }
  }

  MeshData mesh() const {
    return {
        .positions = values<Vec3f>({.ofPoints = surface_.positions}),
        .triangles = detail::vertexTriangles(detail::cornerTriangles(surface_), vertexOfCorner_),
        .normals = values(normals_),
        .colors = values(colors_),
        .uv0 = flatValues(uvs_),
        .uv1 = flatValues(secondUvs_)};
  }

 private:
  Array<Vec2f> flatValues(const DrawnAttribute<Vec3f>& attribute) const {
    const Array<Vec3f> uvs = values(attribute);
    return detail::tabulate(uvs.size(), [&](std::size_t at) { return Vec2f(uvs[at]); });
  }

  /// For each corner, an early one at its point that looks the same, which may be itself.
  std::vector<std::uint32_t> findLeaders(const IndexLists& corners) const {
    auto leaders = detail::filledVector<std::uint32_t>(surface_.corners.size());
    parallelFor(corners.size(), 4096, [&](std::size_t begin, std::size_t end) {
      for (std::size_t point = begin; point < end; ++point) {
        const auto all = corners[point];
        for (std::size_t at = 0; at < all.size(); ++at) {
          // Only the first few are tried, or the tip of a cone would take quadratic time.
          const auto earlier = all.first(std::min<std::size_t>(at, 16));
          const auto same = std::ranges::find_if(
              earlier, [&](std::uint32_t other) { return haveEqualAttributes(all[at], other); });
          leaders[all[at]] = same == earlier.end() ? all[at] : *same;
        }
      }
    });
    return leaders;
  }

  bool haveEqualAttributes(std::uint32_t first, std::uint32_t second) const {
    return normals_.agrees(first, second) && uvs_.agrees(first, second) &&
           secondUvs_.agrees(first, second) && colors_.agrees(first, second);
  }

  void split() {
    std::vector<std::uint32_t> vertices = findLeaders(cornersOfPoints(surface_));
    cornerOfVertex_ = detail::filledVector(surface_.positions.size(), noIndex);
    for (std::uint32_t corner = 0; corner < vertices.size(); ++corner) {
      const std::uint32_t point = surface_.corners[corner];
      if (vertices[corner] != corner) {
        vertices[corner] = vertices[vertices[corner]];
      } else if (cornerOfVertex_[point] == noIndex) {
        vertices[corner] = point;
        cornerOfVertex_[point] = corner;
      } else {
        vertices[corner] = static_cast<std::uint32_t>(cornerOfVertex_.size());
        cornerOfVertex_.push_back(corner);
      }
    }
    vertexOfCorner_ = std::move(vertices);
  }

  template <class T>
  Array<T> values(const DrawnAttribute<T>& attribute) const {
    const std::size_t points = surface_.positions.size();
    const bool onPoints = attribute.ofCorners.empty();
    if (onPoints && (attribute.ofPoints.empty() || cornerOfVertex_.size() <= points)) {
      return attribute.ofPoints;
    }
    return detail::tabulate(cornerOfVertex_.size(), [&](std::size_t vertex) {
      const std::uint32_t corner = cornerOfVertex_[vertex];
      if (!onPoints) return attribute.ofCorners[corner == noIndex ? 0 : corner];
      return attribute.ofPoints[vertex < points ? vertex : surface_.corners[corner]];
    });
  }

  const Surface& surface_;
  DrawnAttribute<Vec3f> normals_;
  DrawnAttribute<Vec3f> uvs_;
  DrawnAttribute<Vec3f> secondUvs_;
  DrawnAttribute<Rgba> colors_;
  Array<std::uint32_t> vertexOfCorner_;
  std::vector<std::uint32_t> cornerOfVertex_;  // Empty if no attribute lies on corners.
};

std::vector<Triangle> trianglesOfFaces(const MeshData& whole, const Surface& surface,
                                       std::span<const std::uint32_t> faces) {
  std::vector<Triangle> triangles;
  for (const std::uint32_t face : faces) {
    const Triangle* first = whole.triangles.data() + detail::firstTriangle(surface, face);
    triangles.insert(triangles.end(), first, first + surface.face(face).size() - 2);
  }
  return triangles;
}

/// The last list is of the faces that have the default material.
IndexLists facesOfMaterials(const Surface& surface) {
  const auto materials = static_cast<std::uint32_t>(surface.materials.size());
  const Array<int> stored =
      detail::attributeOrDefault<int>(surface.faceAttributes, "material", surface.faceCount());
  const auto keys = detail::tabulate(stored.size(), [&](std::size_t face) {
    return std::min(static_cast<std::uint32_t>(stored[face]), materials);
  });
  return detail::placesOfKeys(keys, materials + 1);
}

std::optional<detail::TangentMap> tangentMapOf(const MaterialData& material) {
  return detail::tangentMapOf(material.factors.anisotropy, [&](TextureSlot slot) {
    const TextureData& map = material.textures.at(static_cast<std::size_t>(slot));
    return map.image.empty() ? std::nullopt
                             : std::optional(detail::TangentMap{map.uvSet, map.transform});
  });
}

}  // namespace

std::vector<MeshPart> meshParts(const Surface& surface) {
  validate(Geometry{.surface = surface});
  if (surface.faceCount() == 0) return {};
  const MeshData whole = DrawnVertices(surface).mesh();
  const IndexLists faces = facesOfMaterials(surface);
  std::vector<std::uint32_t> newIndex;
  std::vector<MeshPart> submeshes;
  for (std::size_t material = 0; material < faces.size(); ++material) {
    if (faces[material].empty()) continue;
    MeshPart& submesh = submeshes.emplace_back(MeshPart{.mesh = whole});
    if (material < surface.materials.size()) submesh.material = surface.materials[material];
    if (faces[material].size() < surface.faceCount()) {
      submesh.mesh =
          detail::withTriangles(whole, trianglesOfFaces(whole, surface, faces[material]), newIndex);
    }
    const auto map = tangentMapOf(submesh.material);
    if (map && !map->isTurned() &&
        !(map->uvSet == 0 ? submesh.mesh.uv0 : submesh.mesh.uv1).empty()) {
      submesh.mesh = withTangents(std::move(submesh.mesh), map->uvSet);
    }
  }
  return submeshes;
}

}  // namespace coppice
