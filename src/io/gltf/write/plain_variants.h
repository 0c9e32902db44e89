#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/gltf/write/asset_builder.h"
#include "scene/nodes/draw_item.h"

/// Writes `KHR_materials_variants`.
namespace coppice::detail::gltf {

/// Adds the variants that these nodes list, with those of groups first. It must come before any
/// primitive is written.
void addPlainVariants(AssetBuilder& asset, std::span<const Node* const> nodes);

/// The index of a variant in the asset.
std::size_t addPlainVariant(AssetBuilder& asset, const std::string& name);

/// What a leaf draws in one variant.
struct VariantItem {
  std::size_t variant = 0;
  DrawItem item{};
};

/// `item` is what the leaf draws now, which becomes the primitive's own material. So while the leaf
/// shows a variant, each variant that leaves it alone needs a mapping to its default material.
std::vector<VariantItem> variantItemsOf(AssetBuilder& asset, const Node& leaf,
                                        const DrawItem& item);

/// The `extensions` of a primitive.
Value plainMappings(AssetBuilder& asset, std::span<const VariantItem> items, float transparency);

}  // namespace coppice::detail::gltf
