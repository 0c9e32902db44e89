#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "geometry/material/tangent_map.h"
#include "io/gltf/write/asset_builder.h"
#include "io/saving/flatten.h"

namespace coppice::detail::gltf {

/// The skin of a leaf, if it has one that moves its mesh.
const Skin* activeSkinOf(const Node& leaf);
/// Whether the leaf has such a skin, or morph targets. It then needs a glTF node to itself.
bool isPosable(const Node& leaf);
/// Whether two leaves can be primitives of one glTF mesh, which has one name.
bool canShareMesh(const Node& first, const Node& second);

/// Makes the meshes that other programs see. It must outlive the asset, which uses its images.
class PlainMeshes {
 public:
  explicit PlainMeshes(AssetBuilder& asset) : asset_(asset) {}

  /// A mesh with a primitive for each item, or nothing if none draws anything. Their matrices are
  /// left to the caller.
  std::optional<std::size_t> add(std::span<const PlacedItem> items);
  /// The same, with each item's matrix applied to its vertices.
  std::optional<std::size_t> addBaked(std::span<const PlacedItem> items);

 private:
  using ItemKey = std::tuple<const Node*, const Object*, const Material*, float>;
  /// The arguments of `plainPrimitive`.
  using PrimitiveKey =
      std::tuple<const Object*, std::optional<std::uint32_t>, std::optional<TangentMap>>;

  /// A label becomes a shape, or an item without geometry.
  DrawItem withoutLabel(const DrawItem& item);
  /// Equal meshes are one, under the name that the first gets.
  std::size_t addNamed(Value::Map json, const PlacedItem& first);
  Value primitiveOf(const PlacedItem& placed);

  AssetBuilder& asset_;
  std::map<std::vector<ItemKey>, std::optional<std::size_t>> meshes_;
  std::map<PrimitiveKey, Value> primitives_;
  std::map<const Object*, std::shared_ptr<Shape>> labelShapes_;
  std::vector<std::shared_ptr<Drawable>> baked_;
  std::unordered_map<std::string, std::size_t> indexOfText_;
  UniqueNames names_;
};

}  // namespace coppice::detail::gltf
