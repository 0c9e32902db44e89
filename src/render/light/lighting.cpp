#include "render/light/lighting.h"

#include <algorithm>

#include "coppice/core/parallel.h"

namespace coppice::detail::render {
namespace {

/// A shot's lights, and the maps that it would have on its own.
struct Survey {
  Shot* shot = nullptr;
  LightList lights;
  Receivers receivers;
  ShadowPlan own;
};

Survey surveyOf(Shot& shot, const RenderOptions& options, const FrameBuilder& builder) {
  const auto anyIs = [&](Model model) {
    return std::ranges::any_of(shot.batches,
                               [&](const Batch& batch) { return batch.surface.model == model; });
  };
  Survey survey{&shot};
  const bool lit = options.outputs.color && options.shading == Shading::Lit;
  shot.reflects = lit && anyIs(Model::Pbr);
  if (!lit || (!shot.reflects && !anyIs(Model::Phong))) return survey;

  survey.lights = lightsOf(shot.frame, options.environment);
  if (options.shadows &&
      std::ranges::any_of(survey.lights.entries, &LightList::Entry::castsShadows)) {
    survey.receivers = findReceivers(shot, builder);
    survey.own = fitShadows(shot, survey.lights, survey.receivers);
  }
  return survey;
}

void setSky(Shot& shot, const LightList& lights, const RenderOptions& options,
            const Panorama& panorama) {
  LightingBlock& block = shot.lighting;
  if (shot.reflects || lights.skyForPhong > 0) {
    std::ranges::transform(panorama.irradiance(), block.irradiance.begin(),
                           [](const Color& term) { return Vec4f(term, 0); });
  }
  const Mat3 sky = skyFromWorld(shot.frame.up, options.environment.rotation);
  block.skyFromWorld = {Vec4f(sky[0], 0), Vec4f(sky[1], 0), Vec4f(sky[2], 0)};
  block.ambient = lights.ambient;
  block.skyForPbr = lights.skyForPbr;
  block.skyForPhong = lights.skyForPhong;
}

void setLights(Shot& shot, const LightList& lights, const ShadowPlan& plan) {
  LightingBlock& block = shot.lighting;
  for (std::size_t index = 0; index < plan.size(); ++index) {
    block.shadows[index] = shadowRecordOf(plan[index], shot.camera.eye());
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
  shot.lightFeatures = features;
}

bool isServedBy(const ShadowPlan& plan, const Survey& survey) {
  return servesAsWell(plan, survey.own, *survey.shot, survey.receivers);
}

std::size_t texelsOf(const ShadowPlan& plan) {
  const std::size_t side = plan.empty() ? 0 : plan[0].viewpoint.size.width;
  return plan.size() * side * side;
}

/// The smallest maps that serve the most shots. Empty unless they replace several shots' own.
ShadowPlan sharedPlanOf(std::span<const Survey> surveys) {
  const auto first =
      std::ranges::find_if(surveys, [](const Survey& one) { return !one.own.empty(); });
  if (first == surveys.end()) return {};
  std::vector<Viewpoint> cameras;
  Receivers all = first->receivers;
  std::size_t ownTexels = 0;
  for (const auto& [shot, lights, receivers, own] : surveys) {
    if (own.empty()) continue;
    const Vec3 shift = shot->camera.eye() - first->shot->camera.eye();
    cameras.push_back(shot->camera);
    all.box.extend(Box{receivers.box.min + shift, receivers.box.max + shift});
    all.nearest = std::min(all.nearest, receivers.nearest);
    all.farthest = std::max(all.farthest, receivers.farthest);
    ownTexels += texelsOf(own);
  }

  const std::size_t mostTexels = std::min(4 * ownTexels, std::size_t{1} << 26);
  auto best = static_cast<std::ptrdiff_t>(surveys.size() - cameras.size() + 1);
  ShadowPlan chosen;
  for (int mapSize = 512; mapSize <= 4096; mapSize *= 2) {
    for (const std::size_t cascades : {std::size_t{1}, maxShadowMaps}) {
      if (best == std::ssize(surveys)) return chosen;
      ShadowPlan plan =
          fitSharedShadows(*first->shot, first->lights, {cameras, all, mapSize, cascades});
      const std::ptrdiff_t served = std::ranges::count_if(
          surveys, [&](const Survey& survey) { return isServedBy(plan, survey); });
      if (served <= best || texelsOf(plan) > mostTexels) continue;
      best = served;
      chosen = std::move(plan);
    }
  }
  return chosen;
}

}  // namespace

void lightShots(std::span<Shot> shots, const RenderOptions& options, const Panorama& panorama,
                FrameBuilder& builder,
                const std::function<void(std::span<Shot* const>, const ShadowPlan&)>& draw) {
  std::vector<Survey> surveys(shots.size());
  parallelFor(shots.size(), 8, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      surveys[index] = surveyOf(shots[index], options, builder);
    }
  });

  ShadowPlan shared = sharedPlanOf(surveys);
  std::vector<Shot*> sharing;
  for (Survey& survey : surveys) {
    setSky(*survey.shot, survey.lights, options, panorama);
    const bool shares = isServedBy(shared, survey);
    setLights(*survey.shot, survey.lights, shares ? shared : survey.own);
    if (shares) {
      sharing.push_back(survey.shot);
      continue;
    }
    ShadowPlan own = std::move(survey.own);
    findCasters(own, builder, *survey.shot, survey.receivers);
    draw({&survey.shot, 1}, own);
    recycle(std::move(own), builder);
  }
  if (sharing.empty()) return;
  findCasters(shared, builder);
  draw(sharing, shared);
  recycle(std::move(shared), builder);
}

}  // namespace coppice::detail::render
