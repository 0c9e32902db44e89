#include <cmath>
#include <numeric>
#include <set>

#include "coppice/codecs/image_file.h"
#include "coppice/scene/fog.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

using Colors = Stage;
using Textures = Stage;

TEST_F(Colors, EveryUnlitLevelComesOutExactly) {
  for (int level = 0; level < 256; ++level) {
    const int row = level / 16;
    const Vec3 center((level % 16 - 7.5) / 8, (7.5 - row) / 8, 0);
    place(quadMesh(0.125), unlit(Color(linearFromSrgb(level / 255.0F))), center);
  }
  for (const int samples : {1, 4}) {
    options_.samples = samples;
    const Picture picture = render();
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) {
        const int level = y / 4 * 16 + x / 4;
        ASSERT_EQ(bytesAt(picture, x, y), glm::ivec4(level, level, level, 255)) << level;
      }
    }
  }
}

TEST_F(Colors, MultisampledEdgesBlendInLinearLightWithStraightAlpha) {
  place(quadMesh(), unlit(red), {-1 + 1 / 64.0, 0, 0});  // It ends halfway across column 32.
  options_.samples = 4;
  EXPECT_TRUE(shows(render(), 32, 10, red * 0.5F));

  options_.background = Rgba(0);
  const Picture picture = render();
  EXPECT_TRUE(isNear(Vec4(bytesAt(picture, 32, 10)), {255, 0, 0, 127.5}, 0.5));
  EXPECT_EQ(bytesAt(picture, 33, 10), glm::ivec4(0));
}

TEST_F(Colors, AnEmptySceneShowsTheBackgroundAndSaves) {
  const Picture picture = renderImage(scene_, {.size = {5, 3}, .background = Rgba(0.2, 0.4, 1, 1)});
  EXPECT_TRUE(shows(picture, 4, 2, {0.2, 0.4, 1}, 0.5));
  const ScratchFolder folder;
  picture.save(folder / "empty.png");
  EXPECT_EQ(readImage(folder / "empty.png").pixel(4, 2), picture.color.pixel(4, 2));
}

TEST_F(Colors, FogIsLinearInDepth) {
  const Vec3 fogColor(0.2, 0.4, 0.8);
  place(quadMesh(100), unlit(red));
  const auto fog = scene_.root().add<Fog>(Color(fogColor), 6.0F);
  options_.view = View{.worldFromCamera = lookAt({0, -3, 3}, {0, 0, 0})};
  const Mat4 cameraFromWorld = glm::inverse(options_.view->worldFromCamera);
  EXPECT_TRUE(follows([&](const Vec3& point) {
    const double depth = -transformPoint(cameraFromWorld, point).z;
    return glm::mix(Vec3(red), fogColor, std::min(depth / 6, 1.0));
  }));
  fog->setVisibilityRange(0);
  EXPECT_TRUE(follows([](const Vec3&) { return Vec3(red); }));
}

TEST_F(Colors, ALitLevelBetweenTwoStepsIsDitheredToItsMean) {
  place(quadMesh(), make<PhongMaterial>(white));
  scene_.root().add<DirectionalLight>()->setIntensity(linearFromSrgb(100.25F / 255));
  const Picture picture = render();
  double sum = 0;
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 8; ++x) sum += bytesAt(picture, x, y).r;
  }
  EXPECT_NEAR(sum / 64, 100.25, 0.07);
}

TEST_F(Colors, ToneMappingFollowsItsCurveAndSparesTheBackground) {
  place(quadMesh(1), unlit(white));
  options_.background = Rgba(0.9, 0.9, 0.9, 1);
  options_.exposure = 2;
  options_.toneMapping = ToneMapping::Neutral;
  EXPECT_TRUE(shows(render(), 32, 32, Color(1 - 0.24 * 0.24 / (1.96 + 0.24 - 0.76))));
  options_.toneMapping = ToneMapping::Filmic;
  const Picture picture = render();
  const double x = 1.2;
  EXPECT_TRUE(
      shows(picture, 32, 32, Color(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14))));
  EXPECT_TRUE(shows(picture, 0, 0, Color(0.9), 0.5));
}

TEST_F(Colors, BaseColorIsFactorTimesTextureTimesVertexColor) {
  MeshData mesh = quadMesh();
  mesh.colors = std::vector<Rgba>(4, {1, 0.5, 1, 1});
  const auto material = make<PbrMaterial>(PbrFactors{.baseColor = {0.5, 1, 1, 1}, .emissive = red});
  material->setTexture(TextureSlot::BaseColor,
                       make<Texture>(rgbaImage({1, 1}, {255, 255, 100, 255})));
  place(mesh, material);
  options_.shading = Shading::BaseColor;
  EXPECT_TRUE(shows(render(), 9, 9, {0.5, 0.5, linearFromSrgb(100 / 255.0F)}));
}

TEST_F(Colors, SidednessComesFromTheMaterialOrElseTheMesh) {
  MeshData mesh = quadMesh();
  mesh.solid = true;
  const auto material = unlit(red);
  const auto node = place(mesh, material);
  node->setRotation(pi, Axis::Y);
  EXPECT_EQ(areaOf(render()), 0);
  material->setSidedness(Sidedness::Both);
  EXPECT_EQ(areaOf(render()), 64 * 64);
  std::static_pointer_cast<Shape>(node->child(0))->mesh()->setSolid(false);
  material->setSidedness(Sidedness::Front);
  EXPECT_EQ(areaOf(render()), 0);
  material->setSidedness(Sidedness::FromMesh);
  EXPECT_EQ(areaOf(render()), 64 * 64);
}

std::shared_ptr<Material> textured(std::shared_ptr<Texture> texture) {
  auto material = unlit(white);
  material->setTexture(TextureSlot::BaseColor, std::move(texture));
  return material;
}

/// Red is u and green is v, between the centres of the outer texels.
ImageData uvRamp() {
  std::vector<float> samples;
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x)
      samples.insert(samples.end(), {(x + 0.5F) / 64, (y + 0.5F) / 64, 0});
  }
  return {{64, 64}, 3, Array<float>(samples)};
}

Vec2 uvOnQuad(const Vec3& point) { return {(point.x + 1) / 2, (1 - point.y) / 2}; }

TEST_F(Textures, EverySrgbByteSurvivesWithTheOriginAtTheTopLeft) {
  std::vector<std::uint8_t> levels(256);
  std::iota(levels.begin(), levels.end(), 0);
  place(quadMesh(), textured(make<Texture>(ImageData({16, 16}, 1, Array<std::uint8_t>(levels)),
                                           Sampler{.magnify = Filter::Nearest})));
  const Picture picture = render();
  for (int level = 0; level < 256; ++level) {
    ASSERT_EQ(bytesAt(picture, level % 16 * 4, level / 16 * 4).b, level);
  }
}

TEST_F(Textures, TheTransformScalesAndTurnsAboutItsCentreAndThenMoves) {
  const auto texture = make<Texture>(uvRamp());
  texture->setTransform({{0.1, -0.05}, 0.5, {0.5, 0.25}, {0.4, 0.6}});
  place(quadMesh(), textured(texture));
  EXPECT_TRUE(follows([](const Vec3& point) {
    const Vec2 scaled = (uvOnQuad(point) - Vec2(0.4, 0.6)) * Vec2(0.5, 0.25);
    const Vec2 turned(std::cos(0.5) * scaled.x + std::sin(0.5) * scaled.y,
                      -std::sin(0.5) * scaled.x + std::cos(0.5) * scaled.y);
    return Vec3(Vec2(0.1, -0.05) + Vec2(0.4, 0.6) + turned, 0);
  }));
}

TEST_F(Textures, TheSecondUvSetIsUsedWhenAsked) {
  MeshData mesh = quadMesh();
  mesh.uv1 = std::vector<Vec2f>(4, {0.25, 0.75});
  const auto texture = make<Texture>(uvRamp());
  texture->setUvSet(1);
  place(mesh, textured(texture));
  EXPECT_TRUE(follows([](const Vec3&) { return Vec3(0.25, 0.75, 0); }));
}

TEST_F(Textures, WrapModesApplyToEachAxis) {
  MeshData mesh = quadMesh();
  mesh.uv0 = std::vector<Vec2f>(4, {1.25, 1.25});
  const auto texture = make<Texture>(uvRamp(), Sampler{Wrap::Repeat, Wrap::Mirror});
  place(mesh, textured(texture));
  EXPECT_TRUE(shows(render(), 5, 5, {0.25, 0.75, 0}));
  texture->setSampler({Wrap::Clamp, Wrap::Repeat});
  EXPECT_TRUE(shows(render(), 5, 5, {63.5 / 64, 0.25, 0}));
}

TEST_F(Textures, MipmapsAverageInLinearLight) {
  const auto texture = make<Texture>(ImageData({2, 2}, 1, Array<std::uint8_t>{0, 255, 255, 0}));
  texture->setTransform({.scale = {333, 333}});
  place(quadMesh(), textured(texture));
  EXPECT_TRUE(shows(render(), 7, 20, Color(0.5), 1.6));

  texture->setSampler(
      {.magnify = Filter::Nearest, .minify = Filter::Nearest, .mipmaps = MipFilter::Off});
  const Picture picture = render();
  std::set<int> levels;
  for (int x = 0; x < 64; ++x) levels.insert(bytesAt(picture, x, 20).r);
  EXPECT_EQ(levels, (std::set{0, 255}));
}

TEST_F(Textures, AnImageBeyondTheDriversLimitIsScaledDown) {
  const int width = renderer_.device().maxSize * 2;
  std::vector<std::uint8_t> stripes(width, 255);
  for (int x = 0; x < width / 2; x += 2) stripes[x] = 0;
  place(quadMesh(), textured(make<Texture>(ImageData({width, 1}, 1, Array<std::uint8_t>(stripes)),
                                           Sampler{.mipmaps = MipFilter::Off})));
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 10, 5, Color(0.5)));
  EXPECT_TRUE(shows(picture, 50, 5, white));
}

TEST_F(Textures, AlphaIsIgnoredMaskedOrBlendedByTheMode) {
  const auto material =
      textured(make<Texture>(ImageData({2, 1}, 2, Array<std::uint8_t>{255, 51, 255, 204}),
                             Sampler{.magnify = Filter::Nearest}));
  place(quadMesh(), material);
  EXPECT_EQ(areaOf(render()), 64 * 64);
  material->setAlphaMode(AlphaMode::Mask);
  EXPECT_EQ(areaOf(render()), 32 * 64);
  material->setAlphaCutoff(0.9F);
  EXPECT_EQ(areaOf(render()), 0);
  material->setAlphaMode(AlphaMode::Blend);
  EXPECT_TRUE(follows([](const Vec3& point) { return Vec3(point.x < 0 ? 0.2 : 0.8); }));
}

TEST_F(Textures, NormalMapsAgreeWithAndWithoutTangentsFromEitherSide) {
  const Vec3 bump = glm::normalize(Vec3(0.6 * 0.5, -0.2 * 0.5, 1));
  const auto material = make<PbrMaterial>(PbrFactors{.normalScale = 0.5});
  material->setTexture(TextureSlot::Normal, make<Texture>(rgbaImage({1, 1}, {204, 102, 255, 255})));
  MeshData withTangents = quadMesh();
  withTangents.tangents = std::vector<Vec4f>(4, {1, 0, 0, 1});
  MeshData flat = quadMesh();
  flat.normals = {};
  options_.outputs = {.color = false, .normals = true};

  for (const MeshData& mesh : {withTangents, quadMesh(), flat}) {
    scene_.root().clearChildren();
    const auto node = place(mesh, material);
    const auto normal = [&] { return Vec3(render().normals.pixel(20, 20)); };
    EXPECT_TRUE(isNear(normal(), bump, 1e-3));
    node->setScale({-1, 1, 1});
    EXPECT_TRUE(isNear(normal(), bump * Vec3(-1, 1, 1), 1e-3));
    node->setScale({-1, 1, -1});  // Half a turn, which shows the back.
    EXPECT_TRUE(isNear(normal(), bump * Vec3(1, -1, 1), 1e-3));
  }
}

}  // namespace
}  // namespace coppice::test
