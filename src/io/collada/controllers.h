#pragma once

#include <cstddef>
#include <vector>

#include "io/collada/library.h"
#include "io/imported/mesh_builder.h"

namespace coppice::detail::collada {

struct Bone {
  std::size_t number = 0;  ///< Its place in the skin's list of joints.
  Mat4 inverseBind{1};
};

/// Gives `points` the influences of a `<skin>`, and returns the joints that they refer to.
std::vector<Bone> readSkin(Library& library, pugi::xml_node skin, imported::ControlPoints& points);

/// The targets of a `<morph>` whose geometry has the positions `base`.
std::vector<imported::SparseTarget> readMorph(Library& library, pugi::xml_node morph,
                                              const Table& base);

}  // namespace coppice::detail::collada
