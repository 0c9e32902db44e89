#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/scene/object.h"

namespace coppice::detail {

/// A node's material variants: see coppice/scene/variants.h. It holds materials as plain objects,
/// since their type lies above this folder, and without links, since they are not drawn from here.
struct VariantTable {
  struct Entry {
    std::string name;
    std::shared_ptr<Object> material;
  };

  /// Null if there is none.
  const Entry* find(std::string_view name) const {
    const auto found = std::ranges::find(entries, name, &Entry::name);
    return found == entries.end() ? nullptr : &*found;
  }

  std::vector<Entry> entries;
  std::string selected;  ///< The name of an entry, or empty.
  /// Set aside while an entry is selected. Otherwise it is on the node.
  std::shared_ptr<Object> defaultMaterial;
};

}  // namespace coppice::detail
