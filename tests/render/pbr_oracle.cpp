#include "render/pbr_oracle.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace coppice::test::oracle {
namespace {

double squared(double value) { return value * value; }
double largest(const Vec3& color) { return std::max({color.r, color.g, color.b}); }

template <class Value>
Value schlick(const Value& f0, double cosine) {
  return f0 + (1.0 - f0) * std::pow(1 - std::abs(cosine), 5);
}

double f0Between(double first, double second) {
  return squared((first - second) / (first + second));
}

/// The distribution times the visibility. `alphas` are along the tangent and the bitangent.
double microfacets(const Mat3& frame, const Vec2& alphas, const Vec3& toCamera,
                   const Vec3& toLight) {
  const Vec3 v = toCamera * frame;
  const Vec3 l = toLight * frame;
  if (l.z <= 0) return 0;
  const Vec3 stretch(alphas, 1);
  const Vec3 h = glm::normalize(v + l) / stretch;
  const double distribution = 1 / (pi * alphas.x * alphas.y * squared(glm::dot(h, h)));
  return distribution * 0.5 / (l.z * glm::length(v * stretch) + v.z * glm::length(l * stretch));
}

Mat3 frameOf(const Vec3& normal, const Vec3& along) {
  const Vec3 bitangent = glm::normalize(glm::cross(normal, along));
  return {glm::cross(bitangent, normal), bitangent, normal};
}

double baseLobe(const Surface& surface, double roughness, const Vec3& toCamera,
                const Vec3& toLight) {
  const Vec3 along =
      glm::angleAxis<double>(surface.factors.anisotropyRotation, Vec3(0, 0, 1)) * surface.tangent;
  const double alpha = squared(roughness);
  return microfacets(frameOf(surface.normal, along),
                     {glm::mix(alpha, 1.0, squared(surface.factors.anisotropy)), alpha}, toCamera,
                     toLight);
}

/// `path` is in nanometres.
Vec3 sensitivity(double path, const Vec3& shift) {
  const double phase = 2 * pi * path * 1e-9;
  const auto gaussian = [&](double height, double mean, double variance, double offset) {
    return height * std::sqrt(2 * pi * variance) * std::cos(mean * phase + offset) *
           std::exp(-variance * squared(phase)) / 1.0685e-7;
  };
  const double x = gaussian(5.4856e-13, 1.6810e6, 4.3278e9, shift.x) +
                   gaussian(9.7470e-14, 2.2399e6, 4.5282e9, shift.x);
  return x * Vec3(3.2404542, -0.9692660, 0.0556434) +
         gaussian(4.4201e-13, 1.7953e6, 9.3046e9, shift.y) *
             Vec3(-1.5371385, 1.8760108, -0.2040259) +
         gaussian(5.2481e-13, 2.2084e6, 6.6121e9, shift.z) * Vec3(-0.4985314, 0.0415560, 1.0572252);
}

Vec3 thinFilm(const PbrFactors& factors, const Vec3& f0, double cosine) {
  const double ior = factors.iridescenceIor;
  const double inside = std::cos(std::asin(std::sin(std::acos(cosine)) / ior));
  const double r12 = schlick(f0Between(ior, 1), cosine);
  Vec3 r23(0);
  Vec3 phase(0);
  for (int channel = 0; channel < 3; ++channel) {
    const double root = std::sqrt(f0[channel] + 1e-4);
    const double baseIor = (1 + root) / (1 - root);
    r23[channel] = schlick(f0Between(baseIor, ior), inside);
    phase[channel] = baseIor < ior ? 2 * pi : pi;
  }
  const Vec3 r123 = glm::clamp(r12 * r23, 1e-5, 0.9999);
  const Vec3 series = squared(1 - r12) * r23 / (1.0 - r123);
  Vec3 sum = r12 + series;
  for (const double order : {1.0, 2.0}) {
    const double path = order * 2 * ior * factors.iridescenceThicknessMaximum * inside;
    sum += (series - (1 - r12)) * glm::pow(r123, Vec3(order / 2)) * 2.0 *
           sensitivity(path, order * phase);
  }
  return glm::clamp(sum, 0.0, 1.0);
}

/// The mix of dielectric and metal, given the lobes' values and the cosine for the Fresnel term.
Vec3 dielectricOrMetal(const PbrFactors& factors, double nv, double cosine, double specular,
                       const Vec3& below) {
  const Vec3 color(factors.baseColor);
  const Vec3 f0 = glm::min(f0Between(factors.ior, 1) * Vec3(factors.specularColor), 1.0);
  const double weight = factors.specular;
  const double film = factors.iridescence;
  const Vec3 dielectric =
      glm::mix(weight * schlick(f0, cosine), thinFilm(factors, weight * f0, nv), film);
  const Vec3 metal = glm::mix(schlick(color, cosine), thinFilm(factors, color, nv), film);
  return glm::mix((1 - largest(dielectric)) * below + dielectric * specular, metal * specular,
                  double{factors.metallic});
}

/// What lies below the dielectric's specular lobe, given its three lobes' values.
Vec3 bodyOf(const PbrFactors& factors, double diffuse, double diffuseThrough, double through) {
  Vec3 beer(1);
  if (factors.attenuationDistance > 0) {
    beer = glm::exp(glm::log(Vec3(factors.attenuationColor)) *
                    double{factors.thickness / factors.attenuationDistance});
  }
  const Vec3 color(factors.baseColor);
  const Vec3 scattered =
      glm::mix(color * diffuse, Vec3(factors.diffuseTransmissionColor) * beer * diffuseThrough,
               double{factors.diffuseTransmission});
  return glm::mix(scattered, color * beer * through, double{factors.transmission});
}

double sheenLambda(double cosine, double alpha) {
  const double blend = squared(1 - alpha);
  const auto fitted = [&](double x) {
    return std::lerp(21.5473, 25.3245, blend) /
               (1 + std::lerp(3.82987, 3.32435, blend) *
                        std::pow(x, std::lerp(0.19823, 0.16801, blend))) +
           std::lerp(-1.97760, -1.27393, blend) * x + std::lerp(-4.32054, -4.85967, blend);
  };
  return std::exp(cosine < 0.5 ? fitted(cosine) : 2 * fitted(0.5) - fitted(1 - cosine));
}

double sheenDistribution(double alpha, double nh) {
  return (2 + 1 / alpha) * std::pow(std::max(1 - nh * nh, 0.0), 0.5 / alpha) / (2 * pi);
}

double sheenVisibility(double alpha, double nv, double nl) {
  return 1 / ((1 + sheenLambda(nv, alpha) + sheenLambda(nl, alpha)) * 4 * nv * nl);
}

Vec3 coated(const Surface& surface, const Vec3& toCamera, const Vec3& below, double coat) {
  const double fresnel = schlick(0.04, glm::dot(toCamera, surface.coatNormal));
  return glm::mix(below, Vec3(coat), surface.factors.clearcoat * fresnel);
}

}  // namespace

Vec3 underLight(const Surface& surface, const Vec3& toCamera, const Vec3& toLight) {
  const PbrFactors& factors = surface.factors;
  const double nv = glm::dot(surface.normal, toCamera);
  const double nl = glm::dot(surface.normal, toLight);
  const Vec3 inFront = nl > 0 ? toLight : toLight - 2 * nl * surface.normal;
  const Vec3 halfway = glm::normalize(toCamera + inFront);
  const double blur =
      factors.roughness * (factors.ior == 0 ? 1 : std::min(2 * factors.ior - 2, 1.0F));
  const Vec3 body = nl > 0 ? bodyOf(factors, 1 / pi, 0, 0)
                           : bodyOf(factors, 0, 1 / pi, baseLobe(surface, blur, toCamera, inFront));
  Vec3 bsdf = dielectricOrMetal(factors, nv, glm::dot(toCamera, halfway),
                                baseLobe(surface, factors.roughness, toCamera, toLight), body);

  if (const Vec3 sheen(factors.sheenColor); sheen != Vec3(0)) {
    const double alpha = squared(factors.sheenRoughness);
    bsdf *= 1 - largest(sheen) * std::max(sheenAlbedo(factors.sheenRoughness, nv),
                                          sheenAlbedo(factors.sheenRoughness, std::abs(nl)));
    if (nl > 0) {
      bsdf += sheen * sheenDistribution(alpha, glm::dot(surface.normal, halfway)) *
              sheenVisibility(alpha, nv, nl);
    }
  }
  const double coat =
      microfacets(frameOf(surface.coatNormal, surface.tangent),
                  Vec2(std::max(squared(factors.clearcoatRoughness), 1e-6)), toCamera, toLight);
  return pi * coated(surface, toCamera, bsdf * std::abs(nl),
                     coat * glm::dot(surface.coatNormal, toLight));
}

Vec3 smoothInEvenLight(const Surface& surface, const Vec3& toCamera) {
  const double nv = glm::dot(surface.normal, toCamera);
  const Vec3 base = dielectricOrMetal(surface.factors, nv, nv, 1, bodyOf(surface.factors, 1, 1, 1));
  return coated(surface, toCamera, base, 1);
}

Vec2 specularAlbedo(double roughness, double nv) {
  constexpr int rings = 160;
  constexpr int sectors = 48;
  const double alpha = squared(roughness);
  const double sine = std::sqrt(1 - nv * nv);
  const auto lambda = [&](double cosine) {
    return (std::sqrt(1 + squared(alpha) * (1 / squared(cosine) - 1)) - 1) / 2;
  };
  Vec2 sum(0);
  // Over the facets' slopes, alpha times the tangent of `angle`. Their density is its sin 2x.
  for (int ring = 0; ring < rings; ++ring) {
    const double angle = (ring + 0.5) / rings * pi / 2;
    const double slope = alpha * std::tan(angle);
    const double nh = 1 / std::hypot(1, slope);
    for (int sector = 0; sector < sectors; ++sector) {
      const double vh = nh * (nv + slope * sine * std::cos((sector + 0.5) / sectors * pi));
      const double nl = 2 * vh * nh - nv;
      if (nl <= 0) continue;
      const double share = std::sin(2 * angle) * vh / (nv * nh * (1 + lambda(nv) + lambda(nl)));
      const double grazing = schlick(0.0, vh);
      sum += share * Vec2(1 - grazing, grazing);
    }
  }
  return sum * (pi / 2 / (rings * sectors));
}

double sheenAlbedo(double roughness, double nv) {
  constexpr int rings = 32;
  constexpr int sectors = 16;
  const double alpha = squared(roughness);
  double sum = 0;
  for (int ring = 0; ring < rings; ++ring) {
    const double root = (ring + 0.5) / rings;  // Dense at the horizon, where the lobe is.
    const double nl = root * root;
    const double weight = sheenVisibility(alpha, nv, nl) * nl * 2 * root;
    for (int sector = 0; sector < sectors; ++sector) {
      const double vl = nv * nl + std::sqrt((1 - nv * nv) * (1 - nl * nl)) *
                                      std::cos((sector + 0.5) / sectors * pi);
      sum += weight * sheenDistribution(alpha, (nv + nl) / std::sqrt(2 + 2 * vl));
    }
  }
  return std::min(sum * 2 * pi / (rings * sectors), 1.0);
}

ImageData panoramaOf(Size size, const std::function<Vec3(const Vec3&)>& radiance) {
  std::vector<float> samples;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const double polar = pi * (y + 0.5) / size.height;
      const double azimuth = 2 * pi * ((x + 0.5) / size.width - 0.5);
      const Vec3f color(radiance({std::sin(polar) * std::sin(azimuth), std::cos(polar),
                                  -std::sin(polar) * std::cos(azimuth)}));
      samples.insert(samples.end(), {color.r, color.g, color.b});
    }
  }
  return {size, 3, Array<float>(std::move(samples))};
}

}  // namespace coppice::test::oracle
