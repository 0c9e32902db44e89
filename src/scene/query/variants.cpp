#include "coppice/scene/variants.h"

#include <span>
#include <unordered_set>

#include <fmt/core.h>

#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/vertex_sets.h"

#include "core/text/text.h"
#include "scene/graph/notification.h"

namespace coppice {
namespace {

using detail::Kind;
using detail::VariantTable;
using detail::variantTableOf;

std::vector<std::shared_ptr<Node>> nodesWithVariants(const Node& root) {
  const auto hasVariants = [](const Node* node) { return variantTableOf(*node) != nullptr; };
  return detail::findNodes(root, {}, hasVariants, false);
}

std::vector<std::string> variantNamesIn(const std::vector<std::shared_ptr<Node>>& nodes) {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  for (const std::shared_ptr<Node>& node : nodes) {
    for (const VariantTable::Entry& entry : variantTableOf(*node)->entries) {
      if (seen.insert(entry.name).second) names.push_back(entry.name);
    }
  }
  return names;
}

std::string unknownVariant(std::string_view name, const std::vector<std::string>& known) {
  constexpr std::size_t mostListed = 50;
  std::string list;
  for (const std::string& each : std::span(known).first(std::min(known.size(), mostListed))) {
    list += (list.empty() ? "" : ", ") + detail::quote(each);
  }
  if (known.size() > mostListed) list += fmt::format(" and {} more", known.size() - mostListed);
  return fmt::format("there is no material variant {}: the model has {}", detail::quote(name),
                     known.empty() ? "none" : list);
}

std::shared_ptr<Material> wornMaterial(const Node& node) {
  if (!detail::hasMaterial(node)) return nullptr;
  return detail::kindOf(node) == Kind::Shape ? static_cast<const Shape&>(node).material()
                                             : static_cast<const VertexSet&>(node).material();
}

void wearMaterial(Node& node, const std::shared_ptr<Object>& object) {
  auto material = std::static_pointer_cast<Material>(object);
  if (detail::kindOf(node) == Kind::Shape) {
    static_cast<Shape&>(node).setMaterial(std::move(material));
  } else if (detail::hasMaterial(node)) {
    static_cast<VertexSet&>(node).setMaterial(std::move(material));
  }
}

/// Returns the material that the node is then to wear.
std::shared_ptr<Object> selectInTable(VariantTable& table, std::string_view name,
                                      const std::shared_ptr<Object>& usual) {
  const VariantTable::Entry* entry = table.find(name);
  table.selected = entry != nullptr ? entry->name : std::string();
  table.defaultMaterial = entry != nullptr ? usual : nullptr;
  return entry != nullptr && entry->material ? entry->material : usual;
}

std::shared_ptr<Object> defaultMaterialOf(const Node& node) {
  const VariantTable* table = variantTableOf(node);
  return table != nullptr && !table->selected.empty() ? table->defaultMaterial : wornMaterial(node);
}

void checkVariants(const Node& node, const std::vector<MaterialVariant>& variants) {
  std::unordered_set<std::string_view> names;
  for (const auto& [name, material] : variants) {
    if (name.empty()) throw UsageError("a material variant needs a name");
    if (!names.insert(name).second) {
      throw UsageError(fmt::format("the material variant {} is listed twice", detail::quote(name)));
    }
    if (material && !detail::hasMaterial(node)) {
      throw UsageError(fmt::format("{} has no material for the variant {} to replace",
                                   detail::describe(node), detail::quote(name)));
    }
  }
}

}  // namespace

std::vector<MaterialVariant> variantsOf(NodeRef node) {
  std::vector<MaterialVariant> variants;
  if (const VariantTable* table = variantTableOf(*node)) {
    for (const auto& [name, material] : table->entries) {
      variants.push_back({name, std::static_pointer_cast<Material>(material)});
    }
  }
  return variants;
}

void setVariants(Node& node, const std::vector<MaterialVariant>& variants) {
  checkVariants(node, variants);
  if (variants == variantsOf(node)) return;
  auto table = std::make_unique<VariantTable>();
  for (const auto& [name, material] : variants) table->entries.push_back({name, material});
  const VariantTable* old = variantTableOf(node);
  const std::shared_ptr<Object> material =
      selectInTable(*table, old != nullptr ? old->selected : "", defaultMaterialOf(node));
  detail::ensureExtras(node).variants = variants.empty() ? nullptr : std::move(table);
  wearMaterial(node, material);
  detail::notifyWithoutRevising(node, Actions::AppearanceModified);
}

std::vector<std::string> variantNames(NodeRef root) {
  return variantNamesIn(nodesWithVariants(*root));
}

void selectVariant(NodeRef root, std::string_view name) {
  const std::string wanted(name);  // A listener could destroy what `name` views.
  const std::vector<std::shared_ptr<Node>> nodes = nodesWithVariants(*root);
  const auto listsIt = [&](const auto& node) {
    return variantTableOf(*node)->find(wanted) != nullptr;
  };
  if (!wanted.empty() && std::ranges::none_of(nodes, listsIt)) {
    throw UsageError(unknownVariant(wanted, variantNamesIn(nodes)));
  }
  for (const std::shared_ptr<Node>& node : nodes) {
    if (VariantTable* table = variantTableOf(*node)) {
      wearMaterial(*node, selectInTable(*table, wanted, defaultMaterialOf(*node)));
    }
  }
}

std::string selectedVariant(NodeRef root) {
  const auto hasSelection = [](const Node* node) {
    const VariantTable* table = variantTableOf(*node);
    return table != nullptr && !table->selected.empty();
  };
  const auto first = detail::findNodes(*root, {}, hasSelection, true);
  return first.empty() ? std::string() : variantTableOf(*first.front())->selected;
}

}  // namespace coppice
