#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "render/view/lighting_block.h"

namespace coppice::detail::render {

/// Holds all that a light can reach, relative to the eye.
struct LightSphere {
  Vec3f center{0};
  float radius = 0;
};

/// For a light with a range.
LightSphere sphereOf(const LightRecord& light);

/// Sixteen children of a bounding volume hierarchy, by coordinate. Each is a box, widened by a
/// radius. A light is a point and a radius, and an unused child has a negative square.
struct alignas(64) LightNode {
  static constexpr std::size_t width = 16;
  using Lanes = std::array<float, width>;

  std::array<Lanes, 3> low{};
  std::array<Lanes, 3> high{};
  Lanes radiusSquared{};
};

/// The lights that one view is shaded with.
struct ViewLights {
  /// Orders the ranged lights so that neighbours lie together, and builds `levels` over them.
  void buildHierarchy();

  /// Directional ones first. The first `unranged` may reach anything.
  std::vector<LightRecord> records;
  std::size_t unranged = 0;
  /// Empty unless the lights are listed. Child c of node n is number 16 n + c in the level below,
  /// or for level 0 among the ranged lights. The last level is the root alone.
  std::vector<std::vector<LightNode>> levels;
};

}  // namespace coppice::detail::render
