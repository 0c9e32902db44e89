#include "render/light/sky.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "render/texture/image_prep.h"

namespace coppice::detail::render {
namespace {

/// A patch of light with soft edges, in degrees of azimuth and elevation.
struct SoftLight {
  Vec2 center;
  Vec2 halfSize;
  Vec3 radiance;
};

Vec3 skyRadiance(const Vec2& angles) {
  static const std::array<SoftLight, 4> lights{{{{-132, 40}, {20, 18}, {1.9, 1.82, 1.68}},
                                                {{80, 2}, {12, 38}, {1.05, 1.12, 1.25}},
                                                {{-25, 38}, {26, 12}, {1.0, 1.0, 1.05}},
                                                {{-142, -14}, {13, 30}, {1.0, 0.98, 0.94}}}};
  const Vec3 zenith(0.33, 0.37, 0.45);
  const Vec3 horizon(0.58, 0.58, 0.58);
  const Vec3 farGround(0.44, 0.43, 0.41);
  const Vec3 nadir(0.17, 0.16, 0.15);

  const double height = std::sin(angles.y);
  const double fromHorizon = 1 - std::pow(1 - std::abs(height), 2.5);
  Vec3 radiance =
      glm::mix(glm::mix(farGround, nadir, fromHorizon), glm::mix(horizon, zenith, fromHorizon),
               glm::smoothstep(-0.05, 0.03, height));
  for (const SoftLight& light : lights) {
    const Vec2 offset = glm::abs(angles * (180 / pi) - light.center) / light.halfSize;
    const double distance = std::sqrt(glm::length(offset * offset));  // A rounded square.
    radiance += light.radiance * (1 - glm::smoothstep(0.75, 1.2, distance));
  }
  return radiance;
}

}  // namespace

Vec2 skyAnglesOf(int x, int y, Size size) {
  return {2 * pi * ((x + 0.5) / size.width - 0.5), pi * (0.5 - (y + 0.5) / size.height)};
}

Vec3 skyDirectionOf(const Vec2& angles) {
  const double level = std::cos(angles.y);
  return {level * std::sin(angles.x), std::sin(angles.y), -level * std::cos(angles.x)};
}

const ImageData& builtInSky() {
  static const ImageData sky = [] {
    const Size size{256, 128};
    std::vector<float> samples;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const Color color(skyRadiance(skyAnglesOf(x, y, size)));
        samples.insert(samples.end(), {color.r, color.g, color.b});
      }
    }
    return ImageData(size, 3, Array<float>(std::move(samples)));
  }();
  return sky;
}

Vec3 skySunDirection() { return skyDirectionOf({radians(-140), radians(48)}); }

Mat3 skyFromWorld(Axis up, double rotation) {
  const Mat3 upright = up == Axis::Z ? Mat3(0, 0, 1, 1, 0, 0, 0, 1, 0) : Mat3(1);
  return glm::mat3_cast(glm::angleAxis(-rotation, Vec3(0, 1, 0))) * upright;
}

Irradiance irradianceOf(const ImageData& panorama) {
  // Each harmonic's squared normalisation, times the cosine lobe's weight for its band.
  constexpr std::array<double, 9> weights{1,        2,        2,        2,        15 / 4.0,
                                          15 / 4.0, 15 / 4.0, 5 / 16.0, 15 / 16.0};
  const ImageData small = preparedImage(panorama, TextureEncoding::SrgbColor, 256);
  // A tiny panorama still needs enough directions.
  const Size grid{std::max(small.size().width, 64), std::max(small.size().height, 32)};
  std::array<Vec3, 9> sums{};
  double area = 0;
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      const Vec2 angles = skyAnglesOf(x, y, grid);
      const Vec3 d = skyDirectionOf(angles);
      const double solidAngle = std::cos(angles.y);
      const Vec3 radiance(linearPixel(small, x * small.size().width / grid.width,
                                      y * small.size().height / grid.height,
                                      TextureEncoding::SrgbColor));
      const std::array terms{1.0,
                             d.x,
                             d.y,
                             d.z,
                             d.x * d.y,
                             d.y * d.z,
                             d.x * d.z,
                             3 * d.z * d.z - 1,
                             d.x * d.x - d.y * d.y};
      for (std::size_t term = 0; term < terms.size(); ++term) {
        sums[term] += radiance * (terms[term] * solidAngle);
      }
      area += solidAngle;
    }
  }
  Irradiance result{};
  for (std::size_t term = 0; term < result.size(); ++term) {
    result[term] = sums[term] * (weights[term] / area);
  }
  return result;
}

}  // namespace coppice::detail::render
