#include "io/gltf/write/plain_primitive.h"

#include <algorithm>

#include "coppice/geometry/normals.h"

#include "core/math/finite.h"
#include "geometry/mesh/vertex_groups.h"
#include "io/gltf/schema/point_attributes.h"
#include "io/mesh/attributes.h"
#include "io/mesh/split_vertices.h"
#include "io/saving/flatten.h"

// Valid data pass through unchanged to the bit, so that the extension can share their bytes.
namespace coppice::detail::gltf {
namespace {

template <class Vector>
std::vector<Vector> withFiniteValues(const Array<Vector>& values) {
  std::vector<Vector> repaired(values.begin(), values.end());
  for (Vector& value : repaired) {
    if (!isFinite(value)) value = Vector(0);
  }
  return repaired;
}

std::vector<Rgba> withinUnitRange(const Array<Rgba>& colors) {
  std::vector<Rgba> repaired = withFiniteValues(colors);
  for (Rgba& color : repaired) color = glm::clamp(color, 0.0F, 1.0F);
  return repaired;
}

std::optional<Vec3f> unitDirection(const Vec3& vector) {
  const double length = glm::length(vector);
  if (!std::isfinite(length) || length == 0) return std::nullopt;
  return Vec3f(std::abs(length - 1) < 4e-4 ? vector : vector / length);
}

std::vector<Vec3f> unitNormals(const MeshData& mesh) {
  std::vector<Vec3f> normals(mesh.normals.size());
  std::vector<Vec3> ofFaces;
  for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
    const std::optional<Vec3f> unit = unitDirection(mesh.normals[vertex]);
    if (!unit && ofFaces.empty()) ofFaces = sumsOfFaceNormals(mesh);
    normals[vertex] = unit ? *unit : unitDirection(ofFaces[vertex]).value_or(Vec3f(0, 1, 0));
  }
  return normals;
}

std::vector<Vec4f> unitTangents(const Array<Vec4f>& tangents, std::span<const Vec3f> normals) {
  std::vector<Vec4f> repaired(tangents.size());
  for (std::size_t vertex = 0; vertex < repaired.size(); ++vertex) {
    const std::optional<Vec3f> unit = unitDirection(Vec3(tangents[vertex]));
    const Vec3f direction = unit ? *unit : Vec3f(lookAlong(Vec3(0), normals[vertex])[0]);
    repaired[vertex] = {direction, tangents[vertex].w < 0 ? -1 : 1};
  }
  return repaired;
}

/// Each joint once, no joint without a weight, and a sum of 1.
void normalizeInfluences(std::span<Influence> influences, std::uint32_t spareJoint) {
  double total = 0;
  for (const Influence& influence : influences) total += influence.weight;
  if (total == 0) {
    influences[0] = {spareJoint, 1};
    total = 1;
  }
  if (std::abs(total - 1) < 1e-7) total = 1;
  for (Influence& influence : influences) {
    influence.weight = static_cast<float>(influence.weight / total);
    Influence& first = *std::ranges::find_if(influences, [&](const Influence& other) {
      return &other == &influence || (other.joint == influence.joint && other.weight > 0);
    });
    if (&first != &influence) first.weight += std::exchange(influence.weight, 0.0F);
    if (influence.weight == 0) influence.joint = 0;
  }
}

void addJointsAndWeights(AssetBuilder& asset, const MeshData& mesh, std::uint32_t spareJoint,
                         Value::Map& attributes) {
  const std::size_t each = influencesPerVertex(mesh);
  const std::size_t vertices = mesh.positions.size();
  std::vector<Influence> influences(mesh.influences.begin(), mesh.influences.end());
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    normalizeInfluences(std::span(influences).subspan(vertex * each, each), spareJoint);
  }
  for (std::size_t first = 0; first < each; first += 4) {
    std::vector<std::uint16_t> joints(4 * vertices);
    std::vector<Vec4f> weights(vertices, Vec4f(0));
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
      for (std::size_t slot = 0; slot < std::min<std::size_t>(4, each - first); ++slot) {
        const auto [joint, weight] = influences[vertex * each + first + slot];
        joints[4 * vertex + slot] = static_cast<std::uint16_t>(joint);
        weights[vertex][static_cast<int>(slot)] = weight;
      }
    }
    const std::string set = std::to_string(first / 4);
    attributes["JOINTS_" + set] =
        asset.accessor(rawBytes(joints), ComponentType::Uint16, 4, AccessorUse::Attribute);
    attributes["WEIGHTS_" + set] = asset.floats(weights, AccessorUse::Attribute);
  }
}

Value plainTargets(AssetBuilder& asset, const MeshData& mesh) {
  Value::List targets;
  for (const MorphTarget& target : mesh.targets) {
    const Array<Vec3f> offsets =
        target.positions.empty() ? std::vector(mesh.positions.size(), Vec3f(0)) : target.positions;
    Value::Map json{{"POSITION", asset.floats(offsets, AccessorUse::Positions)}};
    if (!mesh.normals.empty() && !target.normals.empty()) {
      json["NORMAL"] = asset.floats(target.normals, AccessorUse::Attribute);
    }
    if (!mesh.normals.empty() && !mesh.tangents.empty() && !target.tangents.empty()) {
      json["TANGENT"] = asset.floats(target.tangents, AccessorUse::Attribute);
    }
    targets.emplace_back(std::move(json));
  }
  return targets;
}

std::vector<Vec3f> normalizedTriples(std::span<const float> values) {
  std::vector<Vec3f> units;
  for (std::size_t first = 0; first + 2 < values.size(); first += 3) {
    const Vec3 vector(values[first], values[first + 1], values[first + 2]);
    units.push_back(unitDirection(vector).value_or(Vec3f(0, 1, 0)));
  }
  return units;
}

/// The sets of one kind have no gaps, so each extra one takes the next number that is free.
void addExtraAttributes(AssetBuilder& asset, std::span<const ExtraAttribute> kept,
                        std::size_t vertices, Value::Map& attributes) {
  std::vector<ExtraAttribute> sorted(kept.begin(), kept.end());
  std::ranges::sort(sorted, {}, [](const ExtraAttribute& attribute) {
    return std::pair(attribute.name.size(), attribute.name);
  });
  std::map<std::string, std::size_t> nextSets;
  for (auto& [name, components, values] : sorted) {
    if (values.size() != components * vertices) continue;
    if (name.starts_with("TEXCOORD_") || name.starts_with("COLOR_")) {
      const std::string kind = name.substr(0, name.find('_') + 1);
      std::size_t& set = nextSets[kind];
      while (attributes.contains(kind + std::to_string(set))) ++set;
      name = kind + std::to_string(set);
    }
    attributes[name] = name == "NORMAL"
                           ? asset.floats(normalizedTriples(values), AccessorUse::Attribute)
                           : asset.accessor(rawBytes(values), ComponentType::Float, components,
                                            AccessorUse::Attribute);
  }
}

/// Without coordinates, their directions are arbitrary.
MeshData withSomeTangents(MeshData mesh, const TangentMap& map) {
  mesh.positions = withFiniteValues(mesh.positions);
  mesh.normals = unitNormals(mesh);
  const Array<Vec2f>& uvs = map.uvSet == 0 ? mesh.uv0 : mesh.uv1;
  std::vector<Vec2f> turned(mesh.positions.size(), Vec2f(0));
  std::ranges::transform(uvs, turned.begin(), [matrix = map.transform.matrix()](const Vec2f& uv) {
    return Vec2f(matrix * Vec3(uv, 1));
  });
  const MeshData split = withTangents({.positions = mesh.positions,
                                       .triangles = mesh.triangles,
                                       .normals = mesh.normals,
                                       .uv0 = withFiniteValues(Array(std::move(turned)))});
  mesh = withVertices(mesh, originalVertices(mesh, split), {});
  mesh.triangles = split.triangles;
  mesh.normals = split.normals;
  mesh.tangents = split.tangents;
  for (MorphTarget& target : mesh.targets) target.tangents = {};
  return mesh;
}

Value plainTriangles(AssetBuilder& asset, const MeshData& mesh,
                     std::span<const ExtraAttribute> extra,
                     std::optional<std::uint32_t> jointCount) {
  if (mesh.triangles.empty()) return {};
  Value::Map attributes{
      {"POSITION", asset.floats(withFiniteValues(mesh.positions), AccessorUse::Positions)}};
  const auto add = [&](const char* name, const auto& values) {
    if (!values.empty()) attributes[name] = asset.floats(values, AccessorUse::Attribute);
  };
  const std::vector<Vec3f> normals = unitNormals(mesh);
  add("NORMAL", normals);
  if (!normals.empty()) add("TANGENT", unitTangents(mesh.tangents, normals));
  add("COLOR_0", withinUnitRange(mesh.colors));
  add("TEXCOORD_0",
      withFiniteValues(mesh.uv0.empty() ? mesh.uv1 : mesh.uv0));  // Sets have no gaps.
  add("TEXCOORD_1", withFiniteValues(mesh.uv1));
  if (jointCount) addJointsAndWeights(asset, mesh, *jointCount, attributes);
  addExtraAttributes(asset, extra, mesh.positions.size(), attributes);

  Value::Map json{
      {"attributes", std::move(attributes)},
      {"indices", asset.indices({mesh.triangles[0].data(), 3 * mesh.triangles.size()})}};
  if (!mesh.targets.empty()) json["targets"] = plainTargets(asset, mesh);
  return json;
}

Value plainLinesOrPoints(AssetBuilder& asset, const DrawItem& item) {
  const auto [positions, segments, colors] = bakeVertexSet(item, Mat4(1));
  const bool lines = item.kind == Kind::LineSet;
  if (lines ? segments.empty() : positions.empty()) return {};
  Value::Map attributes{{"POSITION", asset.floats(positions, AccessorUse::Positions)}};
  if (!colors.empty()) {
    attributes["COLOR_0"] = asset.floats(withinUnitRange(colors), AccessorUse::Attribute);
  }
  addExtraAttributes(asset, extraAttributesOf(*item.geometry), positions.size(), attributes);
  addExtraAttributes(asset, attributesOfProperties(bakeProperties(item, Mat4(1))), positions.size(),
                     attributes);
  Value::Map json{{"attributes", std::move(attributes)},
                  {"mode", static_cast<int>(lines ? Mode::Lines : Mode::Points)}};
  if (lines) json["indices"] = asset.indices({segments[0].data(), 2 * segments.size()});
  return json;
}

}  // namespace

Value plainPrimitive(AssetBuilder& asset, const DrawItem& item,
                     std::optional<std::uint32_t> jointCount,
                     const std::optional<TangentMap>& tangentMap) {
  if (item.kind != Kind::Shape) return plainLinesOrPoints(asset, item);
  const MeshData& mesh = item.mesh().data();
  if (!tangentMap || (!mesh.tangents.empty() && !mesh.normals.empty())) {
    return plainTriangles(asset, mesh, extraAttributesOf(item.mesh()), jointCount);
  }
  const MeshData split = withSomeTangents(mesh, *tangentMap);
  const auto extra =
      attributesOfVertices(extraAttributesOf(item.mesh()), originalVertices(mesh, split));
  return plainTriangles(asset, split, extra, jointCount);
}

bool hasWeightlessVertex(const MeshData& mesh) {
  const std::size_t each = influencesPerVertex(mesh);
  for (std::size_t first = 0; first < mesh.influences.size(); first += each) {
    const auto own = std::span(mesh.influences).subspan(first, each);
    if (std::ranges::all_of(own, [](const Influence& one) { return one.weight == 0; })) return true;
  }
  return false;
}

}  // namespace coppice::detail::gltf
