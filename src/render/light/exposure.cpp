// An incident-light meter. It draws the lit surfaces as if they were matt and white, and divides
// out what colour they still have, so a dark object reads as a bright one does.
// Pictures have eight bits, so it tries exposures in steps until the brightest part is in range.

#include "render/light/exposure.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "render/light/daylight.h"

namespace coppice::detail::render {
namespace {

// Light is measured in units that make a white surface white. Between these two, it is left alone.
constexpr float dimLight = 0.35F;
constexpr float strongLight = 1.5F;

constexpr float clippedLight = std::numeric_limits<float>::infinity();

/// The mean of the values between two quantiles, which is steadier than any one of them.
float meanBetween(std::span<const float> sorted, double from, double to) {
  const auto last = static_cast<double>(sorted.size() - 1);
  const auto begin = sorted.begin() + std::lround(from * last);
  const auto end = sorted.begin() + std::lround(to * last) + 1;
  return std::accumulate(begin, end, 0.0F) / static_cast<float>(end - begin);
}

/// It keeps the map that gives it its holes.
void makeMattWhite(ShadingMaterial& material) {
  material.color = Rgba(Color(1), material.color.a);
  material.emissive = material.specular = Color(0);
  material.features = 0;
  material.maps &= material.alphaMode == AlphaMode::Opaque ? 0 : bitOf(TextureSlot::BaseColor);
  if (material.model == Model::Pbr) material.factors = {0, 1, 1, 0};
}

class LightMeter {
 public:
  LightMeter(const Frame& frame, const RenderOptions& options, const DrawView& draw)
      : draw_(draw), options_(options) {
    constexpr double longestSide = 96;
    const auto [width, height] = options.size;
    const double scale = std::min(longestSide / std::max(width, height), 1.0);
    options_.size = {static_cast<int>(std::ceil(width * scale)),
                     static_cast<int>(std::ceil(height * scale))};
    options_.samples = 1;
    options_.background = Rgba(0);
    options_.environment.visible = false;
    options_.toneMapping = ToneMapping::Off;
    options_.transparentLayers = 0;
    options_.outputs = {};
    options_.pixelRatio = 1;
    options_.culling = false;  // A curved lens's sources must keep the batches below.
    if (const SkyData* sky = physicalSkyOf(frame, options.environment)) {
      options_.environment.sky.emplace(*sky).hazeDistance = 0;
    }

    view_.frame = frame;
    view_.frame.fog = nullptr;
    view_.frame.hud = {};
    view_.camera = viewpointOf(frame.view, options.size, 1);
    view_.camera.size = options_.size;
    view_.batches = batchesOf(view_.frame.world);
    std::erase_if(view_.batches, [](const Batch& batch) {
      return !batch.material.lit() || batch.draw->style.overlay;
    });
    for (Batch& batch : view_.batches) makeMattWhite(batch.material);
    sortForDrawing(view_.batches);
    if (!view_.batches.empty()) colors_ = picture(Shading::BaseColor, 1);
  }

  /// The light on each pixel that shows a surface, from the least to the most.
  std::vector<float> read(float exposure) {
    if (colors_.empty()) return {};
    constexpr float sheen = 0.04F;  // Even a black surface reflects this much.
    const std::vector<std::uint8_t> lit = picture(Shading::Lit, exposure);
    std::vector<float> lights;
    for (std::size_t first = 0; first < lit.size(); first += 4) {
      if (colors_[first + 3] == 0) continue;
      const float shown = brightestChannel(&lit[first]);
      const float albedo = std::lerp(brightestChannel(&colors_[first]), 1.0F, sheen);
      lights.push_back(shown > 0.995F ? clippedLight : shown / (albedo * exposure));
    }
    std::ranges::sort(lights);
    return lights;
  }

 private:
  static float brightestChannel(const std::uint8_t* rgb) {
    return linearFromSrgb(static_cast<float>(std::max({rgb[0], rgb[1], rgb[2]})) / 255);
  }

  std::vector<std::uint8_t> picture(Shading shading, float exposure) {
    std::vector<std::uint8_t> bytes(std::size_t{4} * options_.size.width * options_.size.height);
    options_.shading = shading;
    options_.exposure = exposure;
    view_.pixels = {.color = bytes};
    draw_(view_, options_);
    return bytes;
  }

  const DrawView& draw_;
  RenderOptions options_;
  RenderView view_;
  std::vector<std::uint8_t> colors_;
};

bool withinTwofold(double left, double right) { return left <= 2 * right && right <= 2 * left; }

}  // namespace

std::optional<float> meterExposure(const Frame& frame, const RenderOptions& options,
                                   const DrawView& draw) {
  if (options.shading != Shading::Lit || !options.outputs.color) return {};
  constexpr float step = 16;
  constexpr int maxSteps = 8;
  LightMeter meter(frame, options, draw);
  float exposure = 0.25F;
  std::vector<float> lights = meter.read(exposure);
  if (lights.empty()) return {};

  // Highlights and lamps' own surroundings may burn out, so the brightest few are let off.
  float strong = meanBetween(lights, 0.92, 0.97);
  for (int count = 0; strong == clippedLight && count < maxSteps; ++count) {
    exposure /= step;
    strong = meanBetween(meter.read(exposure), 0.92, 0.97);
  }
  if (strong == clippedLight) return exposure;
  // Both curves start from 1, so a scene just past either bound does not jump.
  if (strong > strongLight) return std::lerp(1.0F, strongLight, strongLight / strong) / strong;

  // A physical sky is exposed for its hour already, and its night must stay dark.
  if (physicalSkyOf(frame, options.environment) != nullptr && frame.lights.empty()) return 1;

  // Small pools of light in the dark are meant so, and keep a scene from being brightened.
  float peak = meanBetween(lights, 0.99, 0.998);
  for (int count = 0; peak * exposure < 0.5F / step && peak < dimLight && count < maxSteps / 2;
       ++count) {
    exposure *= step;
    const float finer = meanBetween(meter.read(exposure), 0.99, 0.998);
    if (finer == clippedLight) break;
    peak = finer;
  }
  return peak > 0 && peak < dimLight ? (2 * dimLight - peak) / peak : 1;
}

HeldExposure::Conditions HeldExposure::conditionsOf(const Frame& frame,
                                                    const RenderOptions& options) {
  const ImageData& panorama = options.environment.image;
  Conditions conditions{
      .power = options.environment.intensity.value_or(1),
      .size = frame.sceneBounds.empty() ? 0 : glm::length(frame.sceneBounds.size()),
      .light = frame.lights.empty() ? nullptr : frame.lights.front().light,
      .panorama = panorama.floats().data()};
  for (const PlacedLight& placed : frame.lights) conditions.power += placed.light->intensity();
  return conditions;
}

void HeldExposure::apply(RenderOptions& options, const Frame& frame, const DrawView& draw) {
  const float factor = factorFor(frame, options, draw);
  options.exposure *= factor;
  constexpr float fill = 0.15F;
  Environment& sky = options.environment;
  if (factor < fill && !sky.intensity && sky.image.empty() &&
      physicalSkyOf(frame, sky) == nullptr) {
    sky.intensity = std::min(fill / factor, 1e30F);
  }
}

float HeldExposure::factorFor(const Frame& frame, const RenderOptions& options,
                              const DrawView& draw) {
  const Conditions now = conditionsOf(frame, options);
  if (metered_ && now.light == metered_->light && now.panorama == metered_->panorama &&
      withinTwofold(now.power, metered_->power) && withinTwofold(now.size, metered_->size)) {
    return factor_;
  }
  if (const std::optional<float> factor = meterExposure(frame, options, draw)) {
    factor_ = *factor;
    metered_ = now;
  }
  return factor_;
}

}  // namespace coppice::detail::render
