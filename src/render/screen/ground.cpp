#include "render/screen/ground.h"

#include <algorithm>
#include <cmath>

#include "render/light/light_list.h"
#include "render/light/shadow_plan.h"
#include "scene/nodes/pose.h"

namespace coppice::detail::render {
namespace {

struct GroundSun {
  Vec3 run{0};  ///< Level and towards the sun, for each unit of height.
  double share = 0;
};

/// The directional light that lights the ground most.
GroundSun groundSunOf(const Frame& frame, const RenderOptions& options, const Vec3& up) {
  if (!options.shadows) return {};
  const LightList lights = lightsOf(frame, options.environment);
  const auto mean = [](const Color& color) { return (color.r + color.g + color.b) / 3.0; };
  constexpr double usualSky = 0.55;
  double all = usualSky * lights.skyForPbr + mean(lights.ambient);
  GroundSun sun;
  for (const LightList::Entry& entry : lights.entries) {
    const Vec3 toLight = -entry.record.direction;
    const double sine = glm::dot(toLight, up);
    if (entry.record.kind != LightKind::Directional || sine <= 0) continue;
    const double light = mean(entry.record.color) * sine;
    all += light;
    // A low sun's shadow is shortened, since the map is only so large.
    if (light > sun.share) sun = {(toLight - up * sine) / std::max(sine, 0.4), light};
  }
  if (sun.share > 0) sun.share /= all;
  return sun;
}

/// Most models stand on 0, and then the ground stays still while they walk or jump.
double groundHeightOf(double lowest, double diagonal) {
  return lowest > -0.03 * diagonal && lowest < 0.3 * diagonal ? 0 : lowest;
}

/// The shapes on the frame's layers, wherever they are.
void findCasters(Ground& ground, const Frame& frame, FrameBuilder& builder) {
  const double half = 1 + glm::length(frame.sceneBounds.size());
  builder.cull(toMatrix({.translation = frame.sceneBounds.center()}),
               glm::ortho(-half, half, -half, half, -half, half), ground.casters);
  ground.batches = casterBatchesOf(ground.casters);
}

Box boundsOfCasters(const Ground& ground, const Frame& frame) {
  Box bounds;
  for (const auto& [draw, material] : ground.batches) {
    for (std::size_t at = draw->first; at < draw->first + draw->count; ++at) {
      const Mat4 matrix = frame.placements[ground.casters.rows[at]].worldFromLocal();
      const Box& local = draw->posed ? ground.casters.poses[at]->state().bounds
                                     : static_cast<const Mesh&>(*draw->geometry).bounds();
      bounds.extend(local.transformed(matrix));
    }
  }
  return bounds;
}

}  // namespace

std::optional<Ground> groundUnder(const Frame& frame, const RenderOptions& options,
                                  FrameBuilder& builder) {
  if (frame.sceneBounds.empty()) return std::nullopt;
  Ground ground;
  findCasters(ground, frame, builder);
  const Box bounds = boundsOfCasters(ground, frame);
  const double diagonal = bounds.empty() ? 0 : glm::length(bounds.size());
  if (!std::isnormal(diagonal)) return std::nullopt;
  const int axis = static_cast<int>(frame.up);
  const Vec3 up = Mat3(1)[axis];
  const Vec3 across = Mat3(1)[(axis + 1) % 3];
  const Vec3 along = glm::cross(across, up);
  const double level = groundHeightOf(bounds.min[axis], diagonal);
  const double height = std::max(bounds.max[axis] - level, 0.0);
  const GroundSun sun = groundSunOf(frame, options, up);

  const double reach = std::min(0.5 * diagonal, 0.05 * diagonal + 4 * height);
  Box shaded = bounds;
  shaded.extend(Box{bounds.min - sun.run * height, bounds.max - sun.run * height});
  const double half =
      std::max(glm::dot(shaded.size(), across), std::abs(glm::dot(shaded.size(), along))) / 2 +
      reach;
  Vec3 center = shaded.center();
  center[axis] = level;

  ground.texelSize = 2 * half / groundTexels;
  ground.margin = 0.05 * diagonal;
  const double depth = height + 2 * ground.margin;
  const Mat4 clip = glm::ortho(-half, half, -half, half, 0.0, depth);
  const auto lookingFrom = [&](double side, double offset) {
    const Mat4 worldFromCamera(Vec4(-side * across, 0), Vec4(along, 0), Vec4(side * up, 0),
                               Vec4(center + up * offset, 1));
    return Viewpoint{
        worldFromCamera, withReversedDepth(clip, 0, depth), {groundTexels, groundTexels}};
  };
  ground.below = lookingFrom(-1, -ground.margin);
  ground.above = lookingFrom(1, height + ground.margin);
  ground.span = Vec4(1, ground.margin, height + ground.margin, reach) / ground.texelSize;
  const Vec3 toSun(glm::dot(sun.run, across), glm::dot(sun.run, along), 1);
  ground.sun = Vec4(toSun * height / ground.texelSize, sun.share);
  return ground;
}

void Ground::describe(const Viewpoint& camera, ScreenBlock& block) const {
  block.groundSpan = span;
  block.groundSun = sun;

  // The ground's space is in texels from its map's corner, with the height as z.
  const Mat3 groundFromWorld =
      glm::transpose(Mat3(below.worldFromCamera) * Mat3(1, 0, 0, 0, 1, 0, 0, 0, -1)) / texelSize;
  const Vec3 eye = groundFromWorld * (camera.eye() - below.eye()) +
                   Vec3(groundTexels / 2.0, groundTexels / 2.0, -margin / texelSize);
  const Mat3 groundFromCamera = groundFromWorld * Mat3(camera.worldFromCamera);
  const Vec3 low = camera.cornerAt(0, 1);
  const Vec3 high = camera.cornerAt(3, 1);
  const Mat3 points = groundFromCamera * Mat3(Vec3((high.x - low.x) / 2, 0, 0),
                                              Vec3(0, (high.y - low.y) / 2, 0), (low + high) / 2.0);
  const Vec3 forward = -groundFromCamera[2];
  const bool seesIt = camera.perspective() ? eye.z > 0 : forward.z < 0;
  for (int column = 0; column < 3 && seesIt; ++column) {
    const Vec3& point = points[column];
    Vec3 hit;
    if (camera.perspective()) {
      hit = Vec3(Vec2(point) * eye.z - Vec2(eye) * point.z, -point.z) * texelSize;
    } else {
      const Vec3 start = column == 2 ? point + eye : point;
      hit = {Vec2(start) - Vec2(forward) * (start.z / forward.z), column == 2 ? 1 : 0};
    }
    block.groundFromViewport[column] = Vec4(hit, 0);
  }
}

}  // namespace coppice::detail::render
