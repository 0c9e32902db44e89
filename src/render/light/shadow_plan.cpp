#include "render/light/shadow_plan.h"

#include <algorithm>
#include <limits>

#include "render/light/shadow_budget.h"
#include "render/light/view_slice.h"

namespace coppice::detail::render {
namespace {

double texelSizeOf(const ShadowMap& map) {
  return 2 / (map.viewpoint.clipFromCamera[0][0] * map.viewpoint.size.width);
}

/// A light's map for what lies just beyond this depth, or null.
const ShadowMap* mapAt(const ShadowPlan& plan, int light, double depth) {
  const ShadowMap* found = nullptr;
  for (const ShadowMap& map : plan) {
    if (map.light == light && (found == nullptr || found->splitDepth <= depth)) found = &map;
  }
  return found;
}

/// The longest way that light in this direction can go from one box to the other.
double longestTravel(const Box& from, const Box& to, const Vec3& direction) {
  double longest = std::numeric_limits<double>::max();
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) continue;
    const Vec3 way = direction[axis] > 0 ? to.max - from.min : to.min - from.max;
    longest = std::min(longest, way[axis] / direction[axis]);
  }
  return std::max(longest, 0.0);
}

/// Planes in the world around all that can shade a slice of the view, in a directional light's map.
/// They are the slice's own, moved towards the light.
std::vector<Vec4> planesAroundCasters(const ShadowMap& map, double fromDepth,
                                      const RenderView& view, const Receivers& receivers) {
  const Viewpoint& camera = view.camera;
  const Vec3 eye = camera.eye();
  const Vec3 direction = map.viewpoint.forward();
  const double margin = marginTexels * texelSizeOf(map);
  const double travel = longestTravel(
      view.frame.sceneBounds, {receivers.box.min + eye - margin, receivers.box.max + eye + margin},
      direction);

  std::array<Vec4, 6> planes = planesOfSlice(camera, fromDepth, map.splitDepth);
  for (Vec4& plane : planes) {
    const Vec3 normal(plane);
    plane.w += margin + std::max(glm::dot(normal, direction), 0.0) * travel - glm::dot(normal, eye);
  }
  return {planes.begin(), planes.end()};
}

/// A shadow map stops all of the light or none, so glass goes by the same half as alpha does.
bool isClearGlass(const ShadingMaterial& material) {
  if (!material.has(feature::transmission)) return false;
  if ((material.maps & bitOf(TextureSlot::Transmission)) != 0) return false;
  const PbrFactors& factors = material.extended->factors();
  const float tint = (material.color.r + material.color.g + material.color.b) / 3;
  return factors.transmission * (1 - factors.metallic) * tint > 1 - castingAlpha;
}

void cullCasters(ShadowMap& map, FrameBuilder& builder, std::span<const Vec4> planes) {
  builder.cull(map.viewpoint.worldFromCamera, map.casterVolume, map.casters, planes);
  map.batches = casterBatchesOf(map.casters);
  std::erase_if(map.batches, [](const Batch& batch) { return isClearGlass(batch.material); });
}

/// Squares whose sides are falling powers of two leave no gaps along a Z-order curve.
void packIntoLayers(ShadowPlan& plan) {
  std::size_t used = 0;
  for (ShadowMap& map : plan) {
    const auto side = static_cast<std::size_t>(map.viewpoint.size.width);
    const std::size_t layerTexels = static_cast<std::size_t>(layerSizeOf(plan)) * layerSizeOf(plan);
    map.layer = static_cast<int>(used / layerTexels);
    int bit = 0;
    for (std::size_t place = used % layerTexels; place != 0; place >>= 2, ++bit) {
      map.corner += glm::ivec2(place & 1, place >> 1 & 1) << bit;
    }
    used += side * side;
  }
}

}  // namespace

std::vector<Batch> casterBatchesOf(const DrawList& list) {
  std::vector<Batch> batches = batchesOf(list);
  std::erase_if(batches, [](const Batch& batch) {
    return batch.draw->kind != Kind::Shape || batch.draw->style.overlay;
  });
  return batches;
}

int shadowMapSize(Size picture) {
  const int side = std::max(picture.width, picture.height);
  if (side <= 512) return 512;
  return side <= 1600 ? 1024 : 2048;
}

FittedShadows fitShadows(const RenderView& view, const LightList& lights,
                         const Receivers& receivers) {
  return fitSharedShadows(view, lights,
                          {{}, receivers, shadowMapSize(view.camera.size), mostCascades});
}

FittedShadows fitSharedShadows(const RenderView& view, const LightList& lights,
                               const SharedFit& fit) {
  const auto& [cameras, receivers, mapSize, maxCascades] = fit;
  if (receivers.box.empty()) return {};
  const Vec3 eye = view.camera.eye();
  const Box& scene = view.frame.sceneBounds;
  ShadowFitter fitter{view.camera, receivers, {scene.min - eye, scene.max - eye}, mapSize, cameras};
  fitter.casters.extend(receivers.box);

  ShadowBudget budget = budgetShadows(fitter, lights, maxCascades);
  std::ranges::sort(budget.shares, {}, [](const ShadowShare& share) {
    return std::pair(-share.mapSize, share.light->source);
  });
  ShadowPlan plan;
  for (const auto& [light, count, size] : budget.shares) {
    fitter.mapSize = size;
    for (const ShadowView& fitted : fitter.viewsOf(light->record, count)) {
      Mat4 worldFromLight = fitted.relativeFromLight;
      worldFromLight[3] += Vec4(eye, 0);
      plan.push_back({.light = light->source,
                      .viewpoint = {worldFromLight, fitted.clipFromLight, {size, size}},
                      .casterVolume = fitted.casterVolume,
                      .splitDepth = fitted.splitDepth,
                      .isCubeFace = fitted.isCubeFace});
    }
  }
  packIntoLayers(plan);
  return {std::move(plan), budget.leftOut};
}

bool isAsSharp(const ShadowPlan& shared, const ShadowPlan& own, const RenderView& view,
               const Receivers& receivers) {
  const Viewpoint& camera = view.camera;
  const auto isSharpAt = [&](int light, double depth) {
    const ShadowMap* ours = mapAt(own, light, depth);
    const ShadowMap* theirs = mapAt(shared, light, depth);
    if (ours == nullptr || theirs == nullptr) return ours == nullptr;
    // A spot's texels are angles, which do not compare with a pixel's size.
    const double pixel =
        ours->viewpoint.perspective() ? 0 : camera.pixelSize() * (camera.perspective() ? depth : 1);
    return texelSizeOf(*theirs) <= 1.2 * std::max(texelSizeOf(*ours), pixel);
  };
  // A shared cascade is at its worst where it begins.
  return std::ranges::all_of(
             own, [&](const ShadowMap& map) { return isSharpAt(map.light, receivers.nearest); }) &&
         std::ranges::all_of(shared, [&](const ShadowMap& map) {
           const bool inView =
               map.splitDepth > receivers.nearest && map.splitDepth < receivers.farthest;
           return !inView || isSharpAt(map.light, map.splitDepth);
         });
}

void findCasters(ShadowPlan& plan, FrameBuilder& builder) {
  for (ShadowMap& map : plan) cullCasters(map, builder, {});
}

void findCasters(ShadowPlan& plan, FrameBuilder& builder, const RenderView& view,
                 const Receivers& receivers) {
  const ShadowMap* previous = nullptr;
  for (ShadowMap& map : plan) {
    const bool follows = previous != nullptr && previous->light == map.light;
    const double from = follows ? cascadeFadeStart * previous->splitDepth : receivers.nearest;
    cullCasters(map, builder,
                map.viewpoint.perspective() ? std::vector<Vec4>()
                                            : planesAroundCasters(map, from, view, receivers));
    previous = &map;
  }
}

// Last first, so that each of the next plan's maps gets the list that suits its size.
void recycle(ShadowPlan plan, FrameBuilder& builder) {
  for (; !plan.empty(); plan.pop_back()) builder.recycle(std::move(plan.back().casters));
}

ShadowRecord shadowRecordOf(const ShadowMap& map, int layerSize, const Vec3& eye) {
  const double half = 0.5 * map.viewpoint.size.width / layerSize;
  const Vec2 center = Vec2(map.corner) / static_cast<double>(layerSize) + half;
  const Mat4 mapFromClip = toMatrix({.translation = {center, 0}, .scale = {half, half, 1}});
  const Mat4 lightFromRelative = toMatrix({.translation = eye - map.viewpoint.eye()});
  // The filter reaches three texels, and must not read a neighbour's.
  const double border = map.viewpoint.size.width < layerSize ? 3.0 / layerSize : 0;
  return {.mapFromRelative =
              glm::mat4(mapFromClip * map.viewpoint.clipFromRelative() * lightFromRelative),
          .splitDepth = static_cast<float>(map.splitDepth),
          .texelSize = static_cast<float>(texelSizeOf(map)),
          .layer = map.layer,
          .isCubeFace = map.isCubeFace ? 1 : 0,
          .center = Vec2f(center),
          .halfSide = static_cast<float>(half - border)};
}

}  // namespace coppice::detail::render
