#pragma once

#include <memory>

#include "io/fbx/objects/roughness_maps.h"
#include "io/fbx/objects/textures.h"

namespace coppice::detail::fbx {

/// Maya's Standard Surface, Arnold, OpenPBR and Stingray materials, and 3ds Max's Physical, PBR,
/// OpenPBR and glTF ones. Null for any other.
std::shared_ptr<Material> readPbrMaterial(const Document& document, const Element& material,
                                          TextureSlots& slots, RoughnessMaps& roughnessMaps);

}  // namespace coppice::detail::fbx
