#include "render/gl/light/lighting.h"

#include <algorithm>

namespace coppice::detail::render::gl {
namespace {

/// About one texel for each pixel, so that the filter's width gives a soft edge.
int shadowMapSize(Size picture) {
  const int side = std::max(picture.width, picture.height);
  if (side <= 512) return 512;
  return side <= 1600 ? 1024 : 2048;
}

LightFeatures featuresOf(const LightList& lights) {
  LightFeatures features{
      .count = static_cast<std::uint8_t>(std::min<std::size_t>(lights.entries.size(), 2))};
  for (const LightList::Entry& entry : lights.entries) {
    features.positional |= entry.record.kind != LightKind::Directional;
    features.shadows |= entry.record.shadowMapCount > 0;
    features.cascades |= entry.record.shadowMapCount > 1;
  }
  return features;
}

}  // namespace

LightFeatures Lighting::prepare(const Frame& frame, std::span<const Batch> batches,
                                const Viewpoint& camera, const RenderOptions& options) {
  const auto anyIs = [&](Model model) {
    return std::ranges::any_of(batches,
                               [&](const Batch& batch) { return batch.surface.model == model; });
  };
  const bool pbr = anyIs(Model::Pbr);
  if (!pbr && !anyIs(Model::Phong)) return {};

  LightList lights = lightsOf(frame, options.environment);
  if (options.shadows) castShadows(frame, batches, camera, lights);
  if (pbr) environment_->bindReflections();
  if (pbr || lights.skyForPhong > 0) {
    std::ranges::transform(environment_->irradiance(), block_.irradiance.begin(),
                           [](const Color& term) { return Vec4f(term, 0); });
  }

  const Mat3 sky = skyFromWorld(frame.up, options.environment.rotation);
  block_.skyFromWorld = {Vec4f(sky[0], 0), Vec4f(sky[1], 0), Vec4f(sky[2], 0)};
  block_.ambient = lights.ambient;
  block_.skyForPbr = lights.skyForPbr;
  block_.skyForPhong = lights.skyForPhong;
  block_.lightCount = static_cast<std::int32_t>(lights.entries.size());
  std::ranges::transform(lights.entries, block_.lights.begin(), &LightList::Entry::record);
  uploadBlock(buffer_, block::lighting, block_);
  return featuresOf(lights);
}

void Lighting::castShadows(const Frame& frame, std::span<const Batch> batches,
                           const Viewpoint& camera, LightList& lights) {
  const auto casting = static_cast<std::size_t>(
      std::ranges::count_if(lights.entries, &LightList::Entry::castsShadows));
  if (casting == 0) return;
  const Vec3 eye = camera.eye();
  ShadowFitter fitter{
      camera, findReceivers(frame, batches, camera), {}, shadowMapSize(camera.size)};
  if (fitter.receivers.box.empty()) return;
  fitter.casters = {frame.sceneBounds.min - eye, frame.sceneBounds.max - eye};
  fitter.casters.extend(fitter.receivers.box);

  const std::size_t mapsEach = std::max<std::size_t>(maxShadowMaps / casting, 1);
  std::vector<ShadowView> views;
  for (auto& [record, castsShadows] : lights.entries) {
    if (!castsShadows || views.size() == maxShadowMaps) continue;
    record.firstShadowMap = static_cast<std::int32_t>(views.size());
    for (const ShadowView& view : fitter.viewsOf(record, mapsEach)) {
      block_.shadows[views.size()] = shadowRecordOf(view, fitter.mapSize);
      views.push_back(view);
      ++record.shadowMapCount;
    }
  }
  if (!views.empty()) shadowMaps_.draw(views, eye, fitter.mapSize);
}

}  // namespace coppice::detail::render::gl
