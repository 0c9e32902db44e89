#include <algorithm>
#include <cmath>

#include "render/pbr_oracle.h"
#include "render/stage.h"

namespace coppice::test {
namespace {

/// A white ball, matt by either model.
class SunnyPanorama : public Stage, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override {
    std::shared_ptr<Material> material = make<PhongMaterial>(white);
    if (GetParam()) material = make<PbrMaterial>(white, 1.0F);
    place(sphereMesh({.segments = 96, .rings = 48}), material);
  }
};

TEST_P(SunnyPanorama, LightsAMattBallAsTheSumOverItsPixelsDoes) {
  // No side is a power of two, and the sun is one pixel, inside a patch of the convolution.
  const Size size{301, 151};
  const Vec3 aim = glm::normalize(Vec3(0.8, 0.5, 0.2));
  std::vector<std::pair<Vec3, Vec3>> lit;  // Directions, with radiance times solid angle over pi.
  Vec3 toSun(0);
  options_.environment.image = oracle::panoramaOf(size, [&](const Vec3& direction) {
    Vec3 radiance(0);
    if (direction.x < -0.9) radiance = Vec3(0, 0, 2);  // A wide, blue light opposite.
    if (toSun == Vec3(0) && glm::distance(direction, aim) < 0.02) {
      toSun = direction;
      radiance = Vec3(7000, 3000, 0);
    }
    const double weight = std::hypot(direction.x, direction.z) * 2 * pi / size.width / size.height;
    if (radiance != Vec3(0)) lit.emplace_back(direction, radiance * weight);
    return radiance;
  });
  const Picture picture = render();

  int shaded = 0;
  for (int pixel = 0; pixel < 64 * 64; pixel += 7) {
    Vec3 normal = pointAt(pixel % 64, pixel / 64);
    if (glm::length(normal) > 0.95) continue;
    normal.z = std::sqrt(1 - glm::dot(normal, normal));
    Vec3 sum(0);
    for (const auto& [direction, light] : lit) {
      sum += light * std::max(glm::dot(normal, direction), 0.0);
    }
    // The cube map's filter rounds off the terminator, for one texel to each side.
    const double height = glm::dot(normal, toSun);
    const Vec3 found(linearAt(picture, pixel % 64, pixel / 64));
    ASSERT_TRUE(isNear(found, sum, std::abs(height) < 0.15 ? 0.025 : 0.01)) << pixel;
    if (height > -0.15) continue;
    ASSERT_LT(found.r, 0.001) << pixel;
    ++shaded;
  }
  EXPECT_GT(shaded, 50);
}

INSTANTIATE_TEST_SUITE_P(PhongAndPbr, SunnyPanorama, testing::Bool());

}  // namespace
}  // namespace coppice::test
