#pragma once

#include "coppice/scene/material.h"

#include "scene/nodes/draw_item.h"

namespace coppice::detail {

/// How a mesh, lines or points look below groups that ask for this much transparency: any material,
/// or the lack of one, as a value. Each factor is within its range. For its textures, which are
/// left empty, see `visibleTexture`.
MaterialData appearanceOf(const DrawItem& item, float transparency);

/// The texture in a slot, if the material uses that slot, the texture has pixels and the item has
/// its coordinates. Otherwise null.
const Texture* visibleTexture(const DrawItem& item, TextureSlot slot);

/// The roughness whose highlight is as wide as Blinn-Phong's with this exponent.
float roughnessOfExponent(float exponent);

}  // namespace coppice::detail
