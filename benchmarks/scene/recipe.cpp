#include "scene/recipe.h"

#include <cmath>
#include <numbers>

namespace bench {

double angleOf(int turn) { return 2 * std::numbers::pi * turn / turnCount; }

Triangles leafMesh(int mesh) {
  const float halfHeight = 1 + (static_cast<float>(mesh) / 8);
  Triangles box;
  for (int corner = 0; corner < 8; ++corner) {
    const auto side = [corner](int bit) { return corner & bit ? 1.0F : -1.0F; };
    box.positions.push_back({side(1), side(2), side(4) * halfHeight});
  }
  constexpr std::uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
  for (const auto& [a, b, c, d] : faces) {
    box.corners.push_back({a, b, c});
    box.corners.push_back({a, c, d});
  }
  return box;
}

std::array<float, 3> leafColor(int material) {
  const auto channel = [material](int bit) { return material & bit ? 0.9F : 0.3F; };
  return {channel(1), channel(2), channel(4)};
}

Camera Orbit::at(int frame) const {
  const double x = std::cos(0.05 * frame);
  const double y = std::sin(0.05 * frame);
  return {.eye = {radius * x, radius * y, 100}, .direction = {x, y, 0}, .farClip = farClip};
}

}  // namespace bench
