// Drawing shadow maps for each of many views would cost more than the views. So this looks for one
// set that is as sharp as the views' own, and only those that it fails get maps of their own.

#include "render/light/lighting.h"

#include <algorithm>

#include "coppice/core/parallel.h"

namespace coppice::detail::render {
namespace {

/// A view's lights, and the maps that it would have on its own.
struct ViewLighting {
  RenderView* view = nullptr;
  LightList lights;
  Receivers receivers;
  ShadowPlan own;
};

ViewLighting lightingOf(RenderView& view, const RenderOptions& options,
                        const FrameBuilder& builder) {
  const auto anyIs = [&](Model model) {
    return std::ranges::any_of(view.batches,
                               [&](const Batch& batch) { return batch.material.model == model; });
  };
  ViewLighting lighting{&view};
  const bool lit = options.outputs.color && options.shading == Shading::Lit;
  view.reflects = lit && anyIs(Model::Pbr);
  if (!lit || (!view.reflects && !anyIs(Model::Phong))) return lighting;

  lighting.lights = lightsOf(view.frame, options.environment);
  if (options.shadows &&
      std::ranges::any_of(lighting.lights.entries, &LightList::Entry::castsShadows)) {
    lighting.receivers = findReceivers(view, builder);
    lighting.own = fitShadows(view, lighting.lights, lighting.receivers);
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
  const Mat3 sky = skyFromWorld(view.frame.up, options.environment.rotation);
  block.skyFromWorld = {Vec4f(sky[0], 0), Vec4f(sky[1], 0), Vec4f(sky[2], 0)};
  block.ambient = lights.ambient;
  block.skyForPbr = lights.skyForPbr;
  block.skyForPhong = lights.skyForPhong;
}

void setLights(RenderView& view, const LightList& lights, const ShadowPlan& plan) {
  LightingBlock& block = view.lighting;
  for (std::size_t index = 0; index < plan.size(); ++index) {
    block.shadows[index] = shadowRecordOf(plan[index], view.camera.eye());
  }
  LightFeatures features{
      .count = static_cast<std::uint8_t>(std::min<std::size_t>(lights.entries.size(), 2))};
  block.lightCount = 0;
  for (const LightList::Entry& entry : lights.entries) {
    LightRecord& record = block.lights[block.lightCount++] = entry.record;
    record.shadowMapCount = std::ranges::count(plan, entry.source, &ShadowMap::light);
    if (record.shadowMapCount > 0) {
      record.firstShadowMap =
          std::ranges::find(plan, entry.source, &ShadowMap::light) - plan.begin();
    }
    features.positional |= record.kind != LightKind::Directional;
    features.shadows |= record.shadowMapCount > 0;
    features.cascades |= record.shadowMapCount > 1;
  }
  view.lightFeatures = features;
}

bool canUse(const ShadowPlan& plan, const ViewLighting& lighting) {
  return isAsSharp(plan, lighting.own, *lighting.view, lighting.receivers);
}

std::size_t texelsOf(const ShadowPlan& plan) {
  const std::size_t side = plan.empty() ? 0 : plan[0].viewpoint.size.width;
  return plan.size() * side * side;
}

/// The smallest maps that serve the most views. Empty unless they replace several views' own.
ShadowPlan sharedPlanOf(std::span<const ViewLighting> lightings) {
  const auto first =
      std::ranges::find_if(lightings, [](const ViewLighting& one) { return !one.own.empty(); });
  if (first == lightings.end()) return {};
  std::vector<Viewpoint> cameras;
  Receivers all = first->receivers;
  std::size_t ownTexels = 0;
  for (const auto& [view, lights, receivers, own] : lightings) {
    if (own.empty()) continue;
    const Vec3 shift = view->camera.eye() - first->view->camera.eye();
    cameras.push_back(view->camera);
    all.box.extend(Box{receivers.box.min + shift, receivers.box.max + shift});
    all.nearest = std::min(all.nearest, receivers.nearest);
    all.farthest = std::max(all.farthest, receivers.farthest);
    ownTexels += texelsOf(own);
  }

  const std::size_t maxTexels = std::min(4 * ownTexels, std::size_t{1} << 26);
  auto best = static_cast<std::ptrdiff_t>(lightings.size() - cameras.size() + 1);
  ShadowPlan chosen;
  for (int mapSize = 512; mapSize <= 4096; mapSize *= 2) {
    for (const std::size_t cascades : {std::size_t{1}, maxShadowMaps}) {
      if (best == std::ssize(lightings)) return chosen;
      ShadowPlan plan =
          fitSharedShadows(*first->view, first->lights, {cameras, all, mapSize, cascades});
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

  ShadowPlan shared = sharedPlanOf(lightings);
  std::vector<RenderView*> sharing;
  for (ViewLighting& lighting : lightings) {
    setSky(*lighting.view, lighting.lights, options, panorama);
    const bool shares = canUse(shared, lighting);
    setLights(*lighting.view, lighting.lights, shares ? shared : lighting.own);
    if (shares) {
      sharing.push_back(lighting.view);
      continue;
    }
    ShadowPlan own = std::move(lighting.own);
    findCasters(own, builder, *lighting.view, lighting.receivers);
    draw({&lighting.view, 1}, own);
    recycle(std::move(own), builder);
  }
  if (sharing.empty()) return;
  findCasters(shared, builder);
  draw(sharing, shared);
  recycle(std::move(shared), builder);
}

}  // namespace coppice::detail::render
