#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/fbx/objects/deformers.h"
#include "io/fbx/objects/document.h"

namespace coppice::detail::fbx {

struct GeometryData {
  std::vector<imported::SubmeshData> submeshes{};
  std::vector<std::size_t> materialSlots{};  ///< One for each of them.
  Array<Vec3f> loosePoints{};                ///< Of a mesh that has no faces.
  std::vector<Cluster> clusters{};
  std::vector<BlendChannel> channels{};
  std::size_t targetCount = 0;
  std::string_view secondUvSet{};
  std::vector<const Record*> unfitLayers{};  ///< They are left out.
};

/// Reads a `Mesh` or `Line` geometry with its deformers, on any thread. `materialCount` is how many
/// its model has.
GeometryData readGeometry(const Document& document, const Element& geometry,
                          std::size_t materialCount);

}  // namespace coppice::detail::fbx
