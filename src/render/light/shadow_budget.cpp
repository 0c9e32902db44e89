#include "render/light/shadow_budget.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>

namespace coppice::detail::render {
namespace {

constexpr std::size_t fullSizeMaps = 16;
constexpr int smallestMap = 128;
static_assert(maxShadowMaps <= fullSizeMaps * 16, "all must fit at a quarter of the size");

bool isDirectional(const LightList::Entry& entry) {
  return entry.record.kind == LightKind::Directional;
}

/// The light's brightness halfway out, times the share of the view that it fills that far.
double importanceOf(const LightRecord& light) {
  if (light.kind == LightKind::Directional) return std::numeric_limits<double>::infinity();
  const double distance = std::max(glm::length(Vec3(light.position)), 1e-6);
  const double r = light.inverseRange > 0 ? std::min(0.5 / light.inverseRange, distance) : distance;
  const double divisor = light.photometric != 0
                             ? r * r
                             : std::max(glm::dot(Vec3(1, r, r * r), Vec3(light.attenuation)), 1.0);
  return (light.color.r + light.color.g + light.color.b) / divisor * r * r / (distance * distance);
}

std::vector<const LightList::Entry*> rankedCasters(const ShadowFitter& fitter,
                                                   const LightList& lights) {
  struct Ranked {
    std::tuple<double, float, int> rank;
    const LightList::Entry* entry;
  };
  std::vector<Ranked> ranked;
  for (const LightList::Entry& entry : lights.entries) {
    if (!entry.castsShadows || !fitter.isReachedBy(entry.record)) continue;
    ranked.push_back(
        {{-importanceOf(entry.record), glm::length(entry.record.position), entry.source}, &entry});
  }
  std::ranges::sort(ranked, {}, &Ranked::rank);
  std::vector<const LightList::Entry*> entries(ranked.size());
  std::ranges::transform(ranked, entries.begin(), &Ranked::entry);
  return entries;
}

/// A cube's face needs no more texels than the light's range has pixels.
int usefulSize(const ShadowFitter& fitter, const LightRecord& light) {
  if (!needsCube(light) || light.inverseRange == 0) return fitter.mapSize;
  const double range = 1.0 / light.inverseRange;
  double pixels = smallestMap;
  const auto takeIn = [&](const Viewpoint& camera) {
    const Vec3 offset = Vec3(light.position) + fitter.camera.eye() - camera.eye();
    const double depth = camera.perspective() ? std::max(glm::length(offset) - range, 1e-30) : 1;
    pixels = std::max(pixels, 2 * range / (camera.pixelSize() * depth));
  };
  takeIn(fitter.camera);
  std::ranges::for_each(fitter.otherCameras, takeIn);
  return static_cast<int>(
      std::bit_ceil(static_cast<unsigned>(std::min<double>(pixels, fitter.mapSize))));
}

std::size_t texelsOf(const ShadowShare& share) {
  return share.mapCount * share.mapSize * share.mapSize;
}

/// Doubles the maps of each light in turn, for as long as that helps and there is room.
void enlarge(std::span<ShadowShare> shares, const ShadowFitter& fitter, std::size_t& spareTexels) {
  for (int round = 0; round < 2; ++round) {
    for (ShadowShare& share : shares) {
      const std::size_t more = 3 * texelsOf(share);
      if (more > spareTexels || share.mapSize >= usefulSize(fitter, share.light->record)) continue;
      spareTexels -= more;
      share.mapSize *= 2;
    }
  }
}

}  // namespace

ShadowBudget budgetShadows(const ShadowFitter& fitter, const LightList& lights,
                           std::size_t maxCascades) {
  const std::vector<const LightList::Entry*> casters = rankedCasters(fitter, lights);
  const auto suns = static_cast<std::size_t>(
      std::ranges::count_if(casters, [](const auto* entry) { return isDirectional(*entry); }));
  const std::size_t cascades =
      std::clamp<std::size_t>(fullSizeMaps / std::max<std::size_t>(suns, 1), 1, maxCascades);

  ShadowBudget budget;
  std::size_t spareMaps = maxShadowMaps;
  std::size_t spareTexels = fullSizeMaps * fitter.mapSize * fitter.mapSize;
  for (const LightList::Entry* entry : casters) {
    // Fitting thousands of cubes only to count them would take longer than drawing the maps.
    const bool hopeless = budget.leftOut > 0 && needsCube(entry->record);
    const std::size_t count = hopeless ? 0 : fitter.viewsOf(entry->record, cascades).size();
    if (hopeless || count > spareMaps) {
      ++budget.leftOut;
    } else if (count > 0) {
      const int size = std::min(fitter.mapSize / 4, usefulSize(fitter, entry->record));
      budget.shares.push_back({entry, count, size});
      spareMaps -= count;
      spareTexels -= texelsOf(budget.shares.back());
    }
  }
  const std::span shares(budget.shares);
  enlarge(shares.first(std::min(suns, shares.size())), fitter, spareTexels);
  enlarge(shares.subspan(std::min(suns, shares.size())), fitter, spareTexels);
  return budget;
}

}  // namespace coppice::detail::render
