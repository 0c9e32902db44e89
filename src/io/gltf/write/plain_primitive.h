#pragma once

#include <cstdint>
#include <optional>

#include "geometry/material/tangent_map.h"
#include "io/gltf/write/asset_builder.h"
#include "scene/nodes/draw_item.h"

namespace coppice::detail::gltf {

/// A primitive without its material, repaired to meet glTF's rules; or null if nothing is drawn.
/// `jointCount` is that of the mesh's skin. A vertex without weights follows the joint after those.
/// With `tangentMap`, a mesh that lacks tangents gets them.
Value plainPrimitive(AssetBuilder& asset, const DrawItem& item,
                     std::optional<std::uint32_t> jointCount,
                     const std::optional<TangentMap>& tangentMap);

bool hasWeightlessVertex(const MeshData& mesh);

}  // namespace coppice::detail::gltf
