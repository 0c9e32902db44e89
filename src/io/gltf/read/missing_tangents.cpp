#include "io/gltf/read/missing_tangents.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "coppice/geometry/normals.h"

#include "geometry/material/tangent_map.h"
#include "geometry/mesh/vertex_groups.h"
#include "io/common/passthrough.h"
#include "io/mesh/split_vertices.h"

namespace coppice::detail::gltf {
namespace {

std::optional<TangentMap> tangentMapOf(const Material& material) {
  const auto* pbr = dynamic_cast<const PbrMaterial*>(&material);
  return detail::tangentMapOf(
      pbr != nullptr ? pbr->factors().anisotropy : 0, [&](TextureSlot slot) {
        const Texture* map = material.texture(slot).get();
        return map != nullptr ? std::optional(TangentMap{map->uvSet(), map->transform()})
                              : std::nullopt;
      });
}

/// The one UV set whose tangents suit every material that needs any.
std::optional<int> sharedUvSet(const Material& material,
                               std::span<const MaterialVariant> variants) {
  std::optional<int> shared;
  for (std::size_t index = 0; index <= variants.size(); ++index) {
    const auto map = tangentMapOf(index == 0 ? material : *variants[index - 1].material);
    if (!map) continue;
    if (map->isTurned() || map->uvSet != shared.value_or(map->uvSet)) return std::nullopt;
    shared = map->uvSet;
  }
  return shared;
}

std::size_t bytesPerVertex(MeshData mesh, std::span<const ExtraAttribute> extra) {
  std::size_t bytes = 0;
  forEachVertexArray(mesh, [&](const auto& values) { bytes += values.size() * sizeof values[0]; });
  for (const ExtraAttribute& attribute : extra) bytes += attribute.values.size() * sizeof(float);
  return bytes / mesh.positions.size();
}

}  // namespace

std::shared_ptr<Mesh> MissingTangents::complete(const std::shared_ptr<Mesh>& mesh,
                                                const Material& material,
                                                std::span<const MaterialVariant> variants,
                                                const Json& primitive) {
  const MeshData& data = mesh->data();
  // Without normals each face is flat, and has the tangent that renderers derive for it.
  if (!data.tangents.empty() || data.normals.empty()) return mesh;
  // Those also follow a morph, where made ones would need a copy for each target.
  if (!data.targets.empty()) return mesh;
  const std::optional<int> uvSet = sharedUvSet(material, variants);
  if (!uvSet || (*uvSet == 0 ? data.uv0 : data.uv1).empty()) return mesh;
  std::shared_ptr<Mesh>& known = completed_[{mesh, *uvSet}];
  if (!known) known = copyWithTangents(*mesh, *uvSet, primitive);
  return known;
}

std::shared_ptr<Mesh> MissingTangents::copyWithTangents(const Mesh& mesh, int uvSet,
                                                        const Json& primitive) const {
  MeshData data = mesh.data();
  const std::span<const ExtraAttribute> kept = extraAttributesOf(mesh);
  std::vector<ExtraAttribute> extra(kept.begin(), kept.end());
  // The other arrays are split afterwards, once the memory that they need is known to be allowed.
  const MeshData split = withTangents({.positions = data.positions,
                                       .triangles = data.triangles,
                                       .normals = data.normals,
                                       .uv0 = uvSet == 0 ? data.uv0 : data.uv1});
  document_.reserve(primitive, split.tangents.size(), sizeof(Vec4f));
  if (split.positions.size() > data.positions.size()) {
    document_.reserve(primitive, split.positions.size(), bytesPerVertex(data, extra));
    const std::vector<std::uint32_t> originals = originalVertices(data, split);
    data = withVertices(std::move(data), originals, {});
    data.triangles = split.triangles;
    extra = attributesOfVertices(kept, originals);
  }
  data.tangents = split.tangents;

  auto copy = make<Mesh>(std::move(data));
  copy->setName(mesh.name());
  keepExtraAttributes(*copy, std::move(extra));
  return copy;
}

}  // namespace coppice::detail::gltf
