// From the atmosphere's radiance to a sky that looks right at an exposure of 1.
//
// Real skies span far more than a picture can: the horizon is ten times the zenith, and noon a
// hundred times dusk. So both ranges are compressed, as an eye or a camera would, and hues are
// kept. The result is fitted by a smooth function, which the backdrop, the haze and the reflections
// all evaluate. They therefore agree exactly, and need no texture.

#include "render/light/daylight.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace coppice::detail::render {
namespace {

constexpr double eyeHeight = 0.5;  // In kilometres.
constexpr double cloudHeight = 3;

double daylightLuminance(const Vec3& color) {
  return glm::dot(color, Vec3(0.2126, 0.7152, 0.0722));
}

double strongestChannel(const Vec3& color) { return std::max({color.r, color.g, color.b}); }

struct SkySample {
  double height;  ///< The sine of its elevation.
  double cosine;  ///< Of its angle from the sun.
  Vec3 color;
};

/// Over half of the dome, which is symmetric. They lie closest by the horizon and the sun.
std::vector<SkySample> sampleDome(const Atmosphere& atmosphere, double sunElevation) {
  constexpr int rows = 24;
  constexpr int columns = 16;
  const Vec3 night(0.8e-5, 1.8e-5, 5.2e-5);
  const Vec3 toSun = skyDirectionOf({0, sunElevation});
  std::vector<SkySample> samples;
  for (int row = 0; row < rows; ++row) {
    const double elevation = pi / 2 * std::pow(row / (rows - 1.0), 2);
    for (int column = 0; column < columns; ++column) {
      const double azimuth = pi * std::pow(column / (columns - 1.0), 1.5);
      const Vec3 direction = skyDirectionOf({azimuth, elevation});
      // The lowest two degrees of a real sky are a dull brown, so the horizon is lifted past them.
      const Vec3 lifted = skyDirectionOf({azimuth, elevation + 0.035 * (1 - direction.y)});
      samples.push_back(
          {direction.y, glm::dot(direction, toSun),
           atmosphere.radiance(eyeHeight, lifted, toSun) + night * (2 - direction.y)});
    }
  }
  return samples;
}

void exposeSky(std::vector<SkySample>& samples) {
  const auto brightnessOf = [](const Vec3& color) {
    return (strongestChannel(color) + daylightLuminance(color)) / 2;
  };
  const auto softMin = [](double a, double b, double sharpness) {
    return a / std::pow(1 + std::pow(a / b, sharpness), 1 / sharpness);
  };
  double logSum = 0;
  for (SkySample& sample : samples) {
    // Three wavelengths pass from blue to orange through a green that a whole spectrum lacks.
    Vec3& color = sample.color;
    color.g = softMin(color.g, 0.55 * (color.r + color.b), 12);
    logSum += std::log(daylightLuminance(color));
  }
  const double key = std::exp(logSum / static_cast<double>(samples.size()));
  const double exposedKey = 0.55 * std::pow(key / 0.04, 0.26);
  for (SkySample& sample : samples) {
    const double brightness = exposedKey * std::pow(brightnessOf(sample.color) / key, 0.62);
    const double saturation = 1.25 - 0.45 * std::pow(1 - sample.height, 12);
    const Vec3 hue = glm::pow(sample.color, Vec3(saturation));
    sample.color = hue * (softMin(brightness, 0.92, 3) / brightnessOf(hue));
  }
}

using SkyBasis = std::array<double, DaylightBlock::skyTerms>;

/// As `cpClearSky` in `shading/clear_sky.glsl`.
SkyBasis skyBasisAt(const SkySample& sample) {
  const double rise = 1.2 * sample.height / (sample.height + 0.2);
  SkyBasis basis{1, sample.cosine, sample.cosine * sample.cosine,
                 0.2 / std::sqrt(2.04 - 2 * sample.cosine)};
  for (std::size_t term = 4; term < basis.size(); ++term) basis[term] = basis[term - 4] * rise;
  return basis;
}

/// Least squares in the logarithm, so that errors are relative and no colour is negative.
std::array<Vec4f, DaylightBlock::skyTerms> fitSky(const std::vector<SkySample>& samples) {
  constexpr std::size_t count = DaylightBlock::skyTerms;
  std::array<SkyBasis, count> matrix{};
  std::array<Vec3, count> sums{};
  for (const SkySample& sample : samples) {
    const SkyBasis basis = skyBasisAt(sample);
    const Vec3 power = glm::log2(sample.color);
    for (std::size_t row = 0; row < count; ++row) {
      sums[row] += power * basis[row];
      for (std::size_t at = 0; at < count; ++at) matrix[row][at] += basis[row] * basis[at];
    }
  }
  // With the sun overhead the terms are not independent. A ridge makes the matrix positive
  // definite, so elimination needs no pivoting.
  for (std::size_t row = 0; row < count; ++row) matrix[row][row] += 1e-6;
  for (std::size_t pivot = 0; pivot < count; ++pivot) {
    for (std::size_t row = 0; row < count; ++row) {
      const double factor = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
      sums[row] -= sums[pivot] * factor;
      for (std::size_t at = 0; at < count; ++at) matrix[row][at] -= matrix[pivot][at] * factor;
    }
  }
  std::array<Vec4f, count> terms{};
  for (std::size_t row = 0; row < count; ++row) terms[row] = Vec4f(sums[row] / matrix[row][row], 0);
  return terms;
}

/// It has the hue of the transmittance, but fades far less.
Vec3 exposedSunlight(const Atmosphere& atmosphere, double height, double elevation) {
  const Vec3 passed = atmosphere.transmittance(height, std::sin(std::max(elevation, 0.02)));
  return passed / std::pow(strongestChannel(passed), 0.75);
}

Vec3 meanOfUpperSky(const std::vector<SkySample>& samples) {
  Vec4 sum(0);
  for (const SkySample& sample : samples) {
    if (sample.height > 0.18) sum += Vec4(sample.color, 1);
  }
  return Vec3(sum) / sum.w;
}

Vec3 desaturated(const Vec3& color, double share) {
  return glm::mix(color, Vec3(daylightLuminance(color)), share);
}

}  // namespace

DaylightBlock daylightColorsOf(const SkyData& sky, const Atmosphere& atmosphere) {
  const double elevation = sky.sunElevation;
  std::vector<SkySample> samples = sampleDome(atmosphere, elevation);
  exposeSky(samples);

  // A high sun falls squarely on the ground, and would burn it out.
  const double sunStrength = (1.3 - 0.35 * std::sin(elevation)) *
                             glm::smoothstep(-0.015, 0.02, elevation) *
                             (1 - 0.75 * glm::smoothstep(0.6F, 1.0F, sky.cloudCover));
  // Clouds keep the sun after the ground has lost it.
  const Vec3 onClouds =
      exposedSunlight(atmosphere, cloudHeight, elevation) * glm::smoothstep(-0.17, 0.02, elevation);
  return {.toSun = skyDirectionOf({sky.sunAzimuth, elevation}),
          .cloudCover = sky.cloudCover,
          .sunColor = exposedSunlight(atmosphere, eyeHeight, elevation) * sunStrength,
          .cloudSeed = static_cast<float>(sky.cloudSeed & 0xFFFFFF),
          .cloudLight = 0.82 * onClouds,
          .cloudShade = 0.95 * desaturated(meanOfUpperSky(samples), 0.35) + 0.06 * onClouds,
          .terms = fitSky(samples)};
}

Irradiance whiteBalanced(Irradiance irradiance) {
  for (Color& term : irradiance) term = 0.9 * desaturated(term, 0.45);
  return irradiance;
}

Daylight::Daylight(const DaylightBlock& colors, const SkyData& sky, const Environment& environment,
                   Axis up)
    : block(colors), sunColor(colors.sunColor * sky.intensity), isBackdrop(sky.backdrop) {
  // A sky is saved with its scene, so it turns from Z up to Y up as files do.
  const Mat3 upright = up == Axis::Z ? Mat3(1, 0, 0, 0, 0, -1, 0, 1, 0) : Mat3(1);
  const Mat3 turn = render::skyFromWorld(Axis::Y, environment.rotation) * upright;
  skyFromWorld = turn;
  block.skyFromWorld = {Vec4f(turn[0], 0), Vec4f(turn[1], 0), Vec4f(turn[2], 0)};
  block.hazeDensity = sky.hazeDistance > 0 ? 1 / std::max(sky.hazeDistance, 1e-20F) : 0;
  block.intensity = std::min(sky.intensity * environment.intensity.value_or(1), 1e30F);
  sunDirection = -(glm::transpose(turn) * Vec3(colors.toSun));
}

const SkyData* physicalSkyOf(const Frame& frame, const Environment& environment) {
  if (!environment.image.empty()) return nullptr;
  return environment.sky ? &*environment.sky : frame.sky;
}

Mat3 skyFromWorld(const Frame& frame, const Environment& environment) {
  return frame.daylight != nullptr ? frame.daylight->skyFromWorld
                                   : skyFromWorld(frame.up, environment.rotation);
}

}  // namespace coppice::detail::render
