#include "render/cpu/shading/light_culling.h"

#include <algorithm>
#include <span>

namespace coppice::detail::render::cpu {
namespace {

/// Whether a light can reach anything that is seen in these pixels.
bool reachesArea(const LightRecord& light, const Screen& screen, const Rect& area) {
  if (light.inverseRange == 0) return true;
  const Vec4f w = screen.perspective ? screen.rows[2] : Vec4f(0, 0, 0, 1);
  const Vec2f low((glm::ivec2(area.left, area.top) - screen.center) * subpixels);
  const Vec2f high((glm::ivec2(area.right, area.bottom) - screen.center) * subpixels);
  const std::array sides{screen.rows[0] - w * low.x, w * high.x - screen.rows[0],
                         screen.rows[1] - w * low.y, w * high.y - screen.rows[1]};
  return std::ranges::all_of(sides, [&](const Vec4f& side) {
    return glm::dot(side, Vec4f(light.position, 1)) * light.inverseRange >=
           -glm::length(Vec3f(side));
  });
}

}  // namespace

TileLights lightsOfTile(const ViewLights& lights, const Screen& screen, const Rect& area,
                        std::vector<const LightRecord*>& memory) {
  memory.resize(std::max(memory.size(), lights.records.size()));
  const bool many = !lights.levels.empty();
  TileLights found{.list = memory.data(), .hierarchy = many ? &lights : nullptr};
  const std::span all(lights.records);
  for (const LightRecord& light : many ? all.first(lights.unranged) : all) {
    if (reachesArea(light, screen, area)) found.list[found.count++] = &light;
  }
  return found;
}

}  // namespace coppice::detail::render::cpu
