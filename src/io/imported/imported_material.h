#pragma once

#include <memory>
#include <optional>
#include <string>

#include "coppice/scene/material.h"

#include "io/loading/source.h"

namespace coppice::detail::imported {

/// Nothing if a material names no such texture, and null if its image is missing.
using NamedTexture = std::optional<std::shared_ptr<Texture>>;

/// A Phong, Lambert or constant material.
struct ImportedMaterial {
  PhongFactors factors{};
  bool lambert = false;
  bool unlit = false;  ///< It shows its emissive colour or texture.
  NamedTexture diffuse{};
  NamedTexture normal{};
  NamedTexture emissive{};
  NamedTexture opacity{};
  /// What those two textures are multiplied by, in place of the colours in `factors`.
  Color diffuseTint{1};
  Color emissiveTint{1};
};

/// A number of a material, made neither negative nor infinite.
inline float materialNumber(double number) {
  return number > 0 ? static_cast<float>(number < 1e6 ? number : 1e6) : 0;
}

std::shared_ptr<Material> makeMaterial(Source& source, const std::string& name,
                                       const ImportedMaterial& from);

/// Blends a material by its colour texture's alpha if that is what `opacity` shows. Else it warns.
void useOpacityTexture(Source& source, const Texture& opacity, Material& material);

}  // namespace coppice::detail::imported
