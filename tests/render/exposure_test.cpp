#include "render/stage.h"

namespace coppice::test {
namespace {

/// A matt wall that faces a light.
class AutoExposure : public Stage {
 protected:
  void SetUp() override {
    wall_ = place(quadMesh(1.5), paint_);
    options_.autoExposure = true;
  }

  float exposureUnder(float intensity) {
    sun_->setIntensity(intensity);
    return render().exposure;
  }

  float drawnExposure() {
    renderer_.draw(scene_, options_);
    return renderer_.exposure();
  }

  std::shared_ptr<PhongMaterial> paint_ = make<PhongMaterial>(Color(0.5F));
  std::shared_ptr<Transform> wall_;
  std::shared_ptr<Light> sun_ = scene_.root().add<DirectionalLight>();
};

TEST_F(AutoExposure, ShowsAStronglyLitSurfaceInItsOwnColour) {
  for (const float intensity : {100.0F, 3e4F, 1e7F}) {
    EXPECT_NEAR(exposureUnder(intensity) * intensity, 1, 0.04) << intensity;
    EXPECT_NEAR(linearAt(render(), 32, 32).r, 0.5, 0.03);
  }
}

TEST_F(AutoExposure, BrightensDimLightButNotDarkness) {
  EXPECT_NEAR(exposureUnder(1e-3F) * 1e-3F, 0.7, 0.03);
  EXPECT_EQ(exposureUnder(0), 1);
}

TEST_F(AutoExposure, LeavesNormalLightAlone) {
  for (const float intensity : {0.4F, 1.0F, 1.4F}) EXPECT_EQ(exposureUnder(intensity), 1);
  sun_->detach();
  EXPECT_EQ(render().exposure, 1);
  wall_->detach();
  EXPECT_EQ(render().exposure, 1);
}

TEST_F(AutoExposure, IgnoresTheColourOfTheSurface) {
  const float ofGrey = exposureUnder(500);
  wall_->detach();
  place(quadMesh(1.5), make<PhongMaterial>(Color(0.01F)));
  place(quadMesh(0.8), unlit(white), {0.5, 0.5, 0.1});
  EXPECT_NEAR(exposureUnder(500) / ofGrey, 1, 0.02);
  EXPECT_EQ(exposureUnder(1), 1);
}

TEST_F(AutoExposure, IgnoresSheenMetalGlassAndHaze) {
  wall_->detach();
  const auto material = make<PbrMaterial>();
  material->setTexture(TextureSlot::BaseColor,
                       make<Texture>(ImageData({1, 1}, 1, Array<float>{0.01F})));
  place(quadMesh(1.5), material);
  options_.environment.intensity = 0;
  for (const PbrFactors& factors :
       {PbrFactors{.roughness = 0.3F}, PbrFactors{.metallic = 0, .transmission = 1},
        PbrFactors{.metallic = 0, .sheenColor = white, .sheenRoughness = 1}}) {
    material->setFactors(factors);
    EXPECT_EQ(exposureUnder(1), 1);
    EXPECT_NEAR(exposureUnder(500) * 500, 1, 0.05);
  }
  sun_->detach();
  options_.environment = {.sky = SkyData{.sunElevation = 1.2F, .hazeDistance = 0.5F}};
  EXPECT_EQ(render().exposure, 1);
}

TEST_F(AutoExposure, LeavesTheSkysNightDark) {
  sun_->detach();
  options_.environment.sky = SkyData{.sunElevation = -0.3F};
  EXPECT_EQ(render().exposure, 1);
}

TEST_F(AutoExposure, CanBeUsedAgainAndAdjusted) {
  sun_->setIntensity(500);
  const Picture fitted = render();
  EXPECT_EQ(renderer_.fitExposure(scene_, options_), fitted.exposure);
  options_.exposure = 2;
  EXPECT_EQ(render().exposure, 2 * fitted.exposure);
  options_.autoExposure = false;
  options_.exposure = fitted.exposure;
  EXPECT_EQ(levelsBetween(render(), fitted), 0);
}

TEST_F(AutoExposure, ManyViewsShareTheLeast) {
  const float front = exposureUnder(500);
  place(quadMesh(1.5), paint_, {0, 0, -1})->setRotation(pi, Vec3(0, 1, 0));
  const std::vector views{View{.worldFromCamera = lookAt({0, 0, -5}, Vec3(0))}, frontView()};
  EXPECT_EQ(renderer_.renderMany(scene_, views, options_).exposure, front);
}

TEST_F(AutoExposure, HoldsInAWindowUntilTheLightChangesGreatly) {
  sun_->setIntensity(500);
  const float first = drawnExposure();
  EXPECT_NEAR(first * 500, 1, 0.04);
  sun_->setIntensity(700);
  sun_->setDirection({1, 0, -0.2});
  options_.view->worldFromCamera = lookAt({1, 1, 3}, Vec3(0));
  EXPECT_EQ(drawnExposure(), first);
  sun_->setDirection({0, 0, -1});
  sun_->setIntensity(5000);
  EXPECT_NEAR(drawnExposure() * 5000, 1, 0.04);
}

#ifdef COPPICE_WITH_OPENGL
TEST(BothBackEndsMeter, ABulbOfFiftyThousandCandelasAlike) {
  Scene scene;
  scene.root().add<Shape>(boxMesh(Vec3(2)), make<PbrMaterial>(Color(0.8F)));
  const auto bulb = scene.root().add<Transform>(Trs{.translation = {4, 6, -1}})->add<PointLight>();
  bulb->setUnits(LightUnits::Photometric);
  bulb->setIntensity(54'351);
  const float ours = Renderer("cpu").fitExposure(scene);
  EXPECT_NEAR(Renderer("opengl").fitExposure(scene) / ours, 1, 0.02);
  // White lies between the light on the top's nearest corner and on its farthest, 5 m below.
  const auto exposedAt = [&](double square) {
    return ours * 54'351 / pi * 5 / std::pow(square, 1.5);
  };
  EXPECT_GT(exposedAt(34), 1);
  EXPECT_LT(exposedAt(54), 1);
}
#endif

class EffectChoice : public Stage {};

TEST_F(EffectChoice, OnlyWhatIsGivenOverridesTheScene) {
  const EffectsData own{.ambientOcclusion = true, .occlusionRadius = 2, .ground = true, .bloom = 1};
  EXPECT_EQ(EffectOptions().over(own), own);
  EXPECT_EQ((EffectOptions{.ground = false, .reflections = true, .bloom = 0}.over(own)),
            (EffectsData{.ambientOcclusion = true, .occlusionRadius = 2, .reflections = true}));
}

TEST_F(EffectChoice, AmountsMustNotBeNegative) {
  options_.effects = {.occlusionRadius = -1};
  EXPECT_THAT([&] { render(); }, testing::ThrowsMessage<UsageError>(testing::HasSubstr("radius")));
  options_.effects = {.bloom = std::numeric_limits<float>::quiet_NaN()};
  EXPECT_THAT([&] { render(); }, testing::ThrowsMessage<UsageError>(testing::HasSubstr("bloom")));
}

}  // namespace
}  // namespace coppice::test
