// The fitted albedos, more finely than a picture could show them.

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "render/pbr_oracle.h"

namespace coppice::test {
namespace {
namespace scalar {

// NOLINTBEGIN(misc-unused-using-decls): the included files use them.
using glm::abs;
using glm::clamp;
using glm::exp;
using glm::exp2;
using glm::max;
using glm::min;
using glm::mix;
using glm::pow;
using glm::sqrt;
// NOLINTEND(misc-unused-using-decls)

/// The shading source, for one pixel in doubles.
// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static)
struct Lobes {
  using Real = double;
  using Real2 = Vec2;
  using Real3 = Vec3;
  using Mask = bool;

  template <class Value>
  static Value select(bool mask, const Value& chosen, const Value& otherwise) {
    return mask ? chosen : otherwise;
  }
  static Vec3 cpNormalizeOr(const Vec3& vector, const Vec3&) { return glm::normalize(vector); }
  static double cpBrightest(const Vec3& color) { return std::max({color.r, color.g, color.b}); }

  struct {
    Vec3 sheenColor{1};
    double sheenRoughness = 1;
  } cpExtensions;

#include "render/shading/microfacet.glsl"
#include "render/shading/sheen.glsl"
};
// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

}  // namespace scalar

constexpr double viewCosines[] = {0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1};

TEST(Albedo, TheSpecularFitIsWithinAHundredthOfTheIntegral) {
  for (const double roughness : {0.05, 0.15, 0.25, 0.35, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0}) {
    for (const double nv : viewCosines) {
      const Vec2 fitted = scalar::Lobes().cpSpecularAlbedo(roughness, nv);
      const Vec2 exact = oracle::specularAlbedo(roughness, nv);
      SCOPED_TRACE(testing::Message() << roughness << ", " << nv);
      EXPECT_NEAR((fitted.x + fitted.y) / (exact.x + exact.y), 1, 0.01);
      EXPECT_NEAR(fitted.y, exact.y, 0.002 + 0.021 * exact.y);
    }
  }
}

TEST(Albedo, TheSpecularFitNeverGainsEnergy) {
  for (int step = 0; step <= 100; ++step) {
    for (int power = 0; power < 88; ++power) {
      const double nv = std::pow(0.9, power);
      const Vec2 fitted = scalar::Lobes().cpSpecularAlbedo(step / 100.0, nv);
      ASSERT_TRUE(fitted.x >= 0 && fitted.y >= 0 && fitted.x + fitted.y <= 1 + 1e-9)
          << step << ", " << nv;
    }
  }
}

TEST(Albedo, TheSheensFitFollowsTheIntegral) {
  scalar::Lobes lobes;
  for (const double roughness : {0.07, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1.0}) {
    lobes.cpExtensions.sheenRoughness = roughness;
    for (const double nv : viewCosines) {
      EXPECT_NEAR(lobes.cpSheenAlbedo(nv), oracle::sheenAlbedo(roughness, nv), 0.015)
          << roughness << ", " << nv;
    }
  }
}

}  // namespace
}  // namespace coppice::test
