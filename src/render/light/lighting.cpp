// Drawing shadow maps for each of many views would cost more than the views. So this looks for one
// set that is as sharp as the views' own, and only those that it fails get maps of their own.

#include "render/light/lighting.h"

#include <algorithm>
#include <cmath>

#include "coppice/core/parallel.h"

#include "render/light/daylight.h"

namespace coppice::detail::render {
namespace {

/// A view's lights, and the maps that it would have on its own.
struct ViewLighting {
  RenderView* view = nullptr;
  LightList lights;
  Receivers receivers;
  ShadowPlan own;
  bool listed = false;  ///< Decided before culling, so the shaders do not change with the view.
};

LightList allLightsOf(const Frame& frame, const RenderOptions& options) {
  LightList lights = lightsOf(frame, options.environment);
  for (LightList::Entry& entry : lights.entries) entry.castsShadows |= options.forceShadows;
  return lights;
}

ViewLighting lightingOf(RenderView& view, const RenderOptions& options,
                        const FrameBuilder& builder) {
  const auto anyIs = [&](Model model) {
    return std::ranges::any_of(view.batches,
                               [&](const Batch& batch) { return batch.material.model == model; });
  };
  ViewLighting lighting{&view};
  const bool lit = options.outputs.color && options.shading == Shading::Lit;
  view.reflects = lit && anyIs(Model::Pbr);
  view.unshadowedLights = 0;
  if (!lit || (!view.reflects && !anyIs(Model::Phong))) return lighting;

  lighting.lights = allLightsOf(view.frame, options);
  lighting.listed = lighting.lights.entries.size() > maxBlockLights;
  if (lighting.listed) cullLights(lighting.lights, view.camera, view.frame.view.lens);
  if (options.shadows &&
      std::ranges::any_of(lighting.lights.entries, &LightList::Entry::castsShadows)) {
    lighting.receivers = findReceivers(view, builder);
    FittedShadows fitted = fitShadows(view, lighting.lights, lighting.receivers);
    lighting.own = std::move(fitted.plan);
    view.unshadowedLights = fitted.leftOut;
  }
  return lighting;
}

void setSky(RenderView& view, const LightList& lights, const RenderOptions& options,
            const Panorama& panorama) {
  LightingBlock& block = view.lighting;
  block.skyHasHarmonics = panorama.isSmooth() ? 1 : 0;
  if (!panorama.isSmooth()) {
    view.reflects |= lights.skyForPhong > 0;
  } else if (view.reflects || lights.skyForPhong > 0) {
    std::ranges::transform(panorama.irradiance(), block.irradiance.begin(),
                           [](const Color& term) { return Vec4f(term, 0); });
  }
  const Mat3 sky = skyFromWorld(view.frame, options.environment);
  block.skyFromWorld = {Vec4f(sky[0], 0), Vec4f(sky[1], 0), Vec4f(sky[2], 0)};
  block.ambient = lights.ambient;
  block.skyForPbr = lights.skyForPbr;
  block.skyForPhong = lights.skyForPhong;
}

void setLights(const ViewLighting& lighting, const ShadowPlan& plan) {
  RenderView& view = *lighting.view;
  LightingBlock& block = view.lighting;
  for (std::size_t index = 0; index < plan.size(); ++index) {
    block.shadows[index] = shadowRecordOf(plan[index], layerSizeOf(plan), view.camera.eye());
  }
  const std::vector<LightList::Entry>& entries = lighting.lights.entries;
  const bool listed = lighting.listed;
  LightFeatures features{
      .count = static_cast<std::uint8_t>(listed ? 2 : std::min<std::size_t>(entries.size(), 2)),
      .positional = listed,
      .listed = listed};
  ViewLights& lights = view.lights;
  lights.records.clear();
  lights.levels.clear();
  lights.unranged = 0;
  for (const LightList::Entry& entry : entries) {
    LightRecord& record = lights.records.emplace_back(entry.record);
    if (entry.castsShadows) {
      record.shadowMapCount = std::ranges::count(plan, entry.source, &ShadowMap::light);
    }
    if (record.shadowMapCount > 0) {
      record.firstShadowMap =
          std::ranges::find(plan, entry.source, &ShadowMap::light) - plan.begin();
    }
    if (record.inverseRange == 0) ++lights.unranged;
    features.positional |= record.kind != LightKind::Directional;
    features.shadows |= record.shadowMapCount > 0;
    features.cascades |= record.shadowMapCount > 1;
  }
  view.lightFeatures = features;
  block.lightCount = listed ? 0 : static_cast<std::int32_t>(entries.size());
  std::copy_n(lights.records.begin(), block.lightCount, block.lights.begin());
  if (listed) lights.buildHierarchy();
}

bool canUse(const ShadowPlan& plan, const ViewLighting& lighting) {
  return lighting.view->unshadowedLights == 0 &&
         isAsSharp(plan, lighting.own, *lighting.view, lighting.receivers);
}

std::size_t texelsOf(const ShadowPlan& plan) {
  std::size_t texels = 0;
  for (const ShadowMap& map : plan) {
    texels += static_cast<std::size_t>(map.viewpoint.size.width) * map.viewpoint.size.height;
  }
  return texels;
}

/// What the views that have maps of their own need between them.
struct JointNeeds {
  explicit JointNeeds(std::span<const ViewLighting> lightings) {
    for (const auto& [view, inView, receivers, own, listed] : lightings) {
      if (own.empty()) continue;
      if (first == nullptr) {
        first = view;
        all = receivers;
      }
      const Vec3 shift = view->camera.eye() - first->camera.eye();
      cameras.push_back(view->camera);
      all.box.extend(Box{receivers.box.min + shift, receivers.box.max + shift});
      all.nearest = std::min(all.nearest, receivers.nearest);
      all.farthest = std::max(all.farthest, receivers.farthest);
      ownTexels += texelsOf(own);
    }
  }

  const RenderView* first = nullptr;
  std::vector<Viewpoint> cameras;
  Receivers all;
  std::size_t ownTexels = 0;
};

/// The views that make up the first picture: one, or the sources of a curved lens.
std::span<ViewLighting> firstPictureOf(std::span<ViewLighting> lightings) {
  const View* whole = lightings[0].view->frame.curvedView;
  std::size_t count = 1;
  while (whole != nullptr && count < lightings.size() &&
         lightings[count].view->frame.curvedView == whole) {
    ++count;
  }
  return lightings.first(count);
}

/// A picture's sources must have the same maps, or shadows would change at their borders.
ShadowPlan takeOwnPlan(std::span<ViewLighting> picture, const RenderOptions& options,
                       FrameBuilder& builder) {
  if (picture.size() == 1) {
    findCasters(picture[0].own, builder, *picture[0].view, picture[0].receivers);
    return std::move(picture[0].own);
  }
  const auto [first, cameras, all, ownTexels] = JointNeeds(picture);
  if (first == nullptr) return {};
  const double scale = std::sqrt(static_cast<double>(picture.size()));
  const int mapSize = shadowMapSize({static_cast<int>(options.size.width * scale),
                                     static_cast<int>(options.size.height * scale)});
  FittedShadows fitted = fitSharedShadows(*first, allLightsOf(first->frame, options),
                                          {cameras, all, mapSize, mostCascades});
  picture[0].view->unshadowedLights = fitted.leftOut;
  findCasters(fitted.plan, builder);
  return std::move(fitted.plan);
}

/// The smallest maps that serve the most views. Empty unless they replace several pictures' own.
ShadowPlan sharedPlanOf(std::span<ViewLighting> lightings, const RenderOptions& options) {
  if (firstPictureOf(lightings).size() == lightings.size()) return {};
  const auto [first, cameras, all, ownTexels] = JointNeeds(lightings);
  if (cameras.size() < 2) return {};
  const LightList lights = allLightsOf(first->frame, options);
  const std::size_t maxTexels = std::min(4 * ownTexels, std::size_t{1} << 26);
  auto best = static_cast<std::ptrdiff_t>(lightings.size() - cameras.size() + 1);
  ShadowPlan chosen;
  for (int mapSize = 512; mapSize <= 4096; mapSize *= 2) {
    for (const std::size_t cascades : {std::size_t{1}, mostCascades}) {
      if (best == std::ssize(lightings)) return chosen;
      ShadowPlan plan = fitSharedShadows(*first, lights, {cameras, all, mapSize, cascades}).plan;
      const std::ptrdiff_t served = std::ranges::count_if(
          lightings, [&](const ViewLighting& lighting) { return canUse(plan, lighting); });
      if (served <= best || texelsOf(plan) > maxTexels) continue;
      best = served;
      chosen = std::move(plan);
    }
  }
  return chosen;
}

}  // namespace

void lightViews(std::span<RenderView> views, const RenderOptions& options, const Panorama& panorama,
                FrameBuilder& builder,
                const std::function<void(std::span<RenderView* const>, const ShadowPlan&)>& draw) {
  std::vector<ViewLighting> lightings(views.size());
  parallelFor(views.size(), 8, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      lightings[index] = lightingOf(views[index], options, builder);
    }
  });

  ShadowPlan shared = sharedPlanOf(lightings, options);
  std::vector<RenderView*> sharing;
  for (std::span<ViewLighting> rest = lightings; !rest.empty();) {
    const std::span<ViewLighting> picture = firstPictureOf(rest);
    rest = rest.subspan(picture.size());
    const bool shares = std::ranges::all_of(
        picture, [&](const ViewLighting& lighting) { return canUse(shared, lighting); });
    ShadowPlan own = shares ? ShadowPlan() : takeOwnPlan(picture, options, builder);
    std::vector<RenderView*> apart;
    for (const ViewLighting& lighting : picture) {
      setSky(*lighting.view, lighting.lights, options, panorama);
      setLights(lighting, shares ? shared : own);
      (shares ? sharing : apart).push_back(lighting.view);
    }
    if (shares) continue;
    draw(apart, own);
    recycle(std::move(own), builder);
  }
  if (sharing.empty()) return;
  findCasters(shared, builder);
  draw(sharing, shared);
  recycle(std::move(shared), builder);
}

}  // namespace coppice::detail::render
