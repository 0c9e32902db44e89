// Rayleigh and Mie scattering, and absorption by ozone. Light that has scattered more than once is
// taken to be the same in all directions, so all its orders sum as a geometric series (Hillaire, "A
// Scalable and Production Ready Sky and Atmosphere Rendering Technique", 2020).

#include "render/light/atmosphere.h"

#include <algorithm>
#include <cmath>

#include "coppice/core/parallel.h"

namespace coppice::detail::render {
namespace {

constexpr double earthRadius = 6360;
constexpr double airDepth = 100;
constexpr double isotropicPhase = 1 / (4 * pi);

/// From a point in the air to the ground, or else to space.
struct AirPath {
  AirPath(double height, double zenithCosine) : radius(earthRadius + height), cosine(zenithCosine) {
    const double closest2 = radius * radius * (1 - cosine * cosine);
    meetsGround = cosine < 0 && closest2 < earthRadius * earthRadius;
    const double end = meetsGround ? earthRadius : earthRadius + airDepth;
    const double halfChord = std::sqrt(std::max(end * end - closest2, 0.0));
    length = -radius * cosine + (meetsGround ? -halfChord : halfChord);
  }

  /// Calls `visit(distance, radius, stride)`. Steps are shortest at the start, in the thick air.
  template <class Visit>
  void march(int steps, const Visit& visit) const {
    const double unit = length / (steps * steps);
    for (int step = 0; step < steps; ++step) {
      const double along = unit * (step * (step + 1) + 1.0 / 3);
      visit(along, std::sqrt(radius * radius + along * (along + 2 * radius * cosine)),
            unit * (2 * step + 1));
    }
  }

  double radius;
  double cosine;
  bool meetsGround;
  double length;
};

double rayleighPhase(double cosine) { return 0.75 * isotropicPhase * (1 + cosine * cosine); }

/// Henyey and Greenstein's.
double miePhase(double cosine) {
  constexpr double g = 0.8;
  return isotropicPhase * (1 - g * g) / std::pow(1 + g * g - 2 * g * cosine, 1.5);
}

}  // namespace

template <class Function>
Atmosphere::Table::Table(int heights, int cosines, const Function& function)
    : heights_(heights), cosines_(cosines), values_(static_cast<std::size_t>(heights) * cosines) {
  parallelFor(values_.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      const int row = static_cast<int>(index) / cosines;
      const int column = static_cast<int>(index) % cosines;
      const double up = row / (heights - 1.0);
      const double across = 2 * column / (cosines - 1.0) - 1;
      values_[index] = function(airDepth * up * up, across * std::abs(across));
    }
  });
}

Vec3 Atmosphere::Table::at(double height, double cosine) const {
  const Vec2 place(0.5 + std::copysign(0.5, cosine) * std::sqrt(std::abs(cosine)),
                   std::sqrt(std::max(height, 0.0) / airDepth));
  const Vec2 texel = glm::clamp(place, 0.0, 0.999999) * Vec2(cosines_ - 1, heights_ - 1);
  const Vec2 fraction = glm::fract(texel);
  const Vec3* lower = &values_[static_cast<int>(texel.y) * cosines_ + static_cast<int>(texel.x)];
  const Vec3* upper = lower + cosines_;
  return glm::mix(glm::mix(lower[0], lower[1], fraction.x),
                  glm::mix(upper[0], upper[1], fraction.x), fraction.y);
}

Atmosphere::Atmosphere(double turbidity, const Color& groundAlbedo)
    : turbidity_(turbidity), groundAlbedo_(groundAlbedo) {
  transmittance_ =
      Table(24, 64, [this](double height, double cosine) { return transmittance(height, cosine); });
  multipleScattering_ = Table(
      8, 32, [this](double height, double cosine) { return multipleScattering(height, cosine); });
}

// The paper's coefficients, with a quarter more ozone, which keeps a low sun's sky blue.
Atmosphere::Medium Atmosphere::mediumAt(double height) const {
  const Vec3 rayleigh = Vec3(5.802e-3, 13.558e-3, 33.1e-3) * std::exp(-height / 8);
  const Vec3 mie(0.006 * (turbidity_ - 0.8) * std::exp(-height / 1.2));
  const Vec3 ozone =
      Vec3(0.650e-3, 1.881e-3, 0.085e-3) * (1.25 * std::max(1 - std::abs(height - 25) / 15, 0.0));
  constexpr double mieAlbedo = 0.9;
  return {rayleigh, mie, rayleigh + mie / mieAlbedo + ozone};
}

Vec3 Atmosphere::transmittance(double height, double cosine) const {
  const AirPath path(height, cosine);
  if (path.meetsGround) return Vec3(0);
  Vec3 opticalDepth(0);
  path.march(32, [&](double /*along*/, double radius, double stride) {
    opticalDepth += mediumAt(radius - earthRadius).extinction * stride;
  });
  return glm::exp(-opticalDepth);
}

// `source(medium, height, sunCosine)` is the light that a kilometre of air sends towards the eye.
template <class Source>
Atmosphere::Gathered Atmosphere::gather(double height, const Vec3& direction, const Vec3& toSun,
                                        int steps, const Source& source) const {
  const AirPath path(height, direction.y);
  const auto sunCosineAt = [&](double along, double radius) {
    return (path.radius * toSun.y + along * glm::dot(direction, toSun)) / radius;
  };
  Gathered sum;
  Vec3 clear(1);
  path.march(steps, [&](double along, double radius, double stride) {
    const Medium medium = mediumAt(radius - earthRadius);
    const Vec3 passed = glm::exp(-medium.extinction * stride);
    const Vec3 weight = clear * (1.0 - passed) / medium.extinction;
    sum.light += weight * source(medium, radius - earthRadius, sunCosineAt(along, radius));
    sum.scatteredShare += weight * (medium.rayleigh + medium.mie);
    clear *= passed;
  });
  if (path.meetsGround) {
    const double cosine = std::max(sunCosineAt(path.length, earthRadius), 0.0);
    sum.light += clear * transmittance_.at(0, cosine) * groundAlbedo_ * (cosine / pi);
  }
  return sum;
}

Vec3 Atmosphere::multipleScattering(double height, double sunCosine) const {
  constexpr int directions = 24;
  const Vec3 toSun(std::sqrt(1 - sunCosine * sunCosine), sunCosine, 0);
  const auto source = [this](const Medium& medium, double at, double cosine) {
    return (medium.rayleigh + medium.mie) * isotropicPhase * transmittance_.at(at, cosine);
  };
  Gathered sum;
  for (int index = 0; index < directions; ++index) {  // A golden-angle spiral.
    const double y = 1 - (2 * index + 1.0) / directions;
    const double level = std::sqrt(1 - y * y);
    const double turn = index * 2.39996323;
    const Gathered one =
        gather(height, {level * std::cos(turn), y, level * std::sin(turn)}, toSun, 12, source);
    sum.light += one.light;
    sum.scatteredShare += one.scatteredShare;
  }
  return sum.light / (double{directions} - sum.scatteredShare);
}

Vec3 Atmosphere::radiance(double height, const Vec3& direction, const Vec3& toSun) const {
  const double rayleigh = rayleighPhase(glm::dot(direction, toSun));
  const double mie = miePhase(glm::dot(direction, toSun));
  const auto source = [&](const Medium& medium, double at, double cosine) {
    return (medium.rayleigh * rayleigh + medium.mie * mie) * transmittance_.at(at, cosine) +
           (medium.rayleigh + medium.mie) * multipleScattering_.at(at, cosine);
  };
  return gather(height, direction, toSun, 24, source).light;
}

}  // namespace coppice::detail::render
