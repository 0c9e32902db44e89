#include "io/saving/flat_scene.h"

#include <algorithm>

#include <fmt/core.h>

#include "coppice/geometry/material_properties.h"
#include "coppice/scene/animator.h"

#include "io/common/passthrough.h"
#include "io/saving/appearance.h"
#include "scene/nodes/placements.h"
#include "scene/types/type_table.h"

namespace coppice::detail {
namespace {

/// Whether a float at the item's place is coarser than a thousandth of its size or, as in map
/// coordinates, than both a hundredth of a unit and a millionth of its size.
bool isTooFarForFloats(const PlacedItem& placed) {
  const Box box = placed.item.bounds().transformed(placed.matrix);
  if (box.empty() || box.size() == Vec3(0)) return false;
  const double step = glm::length(Vec3(placed.matrix[3])) * 0x1p-23;
  return step > (step > 0.01 ? 1e-6 : 1e-3) * glm::length(box.size());
}

}  // namespace

FlatScene::FlatScene(Destination& destination) : destination_(destination) {
  for (const Node* node : destination.nodes()) warnOfNode(*node);
  forEachPlacedItem(destination, destination.root(), [&](const PlacedItem& placed) {
    ++itemCount_;
    needsDoubles_ |= isTooFarForFloats(placed);
  });
  for (const Provenance* provenance : provenancesOf(destination.nodes())) {
    drop(!provenance->copyright.empty(), "a copyright notice");
    drop(!provenance->assetExtras.isNull() || !provenance->rootExtras.isNull(), "user data");
  }
}

Vec3 FlatScene::originOf(const PlacedItem& placed) const {
  return needsDoubles_ ? Vec3(placed.matrix[3]) : Vec3(0);
}

Mat4 FlatScene::matrixOf(const PlacedItem& placed) const {
  Mat4 matrix = placed.matrix;
  matrix[3] -= Vec4(originOf(placed), 0);
  return matrix;
}

void FlatScene::warnOfNode(const Node& node) {
  const auto animator = node.behaviour<Animator>();
  drop(animator && !animator->clips().empty(), "clips");
  drop(!isShown(node), "hidden nodes");
  drop(!node.userData().isNull(), "user data");
  drop(destination_.customData(node) != nullptr, "the data of custom nodes");
  const std::string_view feature = builtInTypeOf(node).feature;
  drop(!feature.empty(), feature);
  drop(!passthroughOf(node).scenes.empty(), "several scenes");
  drop(variantTableOf(node) != nullptr, "material variants");
  const Object* owner = vertexOwnerOf(node);
  drop(owner != nullptr && !passthroughOf(*owner).attributes.empty(), "further vertex attributes");
  if (kindOf(node) != Kind::Shape) return;
  const auto& shape = static_cast<const Shape&>(node);
  drop(shape.skin() || !shape.morphWeights().empty(), "skins and morph targets");
}

void FlatScene::forEachItem(const std::function<void(const PlacedItem&)>& visit) {
  double done = 0;
  forEachPlacedItem(destination_, destination_.root(), [&](const PlacedItem& placed) {
    if (!isLabel(*placed.leaf) && !placed.item.bounds().empty()) visit(placed);
    destination_.reportProgress(0.05 + 0.8 * ++done / static_cast<double>(itemCount_));
  });
}

void FlatScene::drop(bool present, std::string_view things) {
  if (!present || !dropped_.insert(things).second) return;
  destination_.warn(fmt::format("{} cannot hold {}: save a .glb to lose nothing",
                                destination_.formatName(), things));
}

const Value& keptViewpointOf(const Node& leaf) { return passthroughOf(leaf).members["viewpoint"]; }

bool isTextured(const DrawItem& item) {
  const std::size_t slots = item.material != nullptr ? item.material->slotsInUse() : 0;
  return std::ranges::any_of(std::span(textureProperties).first(slots),
                             [&](const TextureProperty& property) {
                               return visibleTexture(item, property.slot) != nullptr;
                             });
}

}  // namespace coppice::detail
