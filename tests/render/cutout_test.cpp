#include <random>

#include "render/stage.h"

namespace coppice::test {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::Lt;

/// From afar, a mask that is mostly solid has part of its holes closed.
double coverFromAfar(double share) { return share <= 0.5 ? share : 1 - 2 * std::pow(1 - share, 2); }

class CutOuts : public Stage {
 protected:
  CutOuts() {
    options_.samples = 4;
    material_->setAlphaMode(AlphaMode::Mask);
  }

  /// A white image of 512 × 512 texels.
  void setAlphas(const std::function<int(int x, int y)>& alphaAt) {
    std::vector<std::uint8_t> bytes(std::size_t{512} * 512 * 4, 255);
    for (int at = 0; at < 512 * 512; ++at) bytes[4 * at + 3] = alphaAt(at % 512, at / 512);
    material_->setTexture(TextureSlot::BaseColor,
                          make<Texture>(rgbaImage({512, 512}, std::move(bytes))));
  }

  void setLeaves(double cover) {
    std::mt19937 random(1);
    setAlphas([&](int, int) { return std::bernoulli_distribution(cover)(random) ? 255 : 0; });
  }

  double cover() { return areaOf(render()) / (options_.size.width * options_.size.height); }

  std::shared_ptr<UnlitMaterial> material_ = unlit(white);
};

TEST_F(CutOuts, KeepTheirCoverAtAnyDistanceAndWithAnyNumberOfSamples) {
  place(quadMesh(), material_);
  for (const double share : {0.1, 0.3, 0.8}) {
    setLeaves(share);
    for (const int side : {8, 32, 128, 256}) {
      for (const int samples : {1, 4}) {
        options_.size = {side, side};
        options_.samples = samples;
        EXPECT_THAT(cover(), AllOf(Gt(share - 0.04), Lt(coverFromAfar(share) + 0.04)))
            << side << " pixels, " << samples << " samples";
      }
    }
  }
}

TEST_F(CutOuts, CoverWhatPassesTheCutoffAndNotTheirMeanAlpha) {
  place(quadMesh(), material_);
  setAlphas([](int x, int y) { return (x * 37 + y * 101) % 256; });
  for (const float cutoff : {0.1F, 0.25F, 0.5F, 0.6F, 0.75F, 0.9F, 0.25F}) {
    material_->setAlphaCutoff(cutoff);
    EXPECT_NEAR(cover(), coverFromAfar(1 - cutoff), 0.03);
  }
  material_->setColor({1, 1, 1, 0.5F});
  EXPECT_NEAR(cover(), 0.5, 0.03);
}

TEST_F(CutOuts, AreWholeWhereEveryTexelPassesAndGoneWhereNoneDoes) {
  place(quadMesh(), material_);
  for (const int side : {16, 400}) {
    options_.size = {side, side};
    setAlphas([](int, int) { return 140; });
    EXPECT_EQ(cover(), 1);
    setAlphas([](int, int) { return 115; });
    EXPECT_EQ(cover(), 0);
  }
}

TEST_F(CutOuts, HaveNoSeamWhereTheAlphaStepsAboveTheCutoff) {
  place(quadMesh(), material_);
  options_.size = {450, 450};
  for (const int least : {0, 31}) {
    setAlphas([&](int x, int y) { return (x / 8 + y / 8) % 2 == 0 ? 255 : least; });
    material_->setAlphaCutoff(static_cast<float>(least) / 300);
    EXPECT_EQ(cover(), 1) << least;
  }
}

TEST_F(CutOuts, ShareATextureWithABlendedMaterial) {
  setAlphas([](int, int) { return 153; });
  const auto blended = unlit(white);
  blended->setAlphaMode(AlphaMode::Blend);
  blended->setTexture(TextureSlot::BaseColor, material_->texture(TextureSlot::BaseColor));
  place(quadMesh(1), material_, {-0.5, 0, 0});
  place(quadMesh(1), blended, {0.5, 0, 0});
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 16, 32, white));
  EXPECT_TRUE(shows(picture, 48, 32, Color(0.6F)));
}

TEST_F(CutOuts, HaveEdgesAsSmoothAsATriangles) {
  // A disc of radius 0.4 in the texture, whose alpha falls slowly through a half.
  std::vector<float> samples;
  for (int at = 0; at < 32 * 32; ++at) {
    const Vec2 uv = (Vec2(at % 32, at / 32) + 0.5) / 32.0 - 0.5;
    samples.insert(samples.end(), {1, 1, 1, static_cast<float>(0.9 - glm::length(uv))});
  }
  material_->setTexture(TextureSlot::BaseColor,
                        make<Texture>(ImageData({32, 32}, 4, Array<float>(std::move(samples)))));
  place(quadMesh(), material_);
  const Picture picture = render();
  for (int at = 0; at < 64 * 64; ++at) {
    const double inside = 0.4 * 64 - glm::length(Vec2(at % 64, at / 64) - 31.5);
    ASSERT_NEAR(linearAt(picture, at % 64, at / 64).r, std::clamp(inside + 0.5, 0.0, 1.0), 0.3);
  }
}

TEST_F(CutOuts, KeepTheirCoverInIdsAndInShadows) {
  setLeaves(0.3);
  const auto leaves = place(quadMesh(), material_);
  options_.outputs.ids = true;
  const auto covered = std::ranges::count_if(render().ids, [](auto id) { return id != 0; });
  EXPECT_NEAR(static_cast<double>(covered) / (64 * 64), 0.3, 0.03);

  // Out of view, between a slanting sun and a wall. The shadow map is far coarser than the leaves.
  material_->texture(TextureSlot::BaseColor)->setTransform({.scale = Vec2f(32)});
  leaves->setTranslation({5, 0, 5});
  leaves->setScale(Vec3(2));
  place(quadMesh(), make<PhongMaterial>(white));
  const auto sun = scene_.root().add<DirectionalLight>();
  sun->setDirection({-1, 0, -1});
  sun->setCastsShadows(true);
  EXPECT_NEAR(cover(), 0.7 * std::sqrt(0.5), 0.03);
}

}  // namespace
}  // namespace coppice::test
