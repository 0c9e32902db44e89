// glTF's material extensions, against their specifications' formulas.

#include <algorithm>
#include <cmath>

#include "coppice/geometry/material_properties.h"

#include "render/pbr_oracle.h"
#include "render/stage.h"

namespace coppice::test {
namespace {

using Change = void (*)(PbrFactors&);

const Vec3 lowEye(0, -4, 2.2);

/// A floor in the plane z = 0, seen at from 39 to 84 degrees to its normal.
class Extensions : public Stage {
 protected:
  void SetUp() override {
    floor_ = place(quadMesh(200), material_);
    options_.view = View{.worldFromCamera = lookAt(lowEye, {0, 0, 0}, {0, 0, 1})};
    options_.size = {32, 32};
    options_.environment.intensity = 0;
  }

  void addLight(const Vec3& toLight, float intensity = 0.6F) {
    const auto light = scene_.root().add<DirectionalLight>();
    light->setDirection(-toLight);
    light->setIntensity(intensity);
    lights_.emplace_back(glm::normalize(toLight), intensity);
  }

  void setPanorama(ImageData image) {
    options_.environment = {.image = std::move(image), .visible = true};
  }

  void setTexel(TextureSlot slot, Array<std::uint8_t> bytes) {
    material_->setTexture(slot, make<Texture>(rgbaImage({1, 1}, std::move(bytes))));
  }

  /// `colorTowards` takes the direction to the camera.
  testing::AssertionResult looksLike(const std::function<Vec3(const Vec3&)>& colorTowards,
                                     double levels = 1.2) {
    const Picture picture = render();
    for (int y = 1; y < 32; y += 5) {
      for (int x = 1; x < 32; x += 5) {
        const Color expected(colorTowards(glm::normalize(lowEye - pointAt(x, y))));
        if (auto result = shows(picture, x, y, expected, levels); !result) return result;
      }
    }
    return testing::AssertionSuccess();
  }

  testing::AssertionResult isLitAs(const oracle::Surface& surface) {
    const auto sum = [&](const Vec3& toCamera) {
      Vec3 color(0);
      for (const auto& [toLight, intensity] : lights_) {
        color += intensity * oracle::underLight(surface, toCamera, toLight);
      }
      return color;
    };
    return looksLike(sum, surface.factors.sheenColor == black ? 1.2 : 2);  // Its albedo is a fit.
  }

  /// Makes a change that must show, and checks the result.
  testing::AssertionResult obeys(Change change) {
    const Picture before = render();
    PbrFactors factors = material_->factors();
    change(factors);
    material_->setFactors(factors);
    if (levelsBetween(before, render()) < 5) return testing::AssertionFailure() << "no change";
    if (!lights_.empty()) return isLitAs({factors});
    return looksLike(
        [&](const Vec3& toCamera) { return 0.5 * oracle::smoothInEvenLight({factors}, toCamera); });
  }

  std::shared_ptr<PbrMaterial> material_ = make<PbrMaterial>(Color(0.5, 0.3, 0.1), 0.5F);
  std::shared_ptr<Transform> floor_;
  std::vector<std::pair<Vec3, double>> lights_;
};

/// With a light ahead of the camera, one beside it and one below the floor.
class LitExtensions : public Extensions {
 protected:
  void SetUp() override {
    Extensions::SetUp();
    addLight({0.3, 1, 0.7}, 0.3F);
    addLight({0.8, -0.6, 0.4});
    addLight({-0.2, 1, -0.8}, 0.1F);
  }
};

/// A smooth floor in a grey panorama.
class EvenlyLitExtensions : public Extensions {
 protected:
  void SetUp() override {
    Extensions::SetUp();
    material_->setRoughness(0);
    setPanorama(ImageData({1, 1}, 1, Array<float>{0.5F}));
  }
};

// Each list changes a material step by step.
const std::vector<std::vector<Change>> changeLists{
    {[](PbrFactors& f) { f.ior = 2.4F; }, [](PbrFactors& f) { f.specular = 0.4F; },
     [](PbrFactors& f) { f.specularColor = {0.2, 1, 30}; }, [](PbrFactors& f) { f.metallic = 1; }},
    {[](PbrFactors& f) { f.ior = 0; }, [](PbrFactors& f) { f.specularColor = {0.1, 0.3, 0.6}; }},
    {[](PbrFactors& f) { f.iridescence = 1, f.iridescenceIor = 1.9F; },
     [](PbrFactors& f) { f.iridescenceThicknessMaximum = 250; },
     [](PbrFactors& f) { f.iridescenceIor = 1.2F; }, [](PbrFactors& f) { f.metallic = 1; },
     [](PbrFactors& f) { f.iridescenceIor = 2.2F; }, [](PbrFactors& f) { f.iridescence = 0.4F; }},
    {[](PbrFactors& f) { f.clearcoat = 1, f.clearcoatRoughness = 0.3F; },
     [](PbrFactors& f) { f.clearcoat = 0.3F; }},
    {[](PbrFactors& f) { f.diffuseTransmission = 0.7F; },
     [](PbrFactors& f) { f.diffuseTransmissionColor = {1, 0.2, 0.6}; },
     [](PbrFactors& f) {
       f.thickness = 0.5F, f.attenuationDistance = 0.25F, f.attenuationColor = {0.9, 0.5, 0.2};
     },
     [](PbrFactors& f) { f.transmission = 0.8F; }, [](PbrFactors& f) { f.ior = 1.3F; },
     [](PbrFactors& f) { f.attenuationDistance = 0; }}};

template <class Fixture>
class ForEachChange : public Fixture {
 protected:
  void checkAll() {
    const PbrFactors plain = this->material_->factors();
    for (std::size_t list = 0; list < changeLists.size(); ++list) {
      this->material_->setFactors(plain);
      for (std::size_t step = 0; step < changeLists[list].size(); ++step) {
        EXPECT_TRUE(this->obeys(changeLists[list][step])) << "list " << list << ", step " << step;
      }
    }
  }
};
using FactorsInLight = ForEachChange<LitExtensions>;
using FactorsInEvenLight = ForEachChange<EvenlyLitExtensions>;

TEST_F(FactorsInLight, FollowTheSpecifications) { checkAll(); }
TEST_F(FactorsInEvenLight, FollowTheSpecifications) { checkAll(); }

TEST_F(LitExtensions, ASheenAddsItsLobeAndDimsTheBase) {
  EXPECT_TRUE(obeys([](PbrFactors& f) { f.sheenColor = {0.2, 0.5, 1}, f.sheenRoughness = 0.8F; }));
  EXPECT_TRUE(obeys([](PbrFactors& f) { f.sheenRoughness = 0.3F; }));
  EXPECT_TRUE(obeys([](PbrFactors& f) { f.clearcoat = 1, f.clearcoatRoughness = 0.4F; }));
}

TEST_F(LitExtensions, AnisotropyFollowsTheUvsOrTheGivenTangents) {
  EXPECT_TRUE(obeys([](PbrFactors& f) { f.metallic = 1, f.anisotropy = 0.7F; }));
  EXPECT_TRUE(obeys([](PbrFactors& f) { f.anisotropyRotation = 0.6F; }));

  MeshData mesh = quadMesh(200);
  mesh.tangents = std::vector<Vec4f>(4, {0.6F, -0.8F, 0, 1});
  floor_->clearChildren();
  floor_->add<Shape>(mesh, material_);
  oracle::Surface surface{.factors = material_->factors(), .tangent = {0.6, -0.8, 0}};
  EXPECT_TRUE(isLitAs(surface));

  mesh.tangents = {};
  mesh.uv0 = {};
  floor_->clearChildren();
  floor_->add<Shape>(mesh, material_);
  surface.factors.anisotropy = 0;
  EXPECT_TRUE(isLitAs(surface));
}

PbrFactors everyExtension() {
  return {.baseColor = {0.6, 0.4, 0.2, 1},
          .metallic = 0.1F,
          .roughness = 0.5F,
          .ior = 2.2F,
          .transmission = 0.5F,
          .thickness = 1,
          .attenuationDistance = 1,
          .attenuationColor = {0.1, 0.8, 0.5},
          .diffuseTransmission = 0.9F,
          .clearcoat = 0.8F,
          .clearcoatRoughness = 0.6F,
          .clearcoatNormalScale = 0.5F,
          .sheenColor = {0.5, 0.4, 0.6},
          .sheenRoughness = 0.9F,
          .iridescence = 0.8F,
          .iridescenceIor = 2,
          .anisotropy = 0.8F,
          .anisotropyRotation = 0.3F};
}

/// Applies a texel, as its slot's specification says.
void applyTexel(oracle::Surface& surface, TextureSlot slot, const Vec4f& data) {
  using enum TextureSlot;
  PbrFactors& f = surface.factors;
  const Color color(linearFromSrgb(data.r), linearFromSrgb(data.g), linearFromSrgb(data.b));
  const Vec3 vector = Vec3(data) * 2.0 - 1.0;
  if (slot == Specular) f.specular *= data.a;
  if (slot == SpecularColor) f.specularColor *= color;
  if (slot == Transmission) f.transmission *= data.r;
  if (slot == Thickness) f.thickness *= data.g;
  if (slot == DiffuseTransmission) f.diffuseTransmission *= data.a;
  if (slot == DiffuseTransmissionColor) f.diffuseTransmissionColor *= color;
  if (slot == Clearcoat) f.clearcoat *= data.r;
  if (slot == ClearcoatRoughness) f.clearcoatRoughness *= data.g;
  if (slot == ClearcoatNormal) {
    surface.coatNormal = glm::normalize(vector * Vec3(Vec2(f.clearcoatNormalScale), 1));
  }
  if (slot == SheenColor) f.sheenColor *= color;
  if (slot == SheenRoughness) f.sheenRoughness *= data.a;
  if (slot == Iridescence) f.iridescence *= data.r;
  if (slot == IridescenceThickness) {
    f.iridescenceThicknessMaximum =
        std::lerp(f.iridescenceThicknessMinimum, f.iridescenceThicknessMaximum, data.g);
  }
  if (slot == Anisotropy) {
    surface.tangent = glm::normalize(Vec3(vector.x, vector.y, 0));
    f.anisotropy *= data.b;
  }
}

TEST_F(LitExtensions, EachMapIsReadFromItsOwnChannels) {
  using enum TextureSlot;
  addLight({0, 0.3, -1});
  material_->setFactors(everyExtension());
  oracle::Surface surface{everyExtension()};
  EXPECT_TRUE(isLitAs(surface));
  // The maps add up, until OpenGL has too few units for them.
  for (auto number = static_cast<int>(Specular); number <= static_cast<int>(Anisotropy); ++number) {
    const auto slot = static_cast<TextureSlot>(number);
    const Picture before = render();
    const Array<std::uint8_t> bytes{100, static_cast<std::uint8_t>(50 + number), 215, 135};
    setTexel(slot, bytes);
    applyTexel(surface, slot, Vec4f(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0F);
    EXPECT_GT(levelsBetween(before, render()), 4) << propertyOf(slot).name;
    ASSERT_TRUE(isLitAs(surface)) << propertyOf(slot).name;
  }
}

TEST_F(Extensions, ACoatKeepsItsOwnNormalWhereTheBaseIsTurnedFromTheLight) {
  material_->setFactors({.metallic = 0, .clearcoat = 1, .clearcoatRoughness = 0.5F});
  setTexel(TextureSlot::Normal, {128, 40, 220, 255});
  addLight({0, 1, 0.5});
  const Vec3 normal = glm::normalize(Vec3(128, 40, 220) / 127.5 - 1.0);
  ASSERT_LT(glm::dot(normal, lights_[0].first), 0);
  EXPECT_TRUE(isLitAs({material_->factors(), normal}));
  EXPECT_GT(areaOf(render()), 50);
}

TEST_F(Extensions, ACoatDimsEmission) {
  material_->setFactors({.emissive = Color(0.8), .clearcoat = 0.9F});
  addLight({0, 0, 1}, 0);  // In place of the default sun.
  EXPECT_TRUE(looksLike([](const Vec3& toCamera) {
    return Vec3(0.8 * (1 - 0.9 * (0.04 + 0.96 * std::pow(1 - toCamera.z, 5))));
  }));
}

TEST_F(Extensions, ALeafsOwnShadowDoesNotStopTheLightBehindIt) {
  material_->setFactors({.metallic = 0, .diffuseTransmission = 1});
  addLight({0.3, 0.2, -1});
  std::static_pointer_cast<Light>(scene_.root().child(1))->setCastsShadows(true);
  EXPECT_TRUE(isLitAs({material_->factors()}));
}

TEST_F(Extensions, APanoramaIsGatheredFromEachLobesOwnDirection) {
  const auto ramp = [](const Vec3& direction) { return 0.5 + 0.4 * direction; };
  setPanorama(oracle::panoramaOf({128, 64}, ramp));

  // A cosine lobe keeps two thirds of a linear ramp.
  material_->setFactors({.metallic = 0, .specular = 0, .diffuseTransmission = 1});
  EXPECT_TRUE(looksLike([&](const Vec3&) { return ramp({0, 0, -2.0 / 3}); }));

  material_->setFactors({.metallic = 0, .roughness = 0, .specular = 0, .transmission = 1});
  EXPECT_TRUE(looksLike([&](const Vec3& toCamera) { return ramp(-toCamera); }, 2));

  material_->setFactors({.roughness = 0, .anisotropy = 0.4F, .anisotropyRotation = 1});
  EXPECT_TRUE(looksLike([&](const Vec3& toCamera) {
    const Vec3 bitangent(-std::sin(1), std::cos(1), 0);
    const Vec3 bent = glm::normalize(glm::cross(glm::cross(bitangent, toCamera), bitangent));
    const Vec3 normal = glm::normalize(glm::mix(bent, Vec3(0, 0, 1), std::pow(0.6, 4)));
    return ramp(glm::reflect(-toCamera, normal));
  }));

  material_->setFactors({.baseColor = {0, 0, 0, 1}, .metallic = 0, .specular = 0, .clearcoat = 1});
  setTexel(TextureSlot::ClearcoatNormal, {170, 128, 240, 255});
  EXPECT_TRUE(looksLike([&](const Vec3& toCamera) {
    const Vec3 normal = glm::normalize(Vec3(170, 128, 240) / 127.5 - 1.0);
    return ramp(glm::reflect(-toCamera, normal)) *
           (0.04 + 0.96 * std::pow(1 - std::abs(glm::dot(normal, toCamera)), 5));
  }));
}

TEST_F(EvenlyLitExtensions, ARoughMetalReflectsItsIntegralWithAllBounces) {
  const Vec3 gold(1, 0.7, 0.3);
  for (const float roughness : {0.3F, 0.6F, 1.0F}) {
    material_->setFactors({.baseColor = Rgba(gold, 1), .roughness = roughness});
    EXPECT_TRUE(looksLike([&](const Vec3& toCamera) {
      const Vec2 albedo = oracle::specularAlbedo(roughness, toCamera.z);
      const Vec3 meanFresnel = gold + (1.0 - gold) / 21.0;
      return 0.5 * (gold * albedo.x + albedo.y) / (1.0 - meanFresnel * (1 - albedo.x - albedo.y));
    })) << roughness;
  }
}

TEST_F(EvenlyLitExtensions, ASheenReflectsItsAlbedo) {
  const Vec3 sheen(0.4, 0.6, 0.9);
  material_->setFactors({.baseColor = {0.8, 0.4, 0.2, 1},
                         .metallic = 0,
                         .specular = 0,
                         .sheenColor = Color(sheen),
                         .sheenRoughness = 0.6F});
  const auto expected = [&](const Vec3& toCamera) {
    const double albedo = oracle::sheenAlbedo(0.6, toCamera.z);
    return 0.5 * (sheen * albedo + Vec3(0.8, 0.4, 0.2) * (1 - 0.9 * albedo));
  };
  EXPECT_TRUE(looksLike(expected, 2));
}

TEST_F(EvenlyLitExtensions, ThicknessGrowsWithTheMesh) {
  material_->setFactors({.metallic = 0,
                         .specular = 0,
                         .transmission = 1,
                         .thickness = 0.1F,
                         .attenuationDistance = 0.2F,
                         .attenuationColor = {1, 0.5, 0}});
  floor_->setScale(Vec3(3));
  EXPECT_TRUE(looksLike([](const Vec3&) { return 0.5 * Vec3(1, std::pow(0.5, 1.5), 0); }));
}

TEST_F(EvenlyLitExtensions, OcclusionDimsEveryLayerButNotTheViewThrough) {
  setTexel(TextureSlot::Occlusion, {51, 0, 0, 255});
  material_->setFactors({.metallic = 0,
                         .diffuseTransmission = 0.5F,
                         .clearcoat = 1,
                         .sheenColor = white,
                         .sheenRoughness = 0.5F});
  EXPECT_TRUE(looksLike([](const Vec3&) { return Vec3(0.5 * 0.2); }));
  material_->setFactors({.metallic = 0, .specular = 0, .transmission = 1});
  EXPECT_TRUE(looksLike([](const Vec3&) { return Vec3(0.5); }));
}

/// A ball in a grey panorama.
class Furnace : public Stage {
 protected:
  void SetUp() override {
    place(sphereMesh({.radius = 0.9}), material_);
    options_.environment = {.image = ImageData({1, 1}, 1, Array<float>{0.5F}), .visible = true};
  }

  std::shared_ptr<PbrMaterial> material_ = make<PbrMaterial>();
};

TEST_F(Furnace, NoWhiteLayerGainsOrLosesEnergy) {
  const std::vector<PbrFactors> materials{
      {.metallic = 0.5F},
      {.metallic = 0.3F, .specular = 0.6F, .transmission = 1},
      {.metallic = 0, .ior = 2.4F, .specular = 0.6F},
      {.metallic = 0, .ior = 0, .specularColor = Color(0.7)},
      {.metallic = 0, .transmission = 0.7F, .thickness = 0.05F, .dispersion = 2},
      {.metallic = 0, .diffuseTransmission = 0.6F},
      {.clearcoat = 1, .clearcoatRoughness = 0.4F},
      {.metallic = 0, .sheenColor = white, .sheenRoughness = 0.3F},
      {.anisotropy = 1}};
  for (std::size_t index = 0; index < materials.size(); ++index) {
    material_->setFactors(materials[index]);
    for (const float roughness : {0.0F, 0.5F, 1.0F}) {
      material_->setRoughness(roughness);
      EXPECT_TRUE(follows([](const Vec3&) { return Vec3(0.5); })) << index << ", " << roughness;
    }
  }
}

TEST_F(Furnace, ExtremeFactorsGiveFiniteLight) {
  // Too faint to show, unless they are multiplied by what is not finite.
  for (const Vec3& direction : {Vec3(0, 0, 1), Vec3(0, 0, -1), Vec3(1, 0, 0)}) {
    const auto light = scene_.root().add<DirectionalLight>();
    light->setDirection(direction);
    light->setIntensity(1e-12F);
  }
  for (int bits = 0; bits < 64; ++bits) {
    const auto either = [&](int bit, float low, float high) {
      return (bits >> bit & 1) != 0 ? high : low;
    };
    material_->setFactors({.baseColor = {Color(either(0, 0, 1)), 1},
                           .metallic = either(1, 0, 0.5F),
                           .roughness = either(2, 0, 1),
                           .emissive = Color(0.25),
                           .ior = either(3, 0, 1),
                           .specularColor = Color(either(4, 0, 1e30F)),
                           .transmission = 0.5F,
                           .thickness = either(5, 1e-30F, 1e10F),
                           .attenuationDistance = either(4, 1e-30F, 1e30F),
                           .attenuationColor = {0, 1, 0.5},
                           .dispersion = either(2, 1, 1e10F),
                           .diffuseTransmission = 0.5F,
                           .clearcoat = 1,
                           .sheenColor = white,
                           .sheenRoughness = either(5, 0, 1),
                           .iridescence = 0.5F,
                           .iridescenceIor = either(1, 1, 1e30F),
                           .iridescenceThicknessMaximum = either(5, 1e30F, 0),
                           .anisotropy = 1});
    const Picture picture = render();
    for (int pixel = 0; pixel < 64 * 64; ++pixel) {
      // The emission, and from none to all of the panorama's light.
      const Vec3 found(linearAt(picture, pixel % 64, pixel / 64));
      ASSERT_TRUE(isNear(found, Vec3(0.5), 0.27)) << bits << " at " << pixel;
    }
  }
}

using Refraction = Stage;

TEST_F(Refraction, AVolumeShiftsEachColourBySnellsLaw) {
  // A white wall ends at x = 0, behind glass whose normals lean 50 degrees towards +X.
  place(quadMesh(4), unlit(white), {-2, 0, -3});
  const double incidence = radians(50);
  MeshData pane = quadMesh(4);
  pane.normals = std::vector<Vec3f>(4, Vec3f(std::sin(incidence), 0, std::cos(incidence)));
  const auto glass = make<PbrMaterial>();
  place(pane, glass);
  options_.size = {128, 128};
  options_.environment.intensity = 0;
  scene_.root().add<DirectionalLight>()->setOn(false);

  for (const auto& [thickness, dispersion] : {std::pair(0.0F, 0.0F), {1, 0}, {1, 20}}) {
    glass->setFactors({.metallic = 0,
                       .roughness = 0,
                       .ior = 1.6F,
                       .specular = 0,
                       .transmission = 1,
                       .thickness = thickness,
                       .dispersion = dispersion});
    const Picture picture = render();
    for (int channel = 0; channel < 3; ++channel) {
      const double ior = 1.6 + (channel - 1) * 0.5 * (1.6 - 1) * dispersion / 20;
      const double shift = thickness * std::sin(incidence - std::asin(std::sin(incidence) / ior));
      EXPECT_NEAR(areaOf(picture, channel) / 128, 64 * (1 + shift), 0.6)
          << thickness << ", " << dispersion << ", " << channel;
    }
  }
}

}  // namespace
}  // namespace coppice::test
