// Detail layers. Each picture is compared with that of a plain material that a formula gives.

#include <cmath>

#include "render/stage.h"

namespace coppice::test {
namespace {

using enum TextureSlot;

std::shared_ptr<Texture> evenTexture(Array<float> channels) {
  const auto count = static_cast<int>(channels.size());
  return make<Texture>(ImageData({1, 1}, count, std::move(channels)));
}

/// A normal map that leans this far to the right and up, for each unit outwards.
std::shared_ptr<Texture> leaningTexture(float right, float up) {
  const Vec3f texel = glm::normalize(Vec3f(right, up, 1)) * 0.5F + 0.5F;
  return evenTexture({texel.x, texel.y, texel.z});
}

MeshData withNormals(MeshData mesh, const Vec3& normal) {
  mesh.normals = std::vector(mesh.positions.size(), Vec3f(glm::normalize(normal)));
  return mesh;
}

/// The turns that bring each side of a box to the front, with its image upright.
std::array<Quat, 6> turnsToEachSide() {
  const auto about = [](const Vec3& axis, int quarters) {
    return glm::angleAxis(quarters * pi / 2, axis);
  };
  return {about({0, 1, 0}, 0), about({0, 1, 0}, 1), about({0, 1, 0}, 2),
          about({0, 1, 0}, 3), about({1, 0, 0}, 1), about({1, 0, 0}, -1)};
}

class DetailLayers : public Stage {
 protected:
  DetailLayers() {
    const auto light = scene_.root().add<DirectionalLight>();
    light->setDirection({-0.5, -0.3, -1});
    layered_->setSidedness(Sidedness::Both);
  }

  Picture pictureOf(const MeshData& mesh, const std::shared_ptr<Material>& material,
                    const Trs& pose = {}) {
    const auto node = place(mesh, material);
    node->setTrs(pose);
    Picture picture = render();
    node->setScale(0.01);
    node->setTranslation({100, 0, 0});
    return picture;
  }

  int levelsFromPlain(const Color& color, float roughness = 0.6F) {
    return levelsBetween(pictureOf(quadMesh(), layered_),
                         pictureOf(quadMesh(), make<PbrMaterial>(color, roughness)));
  }

  int levelsFromNormal(const Picture& picture, const Vec3& normal) {
    return levelsBetween(picture,
                         pictureOf(withNormals(quadMesh(), normal), make<PbrMaterial>(white)));
  }

  void set(float PbrFactors::* factor, float value) {
    PbrFactors factors = layered_->factors();
    factors.*factor = value;
    layered_->setFactors(factors);
  }

  std::shared_ptr<PbrMaterial> layered_ = make<PbrMaterial>(white);
};

TEST_F(DetailLayers, WithoutWeightsTheFirstMultipliesTheMaterialAndNeedsNoUvs) {
  layered_->setBaseColor({0.8, 0.5, 1, 1});
  layered_->setTexture(Detail1Color, evenTexture({0.5, 0.8, 0.2, 0}));
  layered_->setTexture(Detail2Color, evenTexture({0, 0, 0}));
  set(&PbrFactors::detail1Roughness, 0.7F);
  MeshData bare = quadMesh();
  bare.uv0 = {};
  EXPECT_LE(levelsBetween(pictureOf(bare, layered_),
                          pictureOf(bare, make<PbrMaterial>(Color(0.4, 0.4, 0.2), 0.42F))),
            1);
}

TEST_F(DetailLayers, ImagesStandUprightAndUnmirroredOnEachSide) {
  const Sampler nearest{.magnify = Filter::Nearest};
  const ImageData quarters({2, 2}, 3, Array<float>{1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 0});
  layered_->setTexture(Detail1Color, make<Texture>(quarters, nearest));
  // The box is drawn at twice its size, so one copy starts at the middle and fills a quarter.
  set(&PbrFactors::detail1Size, 0.5F);
  MeshData faceted = boxMesh();
  faceted.normals = {};
  for (const MeshData& box : {boxMesh(), faceted}) {
    for (const Quat& turn : turnsToEachSide()) {
      const Picture picture = pictureOf(box, layered_, {.rotation = turn, .scale = Vec3(2)});
      const auto hueAt = [&](int x, int y) { return glm::step(0.3F, linearAt(picture, x, y)); };
      EXPECT_THAT((std::array{hueAt(40, 40), hueAt(56, 40), hueAt(40, 56), hueAt(56, 56)}),
                  testing::ElementsAre(red, green, blue, red + green));
    }
  }
}

TEST_F(DetailLayers, ProjectionsBlendByTheNormal) {
  // Along z the picture's middle reads the right half of this, and along x the left.
  const ImageData halves({2, 1}, 3, Array<float>{1, 0, 0, 0, 0, 1});
  layered_->setTexture(Detail1Color, make<Texture>(halves, Sampler{.magnify = Filter::Nearest}));
  set(&PbrFactors::detail1Size, 8);
  MeshData quad = withNormals(quadMesh(), {0.8, 0, 1});
  for (Vec3f& position : quad.positions.edit()) position += Vec3f(6, 0, -2);
  const Trs back{.translation = {-6, 0, 2}};
  const double alongX = 0.2 * 0.2 / (0.2 * 0.2 + 0.4 * 0.4);
  EXPECT_LE(levelsBetween(pictureOf(quad, layered_, back),
                          pictureOf(quad, make<PbrMaterial>(Color(alongX, 0, 1 - alongX)), back)),
            1);
}

TEST_F(DetailLayers, WeightsAndHeightsDecideTheShares) {
  layered_->setTexture(Detail1Color, evenTexture({1, 0, 0, 0.25}));
  layered_->setTexture(Detail3Color, evenTexture({0, 0, 1, 1}));
  layered_->setTexture(DetailWeights, evenTexture({0.6, 0, 0.4, 0}));
  // The claims are 0.6 · 0.5 and 0.4 · 1.25.
  set(&PbrFactors::detailBlend, 1);
  EXPECT_LE(levelsFromPlain({0.375, 0, 0.625}), 1);
  set(&PbrFactors::detailBlend, 0.5F);
  EXPECT_LE(levelsFromPlain({1.0 / 6, 0, 5.0 / 6}), 1);
  set(&PbrFactors::detailBlend, 0);
  EXPECT_LE(levelsFromPlain(blue), 1);
}

TEST_F(DetailLayers, WhatTheWeightsLeaveIsBare) {
  layered_->setTexture(Detail2Color, evenTexture({1, 0, 0}));
  set(&PbrFactors::detail2Roughness, 0.5F);
  layered_->setTexture(DetailWeights, evenTexture({0.3, 0.4, 0.2}));  // Only one layer is there.
  EXPECT_LE(levelsFromPlain({1, 0.6, 0.6}, 0.48F), 1);
  layered_->setTexture(DetailWeights, evenTexture({0, 0, 0, 0}));
  EXPECT_LE(levelsFromPlain(white), 1);
}

TEST_F(DetailLayers, WithoutAlphaTheFourthTakesTheRest) {
  layered_->setTexture(Detail1Color, evenTexture({1, 0, 0}));
  layered_->setTexture(Detail4Color, evenTexture({0, 1, 0}));
  set(&PbrFactors::detailBlend, 1);
  layered_->setTexture(DetailWeights, evenTexture({0.75, 0, 0}));
  EXPECT_LE(levelsFromPlain({0.75, 0.25, 0}), 1);
  layered_->setTexture(DetailWeights, evenTexture({0.5, 0, 0, 0.25}));
  EXPECT_LE(levelsFromPlain({0.75, 0.5, 0.25}), 1);
}

TEST_F(DetailLayers, NormalMapsTurnWithTheMeshAtAnyScale) {
  layered_->setTexture(Detail1Normal, leaningTexture(0.5, -0.25));
  const Quat roll = glm::angleAxis(pi / 2, Vec3(0, 0, 1));
  for (const Quat& turn : turnsToEachSide()) {
    const Trs pose{.rotation = roll * turn, .scale = Vec3(0.01)};
    EXPECT_LE(levelsFromNormal(pictureOf(boxMesh(Vec3(200)), layered_, pose), {0.25, 0.5, 1}), 1);
  }
  const Trs mirrored{.scale = {-1, 1, 1}};
  EXPECT_LE(levelsFromNormal(pictureOf(quadMesh(), layered_, mirrored), {-0.5, -0.25, 1}), 1);
  const Trs behind{.rotation = glm::angleAxis(pi, Vec3(0, 1, 0))};  // A bump is a dent from there.
  EXPECT_LE(levelsFromNormal(pictureOf(quadMesh(), layered_, behind), {0.5, 0.25, 1}), 1);
}

TEST_F(DetailLayers, ShowInBaseColorsAndInNormals) {
  layered_->setTexture(Detail1Color, evenTexture({0.5, 0.8, 0.2}));
  layered_->setTexture(Detail1Normal, leaningTexture(0.5, -0.25));
  place(quadMesh(), layered_);
  options_.shading = Shading::BaseColor;
  options_.outputs.normals = true;
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 32, 32, {0.5, 0.8, 0.2}));
  EXPECT_TRUE(
      isNear(Vec3f(picture.normals.pixel(32, 32)), glm::normalize(Vec3f(0.5, -0.25, 1)), 0.01));
}

TEST_F(DetailLayers, SlopesAddToThoseOfTheMaterialsOwnMap) {
  layered_->setTexture(Normal, leaningTexture(0.4, 0.3));
  layered_->setTexture(Detail1Normal, leaningTexture(0.6, -0.8));
  layered_->setTexture(DetailWeights, evenTexture({0.5, 0, 0}));
  EXPECT_LE(levelsFromNormal(pictureOf(quadMesh(), layered_), {0.7, -0.1, 1}), 1);
}

}  // namespace
}  // namespace coppice::test
