#include "io/gltf/write/plain_variants.h"

#include <map>

#include "io/gltf/write/plain_materials.h"

namespace coppice::detail::gltf {

void addPlainVariants(AssetBuilder& asset, std::span<const Node* const> nodes) {
  for (const bool ofGroups : {true, false}) {
    for (const Node* node : nodes) {
      const VariantTable* table = variantTableOf(*node);
      if (table == nullptr || isGroup(*node) != ofGroups) continue;
      for (const VariantTable::Entry& entry : table->entries) addPlainVariant(asset, entry.name);
    }
  }
}

std::size_t addPlainVariant(AssetBuilder& asset, const std::string& name) {
  asset.useExtension(variantsExtension);
  return asset.addOnce("variants", Value::Map{{"name", name}});
}

std::vector<VariantItem> variantItemsOf(AssetBuilder& asset, const Node& leaf,
                                        const DrawItem& item) {
  const VariantTable* table = variantTableOf(leaf);
  if (table == nullptr || !hasMaterial(leaf)) return {};
  std::map<std::size_t, const Object*> materials;
  if (!table->selected.empty() && table->defaultMaterial.get() != item.material) {
    for (std::size_t variant = 0; variant < asset.size("variants"); ++variant) {
      materials[variant] = table->defaultMaterial.get();
    }
  }
  for (const auto& [name, material] : table->entries) {
    if (material) materials[addPlainVariant(asset, name)] = material.get();
  }
  std::vector<VariantItem> items;
  for (const auto& [variant, material] : materials) {
    items.push_back({variant, item});
    items.back().item.material = static_cast<const Material*>(material);
  }
  return items;
}

Value plainMappings(AssetBuilder& asset, std::span<const VariantItem> items, float transparency) {
  std::map<const Material*, std::size_t> indices;
  std::map<std::size_t, Value::List> variantsOfMaterial;
  for (const auto& [variant, item] : items) {
    const auto [known, isNew] = indices.try_emplace(item.material);
    if (isNew) known->second = addPlainMaterial(asset, item, transparency);
    variantsOfMaterial[known->second].emplace_back(variant);
  }
  Value::List mappings;
  for (auto& [material, variants] : variantsOfMaterial) {
    mappings.emplace_back(Value::Map{{"material", material}, {"variants", std::move(variants)}});
  }
  return Value::Map{
      {std::string(variantsExtension), Value::Map{{"mappings", std::move(mappings)}}}};
}

}  // namespace coppice::detail::gltf
