#pragma once

#include <span>
#include <vector>

#include "render/cpu/bins.h"
#include "render/cpu/tile_images.h"

namespace coppice::detail::render::cpu {

/// The band around the silhouette of all that has one stroke.
struct Outline {
  /// Adds the part that lies in a tile behind its colours, which are veiled.
  void addBehind(const Rect& tileArea, TileColors& colors) const;
  bool meets(const Rect& tileArea) const;

  bool overlay = false;
  Color color{0};
  Rect area;
  std::vector<float> alphas;  ///< In rows.
};

/// In the order of drawing. A band reaches across tiles, so they are made before any tile is.
std::vector<Outline> outlinesOf(const Bins& bins, std::span<const SamplePoint> samples);

}  // namespace coppice::detail::render::cpu
