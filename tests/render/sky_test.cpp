#include "coppice/scene/sky.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "coppice/scene/overlay.h"

#include "render/light/daylight.h"
#include "render/stage.h"

namespace coppice::test {
namespace {

using detail::render::Atmosphere;

constexpr auto zenithAngle = static_cast<float>(pi / 2);

Vec3 towardsSky(double azimuth, double elevation) {
  return {std::cos(elevation) * std::sin(azimuth), std::sin(elevation),
          -std::cos(elevation) * std::cos(azimuth)};
}

/// For each kilometre, at sea level or at the ozone's peak.
const Vec3 airExtinction(5.802e-3, 13.558e-3, 33.1e-3);
const Vec3 ozoneExtinction = 1.25 * Vec3(0.650e-3, 1.881e-3, 0.085e-3);
double dustExtinction(double turbidity) { return 0.006 * (turbidity - 0.8) / 0.9; }

TEST(Atmosphere, StraightUpEachLayerCountsByItsScaleHeight) {
  for (const double turbidity : {1.0, 2.0, 10.0}) {
    const Vec3 depth =
        airExtinction * 8.0 + dustExtinction(turbidity) * 1.2 + ozoneExtinction * 15.0;
    EXPECT_TRUE(isNear(Atmosphere(turbidity, black).transmittance(0, 1), glm::exp(-depth), 0.002));
  }
}

TEST(Atmosphere, ALowSunAgreesWithAFineMarchThroughTheSphere) {
  const Atmosphere atmosphere(3, black);
  for (const double elevation : {0.0, 0.05, 0.3}) {
    constexpr double step = 0.1;
    Vec3 depth(0);
    for (int index = 0; index < 12000; ++index) {
      const Vec3 point = Vec3(0, 6360.5, 0) + towardsSky(0, elevation) * (step * (index + 0.5));
      const double height = glm::length(point) - 6360;
      depth += step * (airExtinction * std::exp(-height / 8) +
                       dustExtinction(3) * std::exp(-height / 1.2) +
                       ozoneExtinction * std::max(1 - std::abs(height - 25) / 15, 0.0));
    }
    const Vec3 found = -glm::log(atmosphere.transmittance(0.5, std::sin(elevation)));
    EXPECT_TRUE(isNear(found / depth, Vec3(1), 0.01)) << elevation;
  }
  EXPECT_EQ(atmosphere.transmittance(0.5, -0.1), Vec3(0));
}

TEST(Atmosphere, ThinAirScattersOnceAndBrightGroundAddsToThat) {
  // From 45 km up there is no dust or ozone, and the air above is optically thin. What the air and
  // the ground below send up is scattered too.
  const Vec3 up(0, 1, 0);
  const Vec3 toSun = towardsSky(0, 1);
  const double phase = 3 / (16 * pi) * (1 + toSun.y * toSun.y);
  const double once = airExtinction.r * 8 * std::exp(-45.0 / 8) * phase;
  const double overBlack = Atmosphere(1, black).radiance(45, up, toSun).r;
  EXPECT_GT(overBlack, once);
  EXPECT_LT(overBlack, 1.06 * once);
  EXPECT_GT(Atmosphere(1, white).radiance(45, up, toSun).r, 1.5 * once);
}

TEST(Daylight, EverySunGivesFiniteColors) {
  for (const float turbidity : {1.0F, 10.0F}) {
    const Atmosphere atmosphere(turbidity, turbidity > 1 ? white : black);
    for (const float elevation : {-zenithAngle, -0.3F, -0.1F, -0.01F, 0.0F, 0.8F, zenithAngle}) {
      const auto colors = detail::render::daylightColorsOf({.sunElevation = elevation}, atmosphere);
      const ImageData panorama = detail::render::daylightPanorama(colors, Color(0.2F));
      EXPECT_TRUE(std::ranges::all_of(panorama.floats(),
                                      [](float value) { return value > 5e-4F && value < 3; }))
          << turbidity << ", " << elevation;
    }
  }
}

class Skies : public Stage {
 protected:
  Skies() { options_.background.reset(); }

  void look(const Vec3& eye, const Vec3& target) {
    options_.view = View{.worldFromCamera = lookAt(eye, target), .lens = {.farClip = 1e6}};
  }

  /// It faces +Y.
  void addFloor(double side, std::shared_ptr<Material> material) {
    place(quadMesh(side), std::move(material))->setRotation(glm::angleAxis(-pi / 2, Vec3(1, 0, 0)));
  }

  Color colorAt(const Picture& picture, const Vec3& point) const {
    const Vec2 pixel = glm::round(options_.view->pixelOf(point, options_.size).value());
    return linearAt(picture, static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  }

  static std::shared_ptr<Material> matt() { return make<PhongMaterial>(Color(0.5F)); }
};

TEST_F(Skies, AShadowFallsAwayFromTheSunAndIsLitByTheSky) {
  addFloor(10, matt());
  const Vec3 caster(0, 1.5, 0);
  place(quadMesh(0.6), matt(), caster)->setRotation(glm::angleAxis(-pi / 2, Vec3(1, 0, 0)));
  look({0, 8, 0.1}, Vec3(0));
  const auto sky = scene_.root().add<Sky>();
  for (const auto& [azimuth, rotation] : {std::pair(0.5F, 0.0), {-2.0F, 0.0}, {0.5F, 1.2}}) {
    sky->setData({.sunAzimuth = azimuth, .sunElevation = 0.7F});
    options_.environment.rotation = rotation;
    const Vec3 toSun = towardsSky(azimuth - rotation, 0.7);
    const Vec3 shadow = caster - toSun * (caster.y / toSun.y);
    const Picture picture = render();
    const Color shaded = colorAt(picture, shadow);
    const Color sunlight = colorAt(picture, -shadow) - shaded;
    EXPECT_GT(shaded.r, 0.05);
    EXPECT_GT(shaded.b, shaded.r);
    EXPECT_GT(sunlight.r, 0.25);
    const Vec3 passed = Atmosphere(2, black).transmittance(0.5, toSun.y);
    EXPECT_NEAR(sunlight.b / sunlight.r, passed.b / passed.r, 0.03);
  }
}

TEST_F(Skies, TheSunsDiscFollowsTheUpAxis) {
  options_.environment.sky = SkyData{.sunAzimuth = 0.4F, .sunElevation = 0.3F};
  options_.exposure = 0.05F;
  scene_.setUpAxis(Axis::Z);
  const Vec3 inSky = towardsSky(0.4, 0.3);
  const Vec3 toSun(inSky.x, -inSky.z, inSky.y);
  look(Vec3(0), toSun + Vec3(0.02, 0, 0.03));
  options_.view->lens.fieldOfView = 0.2;
  const Picture picture = render();
  EXPECT_EQ(colorAt(picture, toSun).r, 1);
  EXPECT_LT(colorAt(picture, toSun + Vec3(0, 0, 0.03)).r, 0.2);
}

TEST_F(Skies, TheSunShinesBesideTheScenesLights) {
  addFloor(10, matt());
  look({0, 8, 0.1}, Vec3(0));
  scene_.root().add<Sky>();
  const Color alone = colorAt(render(), Vec3(0));
  const auto lamp = scene_.root().add<DirectionalLight>();
  lamp->setDirection({0, -1, 0});
  lamp->setIntensity(0.4F);
  EXPECT_TRUE(shows(render(), 32, 32, alone + 0.4F * 0.5F, 1.5));
}

TEST_F(Skies, DayIsBlueAndSunsetIsWarmAndNightIsDim) {
  const auto seen = [&](float sun, double elevation) {
    options_.environment.sky = SkyData{.sunAzimuth = 0, .sunElevation = sun};
    look(Vec3(0), towardsSky(0.5, elevation));
    return linearAt(render(), 32, 32);
  };
  const Color day = seen(1.2F, 0.4);
  EXPECT_GT(day.b, 3 * day.r);
  EXPECT_GT(day.b, 0.5);
  const Color sunset = seen(0.01F, 0.01);
  EXPECT_GT(sunset.r, 3 * sunset.b);
  const Color night = seen(-0.5F, 0.4);
  EXPECT_LT(night.b, 0.3 * day.b);
  EXPECT_GT(night.b, 0.02);
}

TEST_F(Skies, OptionsWinOverTheNodeAndAnImageOverBoth) {
  look(Vec3(0), {0, 0.3, -1});
  const Picture plain = render();
  const SkyData dusk{.sunElevation = 0};
  const auto sky = scene_.root().add<Sky>(dusk);
  scene_.root().add<Sky>();
  const Picture ofNode = render();
  EXPECT_GT(levelsBetween(ofNode, plain), 30);
  sky->setData({.backdrop = false});
  EXPECT_EQ(levelsBetween(render(), plain), 0);
  options_.environment.sky = dusk;
  EXPECT_EQ(levelsBetween(render(), ofNode), 0);
  options_.background = Rgba(red, 1);
  EXPECT_TRUE(shows(render(), 5, 5, red));
  options_.background.reset();
  options_.environment.image = rgbaImage({1, 1}, {0, 255, 0, 255});
  EXPECT_EQ(levelsBetween(render(), plain), 0);
}

TEST_F(Skies, HazeFollowsItsFormulaOnOpaqueAndTransparentSurfaces) {
  constexpr double reach = 8;
  const Vec3 eye(1, -2, 5);
  look(eye, Vec3(0));
  scene_.root().add<Sky>(SkyData{.hazeDistance = reach, .intensity = 0.8F});
  const Picture empty = render();
  const Color paint(0.6F, 0.1F, 0.05F);
  for (const float alpha : {1.0F, 0.5F}) {
    const auto wall = place(quadMesh(100), unlit(paint, alpha));
    const Picture picture = render();
    for (const int at : {2, 30, 61}) {
      const Vec3 kept =
          glm::exp(Vec3(0.8, 1, 1.3) * (-glm::distance(pointAt(at, at), eye) / reach));
      const Color expected = glm::mix(linearAt(empty, at, at), paint, Color(kept) * alpha);
      EXPECT_TRUE(shows(picture, at, at, expected, 1.5)) << alpha;
    }
    wall->setVisible(false);
  }
  place(quadMesh(100), unlit(paint), Vec3(0), scene_.root().add<Overlay>().get());
  EXPECT_TRUE(shows(render(), 32, 32, paint, 0.5));
}

TEST_F(Skies, AFarSeaMeetsTheSkyWithNoSeam) {
  scene_.root().add<Sky>(SkyData{.sunAzimuth = 0.5F, .sunElevation = 0.1F, .hazeDistance = 20});
  look({0, 30, 0}, {0, 30, -1});
  options_.view->lens.fieldOfView = 0.2;
  const Picture empty = render();
  addFloor(1e5, make<PbrMaterial>());
  EXPECT_LE(levelsBetween(render(), empty), 1);
}

TEST_F(Skies, AMirrorShowsTheCloudsOfTheBackdrop) {
  const auto sky = scene_.root().add<Sky>();
  const auto cloudsSeen = [&](int seed) {
    sky->setData({.cloudCover = 0.5F, .cloudSeed = seed});
    return render();
  };
  const auto meanDifference = [](const Picture& upright, const Picture& flipped) {
    double sum = 0;
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) {
        sum += std::abs(linearAt(upright, x, y).r - linearAt(flipped, x, 63 - y).r);
      }
    }
    return sum / (64 * 64);
  };
  look({0, 1, 0}, {0, 1.6, -1});
  const Picture backdrop = cloudsSeen(1);
  addFloor(100, make<PbrMaterial>(PbrFactors{.baseColor = Rgba(1), .metallic = 1, .roughness = 0}));
  look({0, 1, 0}, {0, 0.4, -1});
  EXPECT_LT(meanDifference(backdrop, cloudsSeen(1)), 0.03);
  EXPECT_GT(meanDifference(backdrop, cloudsSeen(2)), 0.1);
}

TEST_F(Skies, ValuesOutOfRangeAreRefused) {
  EXPECT_THAT([] { make<Sky>(SkyData{.sunElevation = 40}); }, throwsWith("elevation", "radians"));
  options_.environment.sky = SkyData{.turbidity = std::numeric_limits<float>::quiet_NaN()};
  EXPECT_THAT([&] { render(); }, throwsWith("turbidity"));
}

#ifdef COPPICE_WITH_OPENGL
TEST_F(Skies, TheRasterizerAgreesWithOpenGl) {
  addFloor(400, make<PbrMaterial>(PbrFactors{.metallic = 0, .roughness = 0.3F}));
  look({0, 3, 0}, {0, 3.2, -1});
  options_.size = {160, 96};
  for (const float elevation : {0.9F, 0.08F, -0.06F}) {
    options_.environment.sky = SkyData{
        .sunAzimuth = 0.3F, .sunElevation = elevation, .hazeDistance = 60, .cloudCover = 0.5F};
    EXPECT_LE(levelsBetween(Renderer("cpu").render(scene_, options_),
                            Renderer("opengl").render(scene_, options_)),
              3)
        << elevation;
  }
}
#endif

}  // namespace
}  // namespace coppice::test
