#include "io/gltf/read/missing_tangents.h"

#include <numeric>
#include <optional>
#include <vector>

#include "coppice/geometry/normals.h"

#include "geometry/mesh/triangle_math.h"
#include "geometry/mesh/vertex_groups.h"
#include "geometry/tabulate.h"
#include "io/common/passthrough.h"

namespace coppice::detail::gltf {
namespace {

/// The UV set that the material's tangents must follow, if it needs any.
std::optional<int> tangentUvSet(const Material& material) {
  const auto* pbr = dynamic_cast<const PbrMaterial*>(&material);
  const bool isAnisotropic = pbr != nullptr && pbr->factors().anisotropy != 0;
  std::shared_ptr<Texture> map = material.texture(TextureSlot::Normal);
  if (!map) map = material.texture(TextureSlot::ClearcoatNormal);
  if (!map && isAnisotropic) map = material.texture(TextureSlot::Anisotropy);
  if (!map) return isAnisotropic ? std::optional(0) : std::nullopt;
  // The mesh's tangents would not turn with such a map, while those that renderers derive do.
  const UvTransform& transform = map->transform();
  if (transform.rotation != 0 || transform.scale.x < 0 || transform.scale.y < 0)
    return std::nullopt;
  return map->uvSet();
}

/// For each vertex of `split`, the one of `whole` that it is, or is a copy of.
std::vector<std::uint32_t> originalVertices(const MeshData& whole, const MeshData& split) {
  std::vector<std::uint32_t> originals(split.positions.size());
  std::iota(originals.begin(), originals.end(), 0);
  for (std::size_t corner = 0; corner < 3 * whole.triangles.size(); ++corner) {
    originals[vertexAt(split, corner)] = vertexAt(whole, corner);
  }
  return originals;
}

std::size_t bytesPerVertex(MeshData mesh, std::span<const ExtraAttribute> extra) {
  std::size_t bytes = 0;
  forEachVertexArray(mesh, [&](const auto& values) { bytes += values.size() * sizeof values[0]; });
  for (const ExtraAttribute& attribute : extra) bytes += attribute.values.size() * sizeof(float);
  return bytes / mesh.positions.size();
}

void gatherVertices(ExtraAttribute& attribute, std::span<const std::uint32_t> vertices) {
  const std::size_t each = attribute.components;
  attribute.values = tabulate(each * vertices.size(), [&](std::size_t at) {
    return attribute.values[vertices[at / each] * each + at % each];
  });
}

}  // namespace

std::shared_ptr<Mesh> MissingTangents::complete(const std::shared_ptr<Mesh>& mesh,
                                                const Material& material, const Json& primitive) {
  const MeshData& data = mesh->data();
  // Without normals each face is flat, and has the tangent that renderers derive for it.
  if (!data.tangents.empty() || data.normals.empty()) return mesh;
  const std::optional<int> uvSet = tangentUvSet(material);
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
  // glTF says to ignore the offsets of tangents that are not given.
  for (MorphTarget& target : data.targets) target.tangents = {};
  if (split.positions.size() > data.positions.size()) {
    document_.reserve(primitive, split.positions.size(), bytesPerVertex(data, extra));
    const std::vector<std::uint32_t> originals = originalVertices(data, split);
    data = withVertices(std::move(data), originals, {});
    data.triangles = split.triangles;
    for (ExtraAttribute& attribute : extra) gatherVertices(attribute, originals);
  }
  data.tangents = split.tangents;

  auto copy = make<Mesh>(std::move(data));
  copy->setName(mesh.name());
  keepExtraAttributes(*copy, std::move(extra));
  return copy;
}

}  // namespace coppice::detail::gltf
