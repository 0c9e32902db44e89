#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "io/collada/library.h"

namespace coppice::detail::collada {

/// A `<triangles>`, `<polylist>`, `<lines>` or the like, as a list of faces whose indices are all
/// in range. A line is a face of two corners.
struct Primitive {
  struct Input {
    std::string_view semantic{};
    const Table* table = nullptr;
    std::size_t offset = 0;
    std::string_view set{};
  };

  std::string_view symbol{};    ///< Of its material.
  std::vector<Input> inputs{};  ///< Positions, then any normals, colours and two sets of UVs.
  std::vector<std::uint32_t> faceSizes{};
  std::vector<std::int32_t> indices{};  ///< One for each input of each corner.

  std::size_t cornerCount() const { return indices.size() / inputs.size(); }
  std::size_t inputCount(std::string_view semantic) const;
};

/// Those of a `<geometry>` that have any faces. They all have the same positions.
std::vector<Primitive> readPrimitives(Library& library, pugi::xml_node geometry);

/// The positions of a `<geometry>`.
const Table& positionsOf(Library& library, pugi::xml_node geometry);

}  // namespace coppice::detail::collada
