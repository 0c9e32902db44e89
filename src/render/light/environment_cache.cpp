#include "render/light/environment_cache.h"

#include <algorithm>

namespace coppice::detail::render {

std::shared_ptr<const Panorama> EnvironmentCache::select(std::span<RenderView> views,
                                                         const Environment& environment) {
  const Frame& first = views.front().frame;
  const SkyData* sky = physicalSkyOf(first, environment);
  if (sky == nullptr) return panoramas_.get(environment.image);

  const Entry& entry = entryOf(*sky);
  daylight_.emplace(entry.colors, *sky, environment, first.up);
  for (RenderView& view : views) view.frame.daylight = &*daylight_;
  return entry.panorama;
}

const EnvironmentCache::Entry& EnvironmentCache::entryOf(SkyData sky) {
  // Each frame applies these for itself.
  sky.hazeDistance = 0;
  sky.intensity = 1;
  sky.backdrop = true;
  if (const auto found = std::ranges::find(skies_, sky, &Entry::sky); found != skies_.end()) {
    std::rotate(skies_.begin(), found, found + 1);
    return skies_.front();
  }
  if (!atmosphere_ || !atmosphere_->isMadeOf(sky.turbidity, sky.groundAlbedo)) {
    atmosphere_.emplace(sky.turbidity, sky.groundAlbedo);
  }
  constexpr std::size_t capacity = 8;
  if (skies_.size() == capacity) skies_.pop_back();
  const DaylightBlock colors = daylightColorsOf(sky, *atmosphere_);
  return *skies_.insert(skies_.begin(),
                        {sky, colors, std::make_shared<const Panorama>(colors, sky.groundAlbedo)});
}

}  // namespace coppice::detail::render
