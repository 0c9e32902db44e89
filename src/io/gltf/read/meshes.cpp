#include "io/gltf/read/meshes.h"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "coppice/geometry/material_properties.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/variants.h"
#include "coppice/scene/vertex_sets.h"

#include "io/gltf/schema/point_attributes.h"
#include "io/mesh/attributes.h"

namespace coppice::detail::gltf {
namespace {

/// Equal for primitives whose triangles and vertices are the same.
std::string geometryKey(const Json& primitive, const UvSources& uvSources) {
  constexpr std::uint64_t absent = ~std::uint64_t{0};
  const Json draco = dracoOf(primitive);
  std::string key = fmt::format("{} {} {} {} {}", static_cast<int>(readMode(primitive)),
                                primitive["indices"].count(absent) + 1,
                                draco["bufferView"].count(absent) + 1, uvSources[0], uvSources[1]);
  for (const Json& attributes : {primitive["attributes"], draco["attributes"]}) {
    for (const Json attribute : attributes.members()) {
      key += fmt::format(" {}={}", attribute.key(), attribute.count());
    }
  }
  for (const Json target : primitive["targets"].elements()) {
    key += " target";
    for (const Json attribute : target.members()) {
      key += fmt::format(" {}={}", attribute.key(), attribute.count());
    }
  }
  return key;
}

/// `extra` is put in the order of the points.
std::shared_ptr<VertexSet> readIndexedPoints(const Document& document, const Json& json,
                                             const Primitive& primitive,
                                             std::vector<ExtraAttribute>& extra) {
  const std::vector<std::uint32_t> indices = primitive.indices();
  for (auto& [name, components, values] : extra) {
    document.reserve(json, indices.size(), components * sizeof(float));
    std::vector<float> ordered;
    for (const std::size_t index : indices) {
      const auto own = std::span(values).subspan(index * components, components);
      ordered.insert(ordered.end(), own.begin(), own.end());
    }
    values = std::move(ordered);
  }
  return make<PointSet>(gathered(primitive.positions(), indices),
                        gathered(primitive.colors(), indices));
}

std::shared_ptr<VertexSet> readVertexSet(const Document& document, const Json& json,
                                         const Primitive& primitive) {
  auto extra = primitive.extraAttributes([](std::string_view) { return false; });
  std::shared_ptr<VertexSet> set;
  if (readMode(json) != Mode::Points) {
    set = make<LineSet>(LineData{primitive.positions(), primitive.segments(), primitive.colors()});
  } else if (json["indices"]) {
    set = readIndexedPoints(document, json, primitive, extra);
  } else {
    set = make<PointSet>(primitive.positions(), primitive.colors());
  }
  if (auto* points = dynamic_cast<PointSet*>(set.get())) moveToProperties(extra, *points);
  keepExtraAttributes(*set, std::move(extra));
  return set;
}

bool hasAnyTexture(const Material& material) {
  const auto slots = std::span(textureProperties).first(material.slotsInUse());
  return std::ranges::any_of(slots, [&](const TextureProperty& property) {
    return material.texture(property.slot) != nullptr;
  });
}

bool isReadIntoMesh(std::string_view name, const MeshData& mesh, const UvSources& uvSources) {
  if (name == "TANGENT") return !mesh.tangents.empty();
  return name == "NORMAL" || name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_") ||
         name == fmt::format("TEXCOORD_{}", uvSources[0]) ||
         name == fmt::format("TEXCOORD_{}", uvSources[1]);
}

/// glTF has no place for the names, and writers agree on this one.
void nameTargets(const Json& mesh, std::vector<MorphTarget>& targets) {
  const Json extras = mesh["extras"];
  if (!extras.is(JsonType::Object) || !extras["targetNames"].is(JsonType::Array)) return;
  auto target = targets.begin();
  for (const Json name : extras["targetNames"].elements()) {
    if (target == targets.end()) return;
    if (name.is(JsonType::String)) target->name = name.string();
    ++target;
  }
}

/// A drawable stands for both the mesh and the primitive, whose own extras win.
void addPrimitiveExtras(const Json& extras, Drawable& drawable) {
  if (!extras) return;
  Value merged = drawable.userData();
  if (merged.is<Value::Map>() && extras.is(JsonType::Object)) {
    for (const Json member : extras.members())
      merged.set(std::string(member.key()), member.toValue());
  } else {
    merged = extras.toValue();
  }
  keepMember(
      drawable, "extras",
      Value::Map{
          {"mesh", drawable.userData()}, {"primitive", extras.toValue()}, {"merged", merged}});
  drawable.setUserData(std::move(merged));
}

/// The reference to a material, by the index of each variant that gives the primitive one.
std::map<std::size_t, Json> readMappings(const Document& document, const Json& primitive) {
  std::map<std::size_t, Json> materials;
  for (const Json mapping : primitive["extensions"][variantsExtension]["mappings"].elements()) {
    if (!mapping["material"]) mapping["material"].failAsNot("the index of a material");
    if (mapping["extras"]) document.source.noteUnread("the extras of material variants");
    for (const Json variant : mapping["variants"].elements()) {
      if (materials.emplace(document.variants.indexAt(variant), mapping["material"]).second)
        continue;
      variant.warn("is mapped twice in this primitive, and its first material is used");
    }
  }
  return materials;
}

}  // namespace

Meshes::Meshes(const Document& document, Accessors& accessors, Materials& materials,
               std::span<const std::string> variantNames)
    : document_(document),
      accessors_(accessors),
      materials_(materials),
      variantNames_(variantNames),
      missingTangents_(document),
      drawables_(document.meshes.size()) {}

const Meshes::Drawables& Meshes::at(const Json& reference) {
  const std::size_t index = document_.meshes.indexAt(reference);
  std::optional<Drawables>& known = drawables_[index];
  if (known) return *known;

  Drawables& drawables = known.emplace();
  const Json mesh = document_.meshes[index];
  if (!mesh["primitives"]) mesh["primitives"].failAsNot("an array");
  for (const Json primitive : mesh["primitives"].elements()) {
    if (!primitive["attributes"]) primitive["attributes"].failAsNot("an object");
    if (!primitive["attributes"]["POSITION"]) {
      primitive.warn("has no POSITION, and is left out");
      continue;
    }
    drawables.push_back(primitive.blame([&] { return readDrawable(mesh, primitive); }));
    copyNameAndExtras(mesh, *drawables.back());
    addPrimitiveExtras(primitive["extras"], *drawables.back());
  }
  return drawables;
}

std::shared_ptr<Drawable> Meshes::readDrawable(const Json& mesh, const Json& primitive) {
  const std::map<std::size_t, Json> mappings = readMappings(document_, primitive);
  std::vector<Json> references{primitive["material"]};
  for (const auto& [variant, reference] : mappings) references.push_back(reference);
  const UvSources uvSources = materials_.uvSourcesFor(references);
  const std::shared_ptr<Material> material = materials_.at(references.front(), uvSources);

  std::vector<MaterialVariant> variants;
  for (const auto& [variant, reference] : mappings) {
    document_.reserve(reference, 1, sizeof(MaterialVariant) + variantNames_[variant].size());
    variants.push_back({variantNames_[variant], materials_.at(reference, uvSources)});
  }
  std::shared_ptr<Drawable> drawable = readGeometry(mesh, primitive, uvSources, material, variants);
  if (!variants.empty()) setVariants(*drawable, variants);
  return drawable;
}

std::shared_ptr<Drawable> Meshes::readGeometry(const Json& mesh, const Json& primitive,
                                               const UvSources& uvSources,
                                               const std::shared_ptr<Material>& material,
                                               std::span<const MaterialVariant> variants) {
  if (readMode(primitive) >= Mode::Triangles) {
    const std::shared_ptr<Mesh> triangles = readMesh(mesh, primitive, uvSources);
    return make<Shape>(missingTangents_.complete(triangles, *material, variants, primitive),
                       material);
  }
  if (primitive["targets"].elementCount() > 0) {
    primitive["targets"].warn("lines and points are not morphed");
  }
  if (hasAnyTexture(*material)) {
    document_.source.noteUnread("the use of textures on lines and points");
  }
  auto set = readVertexSet(document_, primitive, Primitive(document_, accessors_, primitive));
  set->setMaterial(material);
  return set;
}

std::shared_ptr<Mesh> Meshes::readMesh(const Json& mesh, const Json& primitive,
                                       const UvSources& uvSources) {
  std::shared_ptr<Mesh>& known = meshes_[geometryKey(primitive, uvSources)];
  if (known) return known;

  const Primitive source(document_, accessors_, primitive);
  const auto coordinates = [&](std::uint64_t set) {
    return source.vectors<Vec2f>(fmt::format("TEXCOORD_{}", set));
  };
  MeshData data{.positions = source.positions(),
                .triangles = readTriangles(primitive, source),
                .normals = source.vectors<Vec3f>("NORMAL"),
                .colors = source.colors(),
                .uv0 = coordinates(uvSources[0]),
                .uv1 = coordinates(uvSources[1]),
                .influences = source.influences(),
                .targets = source.targets()};
  nameTargets(mesh, data.targets);
  // glTF says to ignore tangents that come without normals.
  if (!data.normals.empty()) data.tangents = source.vectors<Vec4f>("TANGENT");
  known = make<Mesh>(std::move(data));
  keepExtraAttributes(*known, source.extraAttributes([&](std::string_view name) {
    return isReadIntoMesh(name, known->data(), uvSources);
  }));
  if (const Json name = mesh["name"]) known->setName(std::string(name.string()));
  return known;
}

Array<Triangle> Meshes::readTriangles(const Json& primitive, const Primitive& source) {
  if (!primitive["indices"] || dracoOf(primitive)) return source.triangles();
  Array<Triangle>& known =
      triangles_[{primitive["indices"].count(), readMode(primitive), source.positions().size()}];
  if (known.empty()) known = source.triangles();
  return known;
}

}  // namespace coppice::detail::gltf
