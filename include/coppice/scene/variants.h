#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/scene/material.h"
#include "coppice/scene/node_ref.h"

// Material variants, as in glTF's `KHR_materials_variants`: named looks of one model, such as the
// colours that a shoe comes in. Each shape, line set or point set lists the materials that it wears
// in them. The default look has the empty name.
namespace coppice {

struct MaterialVariant {
  std::string name{};
  std::shared_ptr<Material> material{};  ///< Null for the node's default material.

  bool operator==(const MaterialVariant&) const = default;
};

/// The node's own list. A clone has a copy, and is switched apart from its original.
std::vector<MaterialVariant> variantsOf(NodeRef node);
/// Throws if a name is empty or repeated. A node that has no material can list names without
/// materials, as a loaded model's root does to keep its file's order.
void setVariants(Node& node, const std::vector<MaterialVariant>& variants);

/// Those at and below `root`, each once, in depth-first order.
std::vector<std::string> variantNames(NodeRef root);

/// Gives each node at and below `root` its material in that variant, or else its default one, which
/// is what it had before a variant was selected. If no node lists the name, it throws an error that
/// has those that they do list.
void selectVariant(NodeRef root, std::string_view name);
/// The first that is selected at or below `root`. Empty if there is none.
std::string selectedVariant(NodeRef root);

}  // namespace coppice
