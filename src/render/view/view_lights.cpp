#include "render/view/view_lights.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

namespace coppice::detail::render {
namespace {

struct NumberedSphere {
  LightSphere sphere;
  std::uint32_t number = 0;
};

/// A k-d split that cuts only between whole subtrees, so that the hierarchy needs no links.
void orderByPlace(std::span<NumberedSphere> lights) {
  if (lights.size() <= LightNode::width) return;
  std::size_t subtree = LightNode::width;
  while (subtree * LightNode::width < lights.size()) subtree *= LightNode::width;
  const std::size_t half = (lights.size() + subtree - 1) / subtree / 2 * subtree;

  Vec3f low = lights[0].sphere.center;
  Vec3f high = low;
  for (const NumberedSphere& light : lights) {
    low = glm::min(low, light.sphere.center);
    high = glm::max(high, light.sphere.center);
  }
  const Vec3f size = high - low;
  int axis = size.y > size.x ? 1 : 0;
  if (size.z > size[axis]) axis = 2;
  std::ranges::nth_element(lights, lights.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](const NumberedSphere& light) { return light.sphere.center[axis]; });
  orderByPlace(lights.first(half));
  orderByPlace(lights.subspan(half));
}

std::vector<LightNode> nodesWithRoomFor(std::size_t children) {
  LightNode unused;
  unused.radiusSquared.fill(-1);
  std::vector nodes((children + LightNode::width - 1) / LightNode::width, unused);
  return nodes;
}

void setChild(std::vector<LightNode>& level, std::size_t child, const Box& box, float radius) {
  LightNode& node = level[child / LightNode::width];
  const std::size_t lane = child % LightNode::width;
  for (int axis = 0; axis < 3; ++axis) {
    node.low[axis][lane] = static_cast<float>(box.min[axis]);
    node.high[axis][lane] = static_cast<float>(box.max[axis]);
  }
  node.radiusSquared[lane] = radius * radius;
}

Box boxAround(const LightNode& node) {
  Box box;
  for (std::size_t lane = 0; lane < LightNode::width && node.radiusSquared[lane] >= 0; ++lane) {
    const double radius = std::sqrt(node.radiusSquared[lane]);
    box.extend(Vec3(node.low[0][lane], node.low[1][lane], node.low[2][lane]) - radius);
    box.extend(Vec3(node.high[0][lane], node.high[1][lane], node.high[2][lane]) + radius);
  }
  return box;
}

}  // namespace

LightSphere sphereOf(const LightRecord& light) {
  const float range = 1 / light.inverseRange;
  const float angle = light.cone.y;
  if (light.kind != LightKind::Spot || angle >= pi / 2) return {light.position, range};
  // The sphere passes through the cone's rim, and for a narrow cone through its apex too.
  const bool narrow = angle < pi / 4;
  const float along = range * (narrow ? 0.5F / std::cos(angle) : std::cos(angle));
  return {light.position + light.direction * along, narrow ? along : range * std::sin(angle)};
}

void ViewLights::buildHierarchy() {
  levels.clear();
  const std::vector ranged(records.begin() + static_cast<std::ptrdiff_t>(unranged), records.end());
  if (ranged.empty()) return;
  std::vector<NumberedSphere> order(ranged.size());
  for (std::uint32_t index = 0; index < order.size(); ++index) {
    order[index] = {sphereOf(ranged[index]), index};
  }
  orderByPlace(order);

  levels.push_back(nodesWithRoomFor(order.size()));
  for (std::size_t index = 0; index < order.size(); ++index) {
    const auto& [sphere, number] = order[index];
    records[unranged + index] = ranged[number];
    setChild(levels[0], index, {Vec3(sphere.center), Vec3(sphere.center)}, sphere.radius);
  }
  while (levels.back().size() > 1) {
    std::vector<LightNode> parents = nodesWithRoomFor(levels.back().size());
    for (std::size_t index = 0; index < levels.back().size(); ++index) {
      setChild(parents, index, boxAround(levels.back()[index]), 0);
    }
    levels.push_back(std::move(parents));
  }
}

}  // namespace coppice::detail::render
