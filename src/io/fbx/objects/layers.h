#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "io/fbx/objects/document.h"
#include "io/imported/mesh_builder.h"

namespace coppice::detail::fbx {

/// A geometry's layer of normals, colours or UVs, as the file has it.
template <class T>
struct Layer {
  const Record* record = nullptr;  ///< Null if there is none.
  std::vector<T> values{};
  std::vector<std::uint32_t> indices{};
};

/// A geometry's layers of one kind that have any values, in order.
std::vector<const Record*> layersOf(const Element& geometry, const char* kind, const char* values);

/// Which value each corner has, whatever the layer's mapping. An index of −1 stands for `missing`.
/// It gives no values if the layer does not fit the faces.
template <class T>
imported::CornerValues<T> mapToCorners(const Document& document, Layer<T> layer,
                                       const imported::Faces& faces, const T& missing);

/// The normals that a geometry's smoothing groups or soft edges stand for. None if all is flat.
imported::CornerValues<Vec3f> normalsFromSmoothing(const Document& document,
                                                   const Element& geometry,
                                                   std::span<const Vec3f> positions,
                                                   const imported::Faces& faces);

struct MaterialGroup {
  std::size_t slot = 0;                ///< Among the model's materials.
  std::vector<std::uint32_t> faces{};  ///< Empty for all of them.
};

/// In the order in which the faces first use the materials.
std::vector<MaterialGroup> groupByMaterial(const Document& document, const Element& geometry,
                                           std::size_t faceCount, std::size_t materialCount);

}  // namespace coppice::detail::fbx
