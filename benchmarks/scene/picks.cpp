#include "scene/picks.h"

#include <cmath>

namespace bench {
namespace {

constexpr std::uint32_t rayCount = 1000;

PickRay rayBetween(const Point& from, const Point& to) {
  const Point step{to.x - from.x, to.y - from.y, to.z - from.z};
  const double length = std::hypot(step.x, step.y, step.z);
  return {from, {step.x / length, step.y / length, step.z / length}};
}

}  // namespace

std::vector<PickRay> cityRays() {
  const Point eye = Orbit().at(0).eye;
  std::vector<PickRay> rays;
  for (std::uint32_t n = 0; n < rayCount; ++n) {
    const double ahead = 250 + (1000 * uniform(n, 4));
    const double aside = 1.4 * ahead * (uniform(n, 5) - 0.5);
    rays.push_back(rayBetween(eye, {eye.x + ahead, eye.y + aside, 0}));
  }
  return rays;
}

Triangles hills() {
  constexpr std::uint32_t columns = 1001;
  constexpr std::uint32_t rows = 501;
  Triangles mesh;
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const float x = static_cast<float>(column) - 500;
      const float y = static_cast<float>(row) - 250;
      const float z = (20 * std::sin(x / 40) * std::cos(y / 30)) + (2 * std::sin((x + y) / 5));
      mesh.positions.push_back({x, y, z});
      if (row == 0 || column == 0) continue;
      const std::uint32_t last = (row * columns) + column;
      mesh.corners.push_back({last - columns - 1, last - columns, last});
      mesh.corners.push_back({last - columns - 1, last, last - 1});
    }
  }
  return mesh;
}

std::vector<PickRay> hillRays() {
  std::vector<PickRay> rays;
  for (std::uint32_t n = 0; n < rayCount; ++n) {
    const Point target{1100 * (uniform(n, 4) - 0.5), 550 * (uniform(n, 5) - 0.5), 0};
    rays.push_back(rayBetween({0, -400, 600}, target));
  }
  return rays;
}

}  // namespace bench
