#pragma once

#include <optional>
#include <tuple>

#include "coppice/geometry/material_data.h"

namespace coppice::detail {

/// The coordinates that a material's tangents must follow.
struct TangentMap {
  int uvSet = 0;
  UvTransform transform{};

  /// Tangents that are made from the mesh's own UVs would then point the wrong way. Those that
  /// renderers derive at each pixel turn with the map.
  bool isTurned() const {
    return transform.rotation != 0 || transform.scale.x < 0 || transform.scale.y < 0;
  }

  /// By all that bears on the tangents.
  bool operator<(const TangentMap& other) const {
    const auto key = [](const TangentMap& map) {
      return std::tuple(map.uvSet, map.transform.rotation, map.transform.scale.x,
                        map.transform.scale.y);
    };
    return key(*this) < key(other);
  }
};

/// Nothing, if the material needs no tangents. `mapIn(slot)` gives a `TangentMap` or nothing.
template <class MapIn>
std::optional<TangentMap> tangentMapOf(float anisotropy, const MapIn& mapIn) {
  using enum TextureSlot;
  for (const TextureSlot slot : {Normal, ClearcoatNormal, Anisotropy}) {
    if (const std::optional<TangentMap> map = mapIn(slot)) return map;
  }
  return anisotropy != 0 ? std::optional(TangentMap()) : std::nullopt;
}

}  // namespace coppice::detail
