#pragma once

#include <cstddef>
#include <vector>

#include "io/fbx/document.h"
#include "io/fbx/flat_file.h"

namespace coppice::detail::fbx {

struct WrittenGeometry {
  FlatFile::Id id = 0;
  std::vector<const Element*> clusters{};  ///< By the numbers of the bones.
  std::vector<const Element*> channels{};  ///< One for each morph target.
};

/// Checks a `Mesh` or `Line` geometry with its deformers, and writes them. `materials` is how many
/// its model has.
WrittenGeometry writeGeometry(const Document& document, const Element& geometry,
                              std::size_t materials, FlatFile& file);

}  // namespace coppice::detail::fbx
