#include "render/light/light_list.h"

#include <algorithm>
#include <cmath>

#include "render/light/daylight.h"
#include "render/light/sky.h"
#include "render/light/view_slice.h"

namespace coppice::detail::render {
namespace {

/// For photometric lights, the scale and offset that take a cosine to glTF's ramp, about the
/// cut-off angle.
Vec3f coneRecord(const SpotCone& cone, bool photometric) {
  if (!photometric) return {cone.beamWidth, cone.cutOffAngle, cone.cutOffExponent};
  const float outer = std::cos(cone.cutOffAngle);
  const float scale = 1 / std::max(std::cos(cone.beamWidth) - outer, 0.001F);
  return {scale, cone.cutOffAngle, -outer * scale};
}

LightRecord lightRecordOf(const PlacedLight& placed, const Vec3& eye) {
  const Light& light = *placed.light;
  const bool photometric = light.units() == LightUnits::Photometric;
  LightRecord record{
      .direction = placed.direction,
      .color = light.color() * light.intensity() / (photometric ? static_cast<float>(pi) : 1),
      .photometric = photometric ? 1 : 0};
  if (const auto* positional = dynamic_cast<const PositionalLight*>(&light)) {
    const Attenuation& attenuation = positional->attenuation();
    record.kind = LightKind::Point;
    record.position = placed.position - eye;
    record.inverseRange = positional->range() > 0 ? 1 / positional->range() : 0;
    record.attenuation = {attenuation.constant, attenuation.linear, attenuation.quadratic};
  }
  if (const auto* spot = dynamic_cast<const SpotLight*>(&light)) {
    record.kind = LightKind::Spot;
    record.cone = coneRecord(spot->cone(), photometric);
  }
  return record;
}

LightList defaultLights(Axis up, const Environment& environment) {
  const float sky = environment.intensity.value_or(1);
  LightList list{.skyForPbr = sky, .skyForPhong = sky};
  if (environment.image.empty()) {  // A panorama brings its own sun.
    const Vec3 toSun = glm::transpose(skyFromWorld(up, environment.rotation)) * skySunDirection();
    list.entries.push_back({{.direction = -toSun, .color = {0.62F, 0.595F, 0.55F}}, true});
  }
  return list;
}

/// The sun's source comes after those of the frame's own lights.
void addDaylight(LightList& list, const Frame& frame) {
  const Daylight& daylight = *frame.daylight;
  list.skyForPbr = list.skyForPhong = daylight.block.intensity;
  if (daylight.sunColor == Color(0)) return;
  const LightRecord sun{.direction = daylight.sunDirection, .color = daylight.sunColor};
  list.entries.push_back({sun, true, static_cast<int>(frame.lights.size())});
}

}  // namespace

LightList lightsOf(const Frame& frame, const Environment& environment) {
  if (!frame.sceneHasLights && frame.daylight == nullptr)
    return defaultLights(frame.up, environment);

  // Metals are black without a sky, so PBR keeps part of it. Phong follows its formula alone.
  constexpr float skyBesideLights = 0.6F;
  LightList list{
      .skyForPbr = environment.intensity.value_or(environment.image.empty() ? skyBesideLights : 1)};
  if (frame.daylight != nullptr) addDaylight(list, frame);
  const Vec3 eye = frame.view.worldFromCamera[3];
  list.entries.reserve(frame.lights.size());
  for (const PlacedLight& placed : frame.lights) {
    list.ambient += placed.light->color() * placed.light->ambientIntensity();
    const LightRecord record = lightRecordOf(placed, eye);
    if (record.color == Color(0)) continue;
    list.entries.push_back(
        {record, placed.light->castsShadows(), static_cast<int>(&placed - frame.lights.data())});
  }
  const auto ranged = std::ranges::partition(
      list.entries, [](const LightList::Entry& entry) { return entry.record.inverseRange == 0; });
  std::ranges::sort(list.entries.begin(), ranged.begin(), {}, [](const LightList::Entry& entry) {
    return std::pair(entry.record.kind != LightKind::Directional, entry.source);
  });
  return list;
}

void cullLights(LightList& lights, const Viewpoint& camera, const Lens& lens) {
  const std::array<Vec4, 6> planes = planesOfSlice(camera, lens.nearClip, lens.farClip);
  std::erase_if(lights.entries, [&](const LightList::Entry& entry) {
    return entry.record.inverseRange != 0 && !meetsAll(planes, sphereOf(entry.record));
  });
  lights.entries.shrink_to_fit();  // Hundreds of views may each hold a list.
}

}  // namespace coppice::detail::render
