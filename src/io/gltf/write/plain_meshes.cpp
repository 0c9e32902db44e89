#include "io/gltf/write/plain_meshes.h"

#include "io/gltf/write/label_shape.h"
#include "io/gltf/write/plain_materials.h"
#include "io/gltf/write/plain_primitive.h"
#include "io/gltf/write/plain_variants.h"
#include "io/json/write_json.h"

namespace coppice::detail::gltf {
namespace {

const MeshData* meshDataOfShape(const Node& leaf) {
  if (kindOf(leaf) != Kind::Shape) return nullptr;
  const Mesh* mesh = meshOf(static_cast<const Shape&>(leaf));
  return mesh != nullptr ? &mesh->data() : nullptr;
}

void addTargetNames(const std::vector<MorphTarget>& targets, Value::Map& mesh) {
  Value::List names;
  for (const MorphTarget& target : targets) names.emplace_back(target.name);
  if (std::ranges::count(names, Value("")) == std::ssize(names)) return;
  Value& extras = mesh["extras"];
  if (extras.isNull() || extras.is<Value::Map>()) extras.set("targetNames", std::move(names));
}

/// The extras of the leaf's `mesh` or `primitive`. Its user data is the mesh's, unless it is still
/// what the reader merged from the two.
const Value& extrasOfLeaf(const Node& leaf, std::string_view owner) {
  static const Value nothing;
  const Value& loaded = passthroughOf(leaf).members["extras"];
  if (!loaded.isNull() && loaded["merged"] == leaf.userData()) return loaded[owner];
  return owner == "mesh" ? leaf.userData() : nothing;
}

}  // namespace

const Skin* activeSkinOf(const Node& leaf) {
  const MeshData* mesh = meshDataOfShape(leaf);
  if (mesh == nullptr || mesh->influences.empty()) return nullptr;
  return static_cast<const Shape&>(leaf).skin().get();
}

bool isPosable(const Node& leaf) {
  const MeshData* mesh = meshDataOfShape(leaf);
  return mesh != nullptr && (!mesh->targets.empty() || activeSkinOf(leaf) != nullptr);
}

bool canShareMesh(const Node& first, const Node& second) {
  return !isPosable(first) && !isPosable(second) && first.name() == second.name() &&
         extrasOfLeaf(first, "mesh") == extrasOfLeaf(second, "mesh");
}

std::optional<std::size_t> PlainMeshes::add(std::span<const PlacedItem> items) {
  std::vector<ItemKey> key;
  for (const PlacedItem& placed : items) {
    key.emplace_back(placed.leaf, placed.item.geometry, placed.item.material, placed.transparency);
  }
  const auto [known, isNew] = meshes_.try_emplace(std::move(key));
  if (!isNew) return known->second;

  Value::List primitives;
  for (const PlacedItem& placed : items) {
    if (Value primitive = primitiveOf(placed); !primitive.isNull()) {
      primitives.push_back(std::move(primitive));
    }
  }
  if (primitives.empty()) return std::nullopt;
  const PlacedItem& first = items.front();
  Value::Map json;
  if (!first.leaf->name().empty()) json["name"] = first.leaf->name();
  if (const Value& extras = extrasOfLeaf(*first.leaf, "mesh"); !extras.isNull()) {
    json["extras"] = extras;
  }
  if (first.item.kind == Kind::Shape && first.item.geometry != nullptr) {
    const Mesh& mesh = first.item.mesh();
    if (!mesh.name().empty()) json.emplace("name", mesh.name());
    if (isPosable(*first.leaf)) addTargetNames(mesh.data().targets, json);
  }
  json["primitives"] = std::move(primitives);
  return known->second = addNamed(std::move(json), first);
}

std::size_t PlainMeshes::addNamed(Value::Map json, const PlacedItem& first) {
  std::string text;
  appendJson(text, json);
  const auto [entry, isNew] = indexOfText_.try_emplace(std::move(text));
  if (!isNew) return entry->second;
  if (!json.contains("name")) {
    const Object* namer = first.named;
    if (namer == nullptr) namer = first.item.material;
    json["name"] = names_.next(namer != nullptr && !namer->name().empty() ? namer->name() : "mesh");
  }
  return entry->second = asset_.add("meshes", std::move(json));
}

std::optional<std::size_t> PlainMeshes::addBaked(std::span<const PlacedItem> items) {
  std::vector<PlacedItem> copies;
  for (PlacedItem placed : items) {
    const DrawItem item = withoutLabel(placed.item);
    if (item.geometry == nullptr) continue;
    if (item.kind == Kind::Shape) {
      baked_.push_back(make<Shape>(bakeMesh(item, placed.matrix)));
    } else if (LineData data = bakeVertexSet(item, placed.matrix); item.kind == Kind::LineSet) {
      baked_.push_back(make<LineSet>(std::move(data)));
    } else {
      const auto points = make<PointSet>(data.positions, data.colors);
      points->setProperties(bakeProperties(item, placed.matrix));
      baked_.push_back(points);
    }
    placed.item = {item.kind, DrawItem::of(*baked_.back()).geometry, item.material};
    copies.push_back(placed);
  }
  return add(copies);
}

DrawItem PlainMeshes::withoutLabel(const DrawItem& item) {
  if (item.kind != Kind::Text && item.kind != Kind::Sprite) return item;
  const auto [entry, isNew] = labelShapes_.try_emplace(item.geometry);
  if (isNew) entry->second = shapeOfLabel(item.label());
  return entry->second ? DrawItem::of(*entry->second) : DrawItem();
}

Value PlainMeshes::primitiveOf(const PlacedItem& placed) {
  const DrawItem item = withoutLabel(placed.item);
  if (item.geometry == nullptr) return {};
  std::optional<std::uint32_t> jointCount;
  if (const Skin* skin = activeSkinOf(*placed.leaf)) {
    jointCount = static_cast<std::uint32_t>(skin->jointCount());
  }
  const std::vector<VariantItem> variants = variantItemsOf(asset_, *placed.leaf, item);
  std::optional<TangentMap> tangentMap = requiredTangents(item);
  for (const VariantItem& variant : variants) {
    if (!tangentMap) tangentMap = requiredTangents(variant.item);
  }
  const auto [known, isNew] = primitives_.try_emplace({item.geometry, jointCount, tangentMap});
  if (isNew) known->second = plainPrimitive(asset_, item, jointCount, tangentMap);
  if (known->second.isNull()) return {};

  Value::Map json = known->second.as<Value::Map>();
  if (!isPosable(*placed.leaf)) json.erase("targets");  // A custom node's item is never morphed.
  json["material"] = addPlainMaterial(asset_, item, placed.transparency);
  if (!variants.empty()) json["extensions"] = plainMappings(asset_, variants, placed.transparency);
  if (const Value& extras = extrasOfLeaf(*placed.leaf, "primitive"); !extras.isNull()) {
    json["extras"] = extras;
  }
  return json;
}

}  // namespace coppice::detail::gltf
