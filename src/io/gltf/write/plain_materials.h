#pragma once

#include <optional>

#include "geometry/material/tangent_map.h"
#include "io/gltf/write/asset_builder.h"
#include "scene/nodes/draw_item.h"

namespace coppice::detail::gltf {

/// The index of the glTF material that is nearest to how the item looks.
std::size_t addPlainMaterial(AssetBuilder& asset, const DrawItem& item, float transparency);

/// If that material is valid only on a primitive with tangents, the coordinates that they follow.
std::optional<TangentMap> requiredTangents(const DrawItem& item);

}  // namespace coppice::detail::gltf
