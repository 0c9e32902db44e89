#include <algorithm>
#include <array>
#include <random>

#include "coppice/scene/effect_groups.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

using Transparency = Stage;

TEST_F(Transparency, CrossingQuadsBlendInEachPixelsOwnOrder) {
  place(quadMesh(4), unlit(red, 0.5))->setRotation(0.5, Axis::Y);
  place(quadMesh(4), unlit(blue, 0.5))->setRotation(-0.5, Axis::Y);
  for (const int samples : {1, 4}) {
    options_.samples = samples;
    const Picture picture = render();
    for (int y = 0; y < 64; ++y) {  // Every pixel, so that a seam between triangles would show.
      for (int x = 0; x < 64; ++x) {
        ASSERT_TRUE(shows(picture, x, y, x < 32 ? Color(0.5, 0, 0.25) : Color(0.25, 0, 0.5)));
      }
    }
  }
}

TEST_F(Transparency, TheNearestLayersAreExactInAnyOrderAndTheRestStillCount) {
  // The three at the back share a colour, so any order of them is right.
  const std::array colors{red, green, blue, white, green, green, green};
  Color expected(0);
  for (std::size_t layer = colors.size(); layer-- > 0;) {
    expected = glm::mix(expected, colors[layer], 0.25F);
  }
  std::array order{0, 1, 2, 3, 4, 5, 6};
  std::mt19937 random(1);
  options_.samples = 4;
  options_.view = frontView(Projection::Perspective);
  for (int round = 0; round < 6; ++round) {
    std::ranges::shuffle(order, random);
    scene_.root().clearChildren();
    for (const int layer : order) {
      place(quadMesh(), unlit(colors[layer], 0.25), {0, 0, -0.001 * layer});
    }
    EXPECT_TRUE(shows(render(), 30, 35, expected));
  }
}

TEST_F(Transparency, MoreLayersAreExactWhenAskedFor) {
  Color expected(0);
  for (int layer = 8; layer >= 0; --layer) {
    const Color color = std::array{red, green, blue}[layer % 3];
    expected = glm::mix(expected, color, 0.2F);
  }
  for (const int layer : {4, 7, 0, 5, 8, 2, 6, 1, 3}) {
    place(quadMesh(), unlit(std::array{red, green, blue}[layer % 3], 0.2F), {0, 0, -layer});
  }
  options_.transparentLayers = 9;
  EXPECT_TRUE(shows(render(), 30, 35, expected));
}

TEST_F(Transparency, EdgesAreMultisampledAndOpaqueShapesHide) {
  place(quadMesh(), unlit(blue, 0.5), {0, 0, -1});
  place(quadMesh(), unlit(red, 0.5), {-1 + 1 / 64.0, 0, 0});  // To halfway across column 32.
  place(quadMesh(), unlit(green), {0, 1.5, -0.5});
  options_.samples = 4;
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 10, 5, {0.5, 0.5, 0}));
  EXPECT_TRUE(shows(picture, 32, 5, {0.25, 0.75, 0}));
  EXPECT_NEAR(linearAt(picture, 32, 40).r, 0.25, 0.07);
}

TEST_F(Transparency, AGroupSetsTheLeastThatItsChildrenHave) {
  const auto group = scene_.root().add<TransparentGroup>();
  place(quadMesh(1), unlit(red), {-0.5, 0, 0}, group.get());
  place(quadMesh(1), make<PhongMaterial>(PhongFactors{.diffuse = red, .transparency = 0.8F}),
        {0.5, 0, 0}, group.get());
  scene_.root().add<DirectionalLight>();
  options_.background = Rgba(0);
  const Picture picture = render();
  EXPECT_TRUE(isNear(Vec4(bytesAt(picture, 16, 32)), {255, 0, 0, 127.5}, 1));
  EXPECT_TRUE(isNear(Vec4(bytesAt(picture, 48, 32)), {255, 0, 0, 51}, 1));
}

}  // namespace
}  // namespace coppice::test
