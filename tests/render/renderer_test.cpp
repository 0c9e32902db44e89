#include <random>
#include <thread>

#include "coppice/scene/label.h"
#include "coppice/scene/shader_material.h"
#include "coppice/scene/vertex_sets.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

using Frames = Stage;

/// Boxes of four colours, one of them transparent, scattered far beyond `frontView`.
std::vector<std::shared_ptr<Transform>> scatterBoxes(Scene& scene, int count, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> spread(-8, 8);
  const auto mesh = make<Mesh>(boxMesh(Vec3(0.5)));
  const std::array shapes{make<Shape>(mesh, unlit(red)), make<Shape>(mesh, unlit(blue, 0.5)),
                          make<Shape>(mesh, make<PhongMaterial>(green)), make<Shape>(mesh)};
  std::vector<std::shared_ptr<Transform>> nodes;
  for (int index = 0; index < count; ++index) {
    const auto& node = nodes.emplace_back(scene.root().add<Transform>());
    node->setTranslation({spread(random), spread(random), spread(random) - 5});
    node->setRotation(spread(random), Vec3(1, 2, 3));
    node->addChild(shapes[index % 4]);
  }
  return nodes;
}

TEST_F(Frames, PlacementsOfOneShapeAreOneDraw) {
  const auto shape = make<Shape>(boxMesh(Vec3(0.01)), unlit(red));
  for (int index = 0; index < 100; ++index) {
    scene_.root().add<Transform>(Trs{{index < 60 ? index / 100.0 : 50, 0, 0}})->addChild(shape);
  }
  const FrameStats stats = render().stats;
  EXPECT_EQ(stats.drawn, 60);
  EXPECT_EQ(stats.culled, 40);
  EXPECT_EQ(stats.drawCalls, 1);
  EXPECT_EQ(stats.triangles, 60 * 12);
}

TEST_F(Frames, CullingNeverChangesThePicture) {
  scatterBoxes(scene_, 1000, 1);
  options_.view = frontView(Projection::Perspective);
  options_.samples = 4;
  const Picture culled = render();
  options_.culling = false;
  const Picture whole = render();
  EXPECT_EQ(levelsBetween(culled, whole), 0);
  EXPECT_GT(culled.stats.culled, 300);
  EXPECT_EQ(whole.stats.drawn, 1000);
}

TEST_F(Frames, AfterEditsMatchThoseOfANewRenderer) {
  auto nodes = scatterBoxes(scene_, 300, 2);
  options_.view = frontView(Projection::Perspective);
  options_.shading = Shading::BaseColor;
  std::mt19937 random(3);
  for (unsigned round = 0; round < 4; ++round) {
    const Picture before = render();
    for (int edit = 0; edit < 40; ++edit) {
      const auto& node = nodes[random() % nodes.size()];
      node->setTranslation(node->translation() * 0.5);
      if (edit % 8 == 0) node->detach();
    }
    if (round % 2 == 1) scatterBoxes(scene_, 200, round);
    const Picture after = render();
    EXPECT_GT(levelsBetween(after, before), 0);
    EXPECT_EQ(levelsBetween(after, renderImage(scene_, options_)), 0);
  }
}

TEST_F(Frames, OneRendererServesSeveralScenesAndSizes) {
  place(quadMesh(), unlit(red), {1, 0, 0});
  Scene other;
  other.root().add<Shape>(quadMesh(), unlit(red));
  RenderOptions smaller = options_;
  smaller.size = {10, 10};
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(areaOf(render()), 32 * 64);
    EXPECT_EQ(areaOf(renderer_.render(other, smaller)), 100);
  }
}

TEST_F(Frames, UploadOnlyWhatHasChanged) {
  if (!onOpenGl()) GTEST_SKIP() << "the rasteriser uploads nothing";
  const auto image = make<Image>(rgbaImage({16, 16}, std::vector<std::uint8_t>(1024, 255)));
  const auto material = unlit(red);
  material->setTexture(TextureSlot::BaseColor, make<Texture>(image));
  const auto node = place(sphereMesh(), material);
  constexpr std::uint64_t rowNumber = 4;
  EXPECT_GT(render().stats.bytesUploaded, 20'000);
  EXPECT_EQ(render().stats.bytesUploaded, rowNumber);

  material->setColor({green, 1});
  EXPECT_LE(render().stats.bytesUploaded, rowNumber + 64);
  node->setTranslation({0.1, 0, 0});
  EXPECT_EQ(render().stats.bytesUploaded, rowNumber + 64);
  image->setData(rgbaImage({1, 1}, {0, 100, 0, 255}));
  const Picture picture = render();
  EXPECT_LE(picture.stats.bytesUploaded, rowNumber + 64 + 4);
  EXPECT_EQ(bytesAt(picture, 32, 32).g, 100);
}

#ifdef COPPICE_WITH_OPENGL
TEST_F(Frames, FreeWhatHasLostItsOwner) {
  const auto populate = [&] {
    place(quadMesh(),
          make<ShaderMaterial>(ShaderSource{"vec4 shade(Fragment f) { return f.color; }"}));
    scene_.root().add<Sprite>(make<Image>(rgbaImage({1, 1}, {1, 2, 3, 4})));
    scene_.root().add<Text>("a");
    scene_.root().add<PointSet>(Array<Vec3f>{Vec3f(0)});
  };
  populate();
  render();
  const std::size_t full = renderer_.cachedObjects();
  scene_.root().clearChildren();
  render();
  EXPECT_EQ(renderer_.cachedObjects(), full - 5);  // Mesh, shader, image, text and points.
}
#endif

TEST_F(Frames, BadOptionsAreRefusedByName) {
  const auto refusal = [&](const RenderOptions& options) {
    return [this, options] { renderer_.render(scene_, options); };
  };
  EXPECT_THAT(refusal({.size = {0, 5}}), throwsWith("0x5"));
  EXPECT_THAT(refusal({.size = {1'000'000, 5}}), throwsWith("1000000x5", "too large"));
  EXPECT_THAT(refusal({.samples = 0}), throwsWith("samples"));
  EXPECT_THAT(refusal({.background = Rgba(std::nanf(""))}), throwsWith("background"));
  EXPECT_THAT(refusal({.pixelRatio = 0}), throwsWith("pixel ratio"));
  options_.samples = 1000;
  EXPECT_TRUE(shows(render(), 0, 0, black));
}

TEST(RendererThreads, SeparateRenderersShareMeshDataAndAgree) {
  const MeshData torus = torusMesh();
  const auto draw = [&](Picture& picture) {
    Scene scene;
    scene.root().add<Shape>(torus, make<PbrMaterial>(red));
    scene.root().add<Text>("ring");
    Renderer renderer;
    for (int frame = 0; frame < 3; ++frame) picture = renderer.render(scene, {.size = {64, 64}});
  };
  std::array<Picture, 3> pictures;
  {
    const std::jthread first(draw, std::ref(pictures[0]));
    const std::jthread second(draw, std::ref(pictures[1]));
  }
  draw(pictures[2]);
  EXPECT_EQ(levelsBetween(pictures[0], pictures[2]), 0);
  EXPECT_EQ(levelsBetween(pictures[1], pictures[2]), 0);
}

TEST(RendererThreads, AHeadlessRendererMayChangeThreads) {
  Scene scene;
  scene.root().add<Shape>(quadMesh(), unlit(red));
  Renderer renderer;
  const Picture here = renderer.render(scene, plainOptions());
  Picture there;
  std::jthread([&] { there = Renderer(std::move(renderer)).render(scene, plainOptions()); }).join();
  EXPECT_EQ(levelsBetween(here, there), 0);
}

}  // namespace
}  // namespace coppice::test
