#include <algorithm>
#include <cmath>

#include "coppice/scene/overlay.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

using Phong = Stage;
using Pbr = Stage;

const PhongFactors glossy{.diffuse = {0.6, 0.4, 0.2},
                          .specular = {0.2, 0.3, 0.4},
                          .specularExponent = 40,
                          .emissive = {0.02, 0.01, 0.03},
                          .ambientIntensity = 0.5};

/// What one light of intensity 1 adds to `glossy` in the plane z = 0, under `frontView`.
Vec3 glossyUnder(const Vec3& toLight, const Vec3& point) {
  const Vec3 halfway = glm::normalize(toLight + glm::normalize(Vec3(0, 0, 5) - point));
  return Vec3(glossy.diffuse) * toLight.z + Vec3(glossy.specular) * std::pow(halfway.z, 40);
}

TEST_F(Phong, ADirectionalLightFollowsTheFormula) {
  place(quadMesh(9), make<PhongMaterial>(glossy));
  const auto light = scene_.root().add<DirectionalLight>();
  const Vec3 toLight = glm::normalize(Vec3(0.2, 0.1, 1));
  light->setDirection(-toLight);
  light->setColor({1, 0.8, 0.6});
  light->setIntensity(0.7F);
  light->setAmbientIntensity(0.2F);
  options_.view = frontView(Projection::Perspective);
  const Vec3 ambient = 0.2 * 0.5 * Vec3(glossy.diffuse);
  EXPECT_TRUE(follows([&](const Vec3& point) {
    return Vec3(glossy.emissive) +
           Vec3(1, 0.8, 0.6) * (ambient + 0.7 * glossyUnder(toLight, point));
  }));

  light->setDirection({1, 0, 0.01});  // From just behind: no highlight.
  EXPECT_TRUE(
      follows([&](const Vec3&) { return Vec3(glossy.emissive) + Vec3(1, 0.8, 0.6) * ambient; }));
  light->setOn(false);
  EXPECT_TRUE(follows([&](const Vec3&) { return Vec3(glossy.emissive); }));
}

TEST_F(Phong, APointLightFadesByItsAttenuationButNeverGains) {
  place(quadMesh(9), make<PhongMaterial>(glossy));
  const Vec3 position(0.5, -0.3, 0.6);
  addAt<PointLight>(position)->setAttenuation({0.2F, 0.3F, 0.5F});
  options_.view = frontView(Projection::Perspective);
  EXPECT_TRUE(follows([&](const Vec3& point) {
    const double r = glm::distance(position, point);
    return Vec3(glossy.emissive) +
           glossyUnder((position - point) / r, point) / std::max(0.2 + 0.3 * r + 0.5 * r * r, 1.0);
  }));
}

TEST_F(Phong, ASpotFallsOffBetweenItsTwoAngles) {
  place(quadMesh(), make<PhongMaterial>(white));
  const Vec3 position(0, 0, 1);
  const Vec3 axis = glm::normalize(Vec3(0.1, 0, -1));
  const auto spot = addAt<SpotLight>(position);
  spot->setDirection(axis);
  spot->setCone({0.3F, 0.7F, 2.5F});
  EXPECT_TRUE(follows([&](const Vec3& point) {
    const Vec3 toLight = glm::normalize(position - point);
    const double angle = std::acos(glm::dot(-toLight, axis));
    return Vec3(toLight.z * std::pow(std::clamp((0.7 - angle) / 0.4, 0.0, 1.0), 2.5));
  }));
}

TEST_F(Phong, APhotometricSpotFollowsGltf) {
  place(quadMesh(), make<PhongMaterial>(white));
  const Vec3 position(0, 0, 0.8);
  const auto spot = addAt<SpotLight>(position);
  spot->setUnits(LightUnits::Photometric);
  spot->setIntensity(2);
  spot->setRange(1.5);
  spot->setCone({0.3F, 0.9F});
  EXPECT_TRUE(follows([&](const Vec3& point) {
    const double r = glm::distance(position, point);
    const double cosine = position.z / r;
    const double ramp =
        std::clamp((cosine - std::cos(0.9)) / (std::cos(0.3) - std::cos(0.9)), 0.0, 1.0);
    const double window = std::clamp(1 - std::pow(r / 1.5, 4), 0.0, 1.0);
    return Vec3(2 / pi * cosine * ramp * ramp * window / (r * r));
  }));
}

TEST_F(Phong, ManyLightsAddUp) {
  place(quadMesh(), make<PhongMaterial>(white));
  std::vector<Vec3> positions;
  for (int index = 0; index < 100; ++index) {
    positions.emplace_back(std::cos(index), std::sin(index * 0.7), 0.3 + index * 0.01);
    addAt<PointLight>(positions.back())->setIntensity(0.01F);
  }
  EXPECT_TRUE(follows([&](const Vec3& point) {
    double sum = 0;
    for (const Vec3& position : positions) sum += 0.01 * glm::normalize(position - point).z;
    return Vec3(sum);
  }));
}

TEST_F(Phong, MirroredSolidCubesBothShowLitOuterFaces) {
  const auto cube = make<Shape>(boxMesh(Vec3(0.8)), make<PhongMaterial>(Color(0.5)));
  for (const double side : {-1, 1}) {
    const Trs trs{.translation = {side * 0.5, 0, 0}, .scale = {side, 1, 1}};
    scene_.root().add<Transform>(trs)->addChild(cube);
  }
  scene_.root().add<DirectionalLight>();
  options_.outputs.depth = true;
  const Picture picture = render();
  for (const int x : {16, 48}) {
    EXPECT_TRUE(shows(picture, x, 32, Color(0.5)));
    EXPECT_NEAR(picture.depth.pixel(x, 32).r, 4.6, 1e-5);
  }
}

TEST_F(Phong, NoMaterialIsGreyOrTakesTheMeshsColours) {
  MeshData colored = quadMesh(1);
  colored.colors = std::vector<Rgba>(4, {0.1, 0.9, 0.3, 1});
  place(colored, nullptr, {-0.5, 0, 0});
  place(quadMesh(1), nullptr, {0.5, 0, 0});
  scene_.root().add<DirectionalLight>();
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 16, 32, {0.1, 0.9, 0.3}));
  EXPECT_TRUE(shows(picture, 48, 32, Color(0.6)));
}

TEST_F(Pbr, ALightFollowsGltfsBrdfWithTheMapsApplied) {
  const auto material = make<PbrMaterial>(
      PbrFactors{.baseColor = {0.9, 0.5, 0.2, 1}, .roughness = 0.75, .emissive = Color(0.1)});
  material->setTexture(TextureSlot::MetallicRoughness,
                       make<Texture>(rgbaImage({1, 1}, {0, 204, 102, 255})));
  material->setTexture(TextureSlot::Emissive, make<Texture>(rgbaImage({1, 1}, {0, 0, 255, 255})));
  place(quadMesh(9), material);
  const Vec3 l = glm::normalize(Vec3(0.4, 0.2, 1));
  const auto light = scene_.root().add<DirectionalLight>();
  light->setDirection(-l);
  light->setUnits(LightUnits::Photometric);
  options_.view = frontView(Projection::Perspective);
  options_.environment.intensity = 0;

  EXPECT_TRUE(follows([&](const Vec3& point) {
    const Vec3 base(0.9, 0.5, 0.2);
    const double a2 = std::pow(0.75 * 0.8, 4);
    const Vec3 v = glm::normalize(Vec3(0, 0, 5) - point);
    const Vec3 h = glm::normalize(l + v);
    const double d = a2 / (pi * std::pow(h.z * h.z * (a2 - 1) + 1, 2));
    const double visibility = 0.5 / (l.z * std::sqrt(v.z * v.z * (1 - a2) + a2) +
                                     v.z * std::sqrt(l.z * l.z * (1 - a2) + a2));
    const double schlick = std::pow(1 - glm::dot(v, h), 5);
    const Vec3 metal = glm::mix(base, Vec3(1), schlick) * d * visibility;
    const Vec3 dielectric = glm::mix(base / pi, Vec3(d * visibility), 0.04 + 0.96 * schlick);
    return glm::mix(dielectric, metal, 0.4) * l.z + Vec3(0, 0, 0.1);
  }));
}

TEST_F(Pbr, AWhiteSphereVanishesInEvenLightAndOcclusionDimsIt) {
  const auto material = make<PbrMaterial>(white);
  place(sphereMesh({.radius = 0.9}), material);
  options_.environment = {.image = ImageData({1, 1}, 1, Array<float>{0.5F}), .visible = true};
  for (const float metallic : {0, 1}) {
    for (const float roughness : {0.0F, 0.5F, 1.0F}) {
      material->setMetallic(metallic);
      material->setRoughness(roughness);
      EXPECT_TRUE(follows([](const Vec3&) { return Vec3(0.5); })) << metallic << " " << roughness;
    }
  }
  material->setTexture(TextureSlot::Occlusion, make<Texture>(rgbaImage({1, 1}, {51, 0, 0, 255})));
  material->setFactors({.occlusionStrength = 0.5});
  EXPECT_TRUE(shows(render(), 32, 32, Color(0.5 * 0.6), 1.1));
}

/// A panorama whose colour is (d + 1) / 2 in the direction d.
ImageData directionPanorama() {
  std::vector<float> samples;
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 128; ++x) {
      const double polar = pi * (y + 0.5) / 64;
      const double azimuth = 2 * pi * ((x + 0.5) / 128 - 0.5);
      const Vec3f color(0.5 + 0.5 * Vec3(std::sin(polar) * std::sin(azimuth), std::cos(polar),
                                         -std::sin(polar) * std::cos(azimuth)));
      samples.insert(samples.end(), {color.r, color.g, color.b});
    }
  }
  return {{128, 64}, 3, Array<float>(samples)};
}

TEST_F(Pbr, AnEnvironmentIsMirroredAndGatheredFromTheRightDirections) {
  const MeshData ball = sphereMesh({.segments = 128, .rings = 64});
  const auto node = place(ball, make<PbrMaterial>(PbrFactors{.roughness = 0}));
  options_.environment.image = directionPanorama();
  options_.size = {320, 320};  // In a smaller picture, curvature would blur the reflections.
  const auto expectOnBall = [&](const auto& colorOfNormal) {
    const Picture picture = render();
    for (const glm::ivec2 at :
         {glm::ivec2(160, 160), {60, 150}, {260, 170}, {150, 50}, {175, 265}, {290, 140}}) {
      Vec3 normal = pointAt(at.x, at.y);
      normal.z = std::sqrt(1 - glm::dot(normal, normal));
      EXPECT_TRUE(isNear(Vec3(linearAt(picture, at.x, at.y)), colorOfNormal(normal), 0.015));
    }
  };
  const auto mirrored = [](const Vec3& normal) { return glm::reflect(Vec3(0, 0, -1), normal); };
  expectOnBall([&](const Vec3& normal) { return 0.5 + 0.5 * mirrored(normal); });

  options_.environment.rotation = pi / 2;  // What was at +Z is now at +X.
  expectOnBall([&](const Vec3& normal) {
    const Vec3 d = mirrored(normal);
    return 0.5 + 0.5 * Vec3(-d.z, d.y, d.x);
  });

  // A cosine lobe keeps two thirds of a linear ramp.
  std::static_pointer_cast<Shape>(node->child(0))->setMaterial(make<PhongMaterial>(white));
  options_.environment.rotation = 0;
  scene_.setUpAxis(Axis::Z);
  expectOnBall([](const Vec3& normal) { return 0.5 + Vec3(normal.y, normal.z, normal.x) / 3.0; });
}

TEST_F(Pbr, AVisibleEnvironmentShowsTheDirectionOfEachRay) {
  options_.view = View{.worldFromCamera = lookAt({0, 0, 0}, {1, 0.3, 0.4})};
  options_.environment = {.image = directionPanorama(), .visible = true};
  const Picture picture = render();
  for (const int at : {3, 30, 60}) {
    const Vec3 direction = options_.view->rayThrough({at, at / 2}, options_.size).direction;
    EXPECT_TRUE(shows(picture, at, at / 2, Color(0.5 + 0.5 * direction), 1.5));
  }
}

TEST_F(Pbr, TheDefaultLightTurnsWithTheUpAxis) {
  place(sphereMesh(), make<PbrMaterial>(Color(0.8), 0.4F));
  options_.shadows = false;
  const Picture yUp = render();
  EXPECT_GT(linearAt(yUp, 32, 6).g, 1.5 * linearAt(yUp, 32, 57).g);

  scene_.setUpAxis(Axis::Z);
  std::static_pointer_cast<Transform>(scene_.root().child(0))
      ->setRotation(Mat3(0, 1, 0, 0, 0, 1, 1, 0, 0));
  options_.view->worldFromCamera = lookAt({5, 0, 0}, {0, 0, 0}, {0, 0, 1});
  EXPECT_LE(levelsBetween(render(), yUp), 1);
}

/// A white wall in the plane z = 0.
class Shadows : public Stage {
 protected:
  void SetUp() override { place(quadMesh(400), make<PhongMaterial>(white)); }

  std::shared_ptr<Light> addSun(const Vec3& direction) {
    auto sun = scene_.root().add<DirectionalLight>();
    sun->setDirection(direction);
    sun->setCastsShadows(true);
    return sun;
  }

  float lightAt(const Picture& picture, const Vec3& point) {
    const Vec2 pixel = glm::round(*options_.view->pixelOf(point, options_.size));
    return linearAt(picture, static_cast<int>(pixel.x), static_cast<int>(pixel.y)).r;
  }
};

TEST_F(Shadows, FallAlongTheLightFromCastersOutOfView) {
  const auto caster = place(quadMesh(1), unlit(red), {-30, 0, 30});
  const auto sun = addSun({1, 0, -1});
  options_.size = {256, 256};
  const double lit = std::sqrt(0.5);
  const Picture picture = render();
  EXPECT_EQ(lightAt(picture, {0.4, 0.4, 0}), 0);
  EXPECT_NEAR(lightAt(picture, {0.6, 0.4, 0}), lit, 0.01);
  EXPECT_NEAR(areaOf(picture) / lit, 256 * 256 * 0.75, 256);

  int penumbra = 0;
  for (int x = 128; x < 256; ++x) {
    const float light = linearAt(picture, x, 128).r;
    penumbra += light > 0.02 && light < lit - 0.02 ? 1 : 0;
  }
  EXPECT_GE(penumbra, 2);

  sun->setCastsShadows(false);
  EXPECT_NEAR(lightAt(render(), Vec3(0)), lit, 0.01);
  sun->setCastsShadows(true);
  caster->detach();
  scene_.root().add<Overlay>()->addChild(caster);
  EXPECT_NEAR(lightAt(render(), Vec3(0)), lit, 0.01);
}

TEST_F(Shadows, FromASpotGrowWithDistance) {
  place(quadMesh(0.2), unlit(red), {0, 0, 6});  // Behind the camera.
  const auto spot = addAt<SpotLight>({0, 0, 8});
  spot->setCastsShadows(true);
  spot->setCone({0.4F, 0.5F});
  const Picture picture = render();
  EXPECT_EQ(lightAt(picture, {0.3, -0.3, 0}), 0);
  EXPECT_GT(lightAt(picture, {0.5, -0.3, 0}), 0.97);
}

TEST_F(Shadows, LeaveNoAcneAtAnyAngleOrDistance) {
  const auto sun = addSun({0, 0, -1});
  const auto spot = addAt<SpotLight>({3, 2, 1});
  spot->setCastsShadows(true);
  spot->setIntensity(0.5);
  options_.size = {160, 160};
  options_.view = View{.worldFromCamera = lookAt({0, -4, 1}, {0, 0, 0}, {0, 0, 1})};
  for (const double slope : {5.0, 1.0, 0.3, 0.05}) {
    sun->setDirection({0.6, 0.8, -slope});
    options_.shadows = true;
    const Picture shadowed = render();
    options_.shadows = false;
    EXPECT_LE(levelsBetween(shadowed, render()), 1) << slope;
  }
}

TEST_F(Shadows, LeaveAConvexShapeAsItWas) {
  scene_.root().clearChildren();
  place(sphereMesh(), make<PhongMaterial>(white));
  addSun({1, -1, -0.5});
  options_.size = {200, 200};
  const Picture shadowed = render();
  options_.shadows = false;
  const Picture plain = render();
  for (int y = 0; y < 200; ++y) {
    for (int x = 0; x < 200; ++x) {
      ASSERT_NEAR(linearAt(shadowed, x, y).r, linearAt(plain, x, y).r, 0.03) << x << ", " << y;
    }
  }
}

TEST_F(Shadows, StaySharpNearAndFarInOneView) {
  place(quadMesh(0.2), unlit(red), {0, 0, 50});
  place(quadMesh(30), unlit(red), {0, 60, 50});
  addSun({0, 0, -1});
  options_.size = {256, 256};
  options_.view = View{.worldFromCamera = lookAt({0, -4, 2}, {0, 4, 0}, {0, 0, 1})};
  const Picture picture = render();
  EXPECT_LT(lightAt(picture, {0, 0, 0}), 0.02);
  EXPECT_GT(lightAt(picture, {0.25, 0, 0}), 0.98);
  EXPECT_LT(lightAt(picture, {0, 60, 0}), 0.02);
  EXPECT_GT(lightAt(picture, {20, 60, 0}), 0.98);
}

TEST_F(Shadows, ComeFromTheDefaultSunToo) {
  place(boxMesh(Vec3(0.6)), make<PbrMaterial>(white), {0, 0, 0.3});
  const double shadowed = areaOf(render());
  options_.shadows = false;
  EXPECT_GT(areaOf(render()) - shadowed, 50);
}

}  // namespace
}  // namespace coppice::test
