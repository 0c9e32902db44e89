#pragma once

#include <cmath>
#include <filesystem>
#include <vector>

#include "coppice/procscene/procedural_pages.h"
#include "coppice/render/render_options.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/light.h"
#include "coppice/scene/scene.h"

/// 131 km by 131 km of land and forest, of which only what is near the camera exists.
namespace world {

using namespace coppice;

inline const Color haze{0.62F, 0.74F, 0.88F};
inline const Vec3 towardsSun = glm::normalize(Vec3(-0.35, 0.48, 0.8));
inline constexpr double visibility = 19'000;

inline void build(Scene& scene, const proc::Procedure& tile) {
  scene.root().addChild(proceduralTiles(tile, {.size = 131'072, .levels = 9, .reach = 1.5}));
  scene.root().add<Fog>(haze, visibility);
  const auto sun = scene.root().add<DirectionalLight>();
  sun->setDirection(-towardsSun);
  sun->setColor({1, 0.92F, 0.78F});
  sun->setIntensity(1.25F);
  sun->setCastsShadows(true);
}

/// Where the route is after so many metres, at sea level. It winds eastwards, and is longer than
/// that.
inline Vec3 route(double distance) {
  return {distance - 20'000, 0, 2500 * std::sin(distance / 4000)};
}

inline View viewAlong(const Vec3& eye, const Vec3& direction) {
  return {.worldFromCamera = lookAlong(eye, direction),
          .lens = {.fieldOfView = radians(50), .nearClip = 2, .farClip = 1.5 * visibility}};
}

/// A panorama whose horizon has the colour of the fog.
inline Environment sky() {
  constexpr int height = 128;
  const Color zenith(0.13F, 0.33F, 0.78F);
  std::vector<float> samples;
  for (int row = 0; row < height; ++row) {
    const double up = std::cos(pi * (row + 0.5) / height);
    const auto clear = static_cast<float>(1 - std::exp(-4 * std::max(up - 0.02, 0.0)));
    const Color color = glm::mix(haze, zenith, clear);
    for (int column = 0; column < 2 * height; ++column) {
      samples.insert(samples.end(), {color.x, color.y, color.z});
    }
  }
  return {.image = ImageData({2 * height, height}, 3, std::move(samples)),
          .intensity = 1,
          .visible = true};
}

}  // namespace world
