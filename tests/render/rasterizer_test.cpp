#include <algorithm>
#include <limits>
#include <random>
#include <set>

#include <hwy/targets.h>
#include <malloc.h>

#include "coppice/core/parallel.h"
#include "coppice/scene/label.h"
#include "coppice/scene/pick.h"
#include "coppice/scene/vertex_sets.h"

#include "render/random_world.h"
#include "render/stage.h"

namespace coppice::test {
namespace {

class Rasterizer : public Stage {
 protected:
  Rasterizer() { renderer_ = Renderer("cpu"); }
  ~Rasterizer() override {
    setThreadCount(0);
    hwy::SetSupportedTargetsForTest(0);
  }
};

using RasterizerThreads = Rasterizer;

testing::AssertionResult areTheSame(const Picture& left, const Picture& right) {
  if (left.ids != right.ids) return testing::AssertionFailure() << "the ids differ";
  if (left.depth != right.depth) return testing::AssertionFailure() << "the depths differ";
  if (left.normals != right.normals) return testing::AssertionFailure() << "the normals differ";
  if (left.color != right.color) return testing::AssertionFailure() << "the colours differ";
  return testing::AssertionSuccess();
}

TEST_F(RasterizerThreads, GiveTheSameBytesInAnyNumber) {
  for (const unsigned seed : {1, 2}) {
    Scene scene;
    const RenderOptions options = fillAtRandom(scene, seed);
    setThreadCount(1);
    const Picture alone = Renderer("cpu").render(scene, options);
    for (const int threads : {2, 5}) {
      setThreadCount(threads);
      EXPECT_TRUE(areTheSame(Renderer("cpu").render(scene, options), alone)) << threads;
    }
  }
}

TEST_F(Rasterizer, EveryInstructionSetGivesTheSameDepthsAndIds) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  for (const unsigned seed : {3, 4, 5}) {
    Scene scene;
    const RenderOptions options = fillAtRandom(scene, seed);
    scene.root().add<Shape>(torusMesh({1, 0.4, 300, 100}));  // Of triangles below a pixel.
    hwy::SetSupportedTargetsForTest(0);
    const Picture best = Renderer("cpu").render(scene, options);
    std::set<std::string> names;
    for (const std::int64_t target : targets) {
      hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
      Renderer renderer("cpu");
      names.insert(renderer.device().name);
      Picture picture = renderer.render(scene, options);
      EXPECT_LE(levelsBetween(picture, best), 1) << renderer.device().name;
      picture.color = best.color;
      picture.normals = best.normals;
      EXPECT_TRUE(areTheSame(picture, best)) << renderer.device().name;
    }
    EXPECT_GE(names.size(), std::min<std::size_t>(targets.size(), 2));
  }
}

TEST_F(Rasterizer, APictureDoesNotDependOnHowMeshesAreCut) {
  options_ = fillAtRandom(scene_, 6);
  // Two tori in one place and one mesh: every sample is a tie, which the later triangle wins.
  MeshData twice = torusMesh({2, 0.5, 90, 40});
  const auto count = static_cast<std::uint32_t>(twice.positions.size());
  const MeshData once = twice;
  twice = {.positions = once.positions, .triangles = once.triangles};
  twice.positions.edit().insert(twice.positions.edit().end(), once.positions.begin(),
                                once.positions.end());
  for (const auto& [a, b, c] : once.triangles)
    twice.triangles.edit().push_back({a + count, b + count, c + count});
  twice.colors = std::vector(count, Rgba(red, 1));
  twice.colors.edit().resize(2 * count, Rgba(green, 1));
  place(twice, unlit(white));

  // The meshes are cut in the order given at first, and sorted and welded in the third frame.
  const Picture first = render();
  render();
  EXPECT_GT(render().stats.bytesUploaded, 0);
  const Picture last = render();
  EXPECT_EQ(last.stats.bytesUploaded, 0);
  EXPECT_TRUE(areTheSame(last, first));

  Scene alone;
  alone.root().add<Shape>(twice, unlit(white));
  const Picture tori = renderer_.render(alone, plainOptions());
  EXPECT_EQ(areaOf(tori, 0), 0);
  EXPECT_GT(areaOf(tori, 1), 1000);
}

TEST_F(Rasterizer, SeesWhatRaysMeet) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> spread(-2, 2);
  for (int count = 0; count < 40; ++count) {
    place(torusMesh({0.6, 0.2, 10 + 3 * count, 6 + count}), nullptr,
          {spread(random), spread(random), 2 * spread(random)})
        ->setRotation(spread(random), Vec3(1, 2, 3));
  }
  options_ = {.size = {203, 131},
              .view = frontView(Projection::Perspective),
              .outputs = {false, true, false, true}};
  const Picture picture = render();
  int apart = 0;
  int hits = 0;
  for (int y = 0; y < 131; y += 2) {
    for (int x = 0; x < 203; x += 2) {
      const std::optional<Hit> hit = pick(scene_, *options_.view, {x, y}, options_.size);
      const double depth = hit ? 5 - hit->point.z : 0;
      hits += hit ? 1 : 0;
      const bool same = picture.pathAt(x, y) == (hit ? hit->path : Path()) &&
                        std::abs(picture.depth.pixel(x, y).r - depth) < 2e-3;
      apart += same ? 0 : 1;
    }
  }
  EXPECT_GT(hits, 3000);
  EXPECT_LE(apart, 10);  // Snapping moves an edge by up to 1/512 of a pixel.
}

/// A closed box of six walls about the origin, each of `pieces`² meshes whose shared vertices are
/// equal only once they are placed. Half transparent, a crack is darker and a double hit brighter.
void addRoom(Group& parent, int pieces, int cells, const std::shared_ptr<Material>& material) {
  const double side = 8.0 / pieces;
  for (const Axis facing : {Axis::X, Axis::Y, Axis::Z}) {
    const auto mesh = make<Mesh>(planeMesh({Vec2(side), facing, cells, cells}));
    const int axis = static_cast<int>(facing);
    for (int index = 0; index < 2 * pieces * pieces; ++index) {
      Vec3 center(0);
      center[axis] = index % 2 == 0 ? 4 : -4;
      center[(axis + 1) % 3] = (index / 2 % pieces + 0.5) * side - 4;
      const int row = index / 2 / pieces;
      center[(axis + 2) % 3] = (row + 0.5) * side - 4;
      parent.add<Transform>(Trs{.translation = center})->add<Shape>(mesh, material);
    }
  }
}

class Watertight : public Rasterizer,
                   public testing::WithParamInterface<std::tuple<double, int>> {};

TEST_P(Watertight, MeshesThatShareEdgesLeaveNoCrackAndNoDoubleHit) {
  const auto [distance, cells] = GetParam();
  const Vec3 middle = Vec3(1, -1, 1) * distance;
  const auto material = unlit(white, 0.5);
  addRoom(*scene_.root().add<Transform>(Trs{.translation = middle}), 4, cells, material);
  std::mt19937 random(cells);
  std::uniform_real_distribution<double> spread(-1, 1);
  const auto point = [&] { return Vec3{spread(random), spread(random), spread(random)}; };
  options_.size = {161, 97};
  for (int round = 0; round < 12; ++round) {
    // Some eyes all but touch a wall, whose triangles then cross the near plane.
    Vec3 eye = point() * 3.0;
    if (round % 2 == 1) eye[round % 3] = 3.999;
    if (round == 0) eye = Vec3(0);  // Edges then run exactly through samples.
    const Vec3 direction = round == 0 ? Vec3(0, 0, -1) : point();
    options_.view =
        View{lookAlong(middle + eye, direction), {.fieldOfView = pi / 2, .nearClip = 1e-4}};
    options_.samples = 1 << round % 4;
    material->setAlphaMode(round % 3 == 2 ? AlphaMode::Opaque : AlphaMode::Blend);
    const int expected = round % 3 == 2 ? 255 : 188;
    const Picture picture = render();
    int cracks = 0;
    int doubleHits = 0;
    for (std::size_t byte = 0; byte < picture.color.bytes().size(); byte += 4) {
      cracks += picture.color.bytes()[byte] < expected ? 1 : 0;
      doubleHits += picture.color.bytes()[byte] > expected ? 1 : 0;
    }
    EXPECT_EQ(cracks, 0) << "round " << round;
    // Seen from so close, a fine wall has triangles thinner than a subpixel, which snapping folds.
    if (round % 2 == 1 && cells > 1) continue;
    EXPECT_EQ(doubleHits, 0) << "round " << round;
  }
}

INSTANTIATE_TEST_SUITE_P(Rooms, Watertight,
                         testing::Combine(testing::Values(0.0, 1e7), testing::Values(1, 8, 32)));

TEST_F(Rasterizer, AFloorThatCrossesTheNearPlaneIsCutThereAndHasItsDepth) {
  for (int piece = -2; piece < 2; ++piece) {
    place(planeMesh({.size = {1000, 4000}, .columns = 3}), unlit(red), {1000 * piece + 500, -1, 0});
  }
  options_ = {.size = {200, 200},
              .view = View{.lens = {.fieldOfView = pi / 2, .nearClip = 2, .farClip = 90}},
              .outputs = {false, true}};
  const Picture picture = render();
  for (int y = 0; y < 200; ++y) {
    const double depth = 100 / (y - 99.5);
    const double expected = depth >= 2 && depth <= 90 ? depth : 0;
    for (int x = 0; x < 200; ++x)
      ASSERT_NEAR(picture.depth.pixel(x, y).r, expected, 2e-3 * expected) << x << ", " << y;
  }
}

TEST_F(Rasterizer, OddSizesAreFilledToTheirLastPixel) {
  const auto wall = place(quadMesh(1e5), unlit(red));
  options_.outputs = {true, true, true, true};
  for (const Size size :
       {Size{1, 1}, {3, 2}, {127, 65}, {129, 63}, {257, 1}, {1, 131}, {16384, 2}}) {
    for (const int samples : {1, 2, 8}) {
      options_.size = size;
      options_.samples = samples;
      const Picture picture = render();
      EXPECT_EQ(areaOf(picture), size.width * size.height);
      EXPECT_EQ(std::ranges::count(picture.depth.floats(), 5.0F), size.width * size.height);
      EXPECT_EQ(picture.normals.pixel(size.width - 1, size.height - 1).z, 1);
      EXPECT_EQ(picture.paths.size(), 1);
    }
  }
}

TEST_F(Rasterizer, HugeAndDegenerateTrianglesAndNansHarmNothingElse) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  constexpr float endless = std::numeric_limits<float>::infinity();
  const std::array sizes{0.0F, 1e-42F, 1e-20F, 1e-3F, 0.7F, 4.9F, 5.0F, 1e4F, 1e12F, 1e30F, 3e38F};
  const std::array others{nan, endless, -endless, 3e38F, -1e20F, 0.0F, 0.5F};
  std::mt19937 random(8);
  const auto size = [&] {
    return sizes[random() % sizes.size()] * (random() % 2 == 0 ? 1.0F : -1.0F);
  };
  const auto other = [&] { return others[random() % others.size()]; };
  MeshData soup;
  for (std::uint32_t vertex = 0; vertex < 90; ++vertex) {
    soup.positions.edit().emplace_back() = {size(), size(), size()};
    soup.normals.edit().emplace_back() = {other(), other(), other()};
    soup.tangents.edit().emplace_back() = {other(), other(), other(), other()};
    soup.colors.edit().emplace_back() = {other(), other(), other(), other()};
    soup.uv0.edit().emplace_back() = {other(), other()};
    soup.triangles.edit().push_back({vertex, vertex * 7 % 90, vertex * vertex % 90});
  }
  const auto material = make<PbrMaterial>();
  const ImageData image({2, 1}, 3, Array<float>{nan, endless, -1, 0.5, 1, 1e30F});
  for (int slot = 0; slot < 5; ++slot)
    material->setTexture(static_cast<TextureSlot>(slot), make<Texture>(image));
  const auto wild = scene_.root().add<Transform>();
  wild->add<Shape>(soup, material);
  wild->add<PointSet>(soup.positions, soup.colors)->setPointSize(1e6F);
  wild->add<PointSet>(soup.normals, soup.colors)->setPointSize(3);
  wild->add<LineSet>(LineData{soup.positions, {{0, 1}, {2, 2}, {3, 4}, {5, 6}, {7, 8}}})
      ->setWidth(1e6F);
  wild->add<Text>("far", LabelStyle{.size = 1e30F});
  scene_.root().add<Overlay>()->add<Shape>(quadMesh(0.5), unlit(green));

  options_.size = {67, 45};
  options_.outputs = {true, true, true, true};
  for (int round = 0; round < 12; ++round) {
    options_.view = frontView(round % 2 == 0 ? Projection::Perspective : Projection::Orthographic);
    options_.samples = round % 4 < 2 ? 4 : 1;
    material->setAlphaMode(static_cast<AlphaMode>(round % 3));
    wild->setScale(std::array{1.0, 1e-12, 1e12}[round / 4]);
    const Picture picture = render();
    EXPECT_TRUE(shows(picture, 33, 22, green)) << round;
    EXPECT_THAT(picture.depth.floats(),
                testing::Each(testing::AllOf(testing::Ge(0), testing::Lt(endless))))
        << round;
    EXPECT_THAT(picture.normals.floats(),
                testing::Each(testing::AllOf(testing::Gt(-1.001F), testing::Lt(1.001F))))
        << round;
  }
}

TEST_F(Rasterizer, AnyNumberOfLayersIsExact) {
  // More fragments than a tile's list holds at once, and in the worst order.
  constexpr int layers = 150;
  Color expected(0);
  for (int layer = 0; layer < layers; ++layer) {
    expected = glm::mix(expected, std::array{red, green, blue}[layer % 3], 0.02F);
    const int shuffled = layer * 77 % layers;
    place(quadMesh(), unlit(std::array{red, green, blue}[shuffled % 3], 0.02F),
          {0, 0, 0.01 * shuffled});
  }
  EXPECT_TRUE(follows([&](const Vec3&) { return Vec3(expected); }));
}

TEST_F(Rasterizer, PreparesOnlyWhatHasChanged) {
  const auto image = make<Image>(rgbaImage({16, 16}, std::vector<std::uint8_t>(1024, 255)));
  const auto material = unlit(white);
  material->setTexture(TextureSlot::BaseColor, make<Texture>(image));
  const auto mesh = make<Mesh>(planeMesh({Vec2(1), Axis::Z, 40, 40}));
  const auto node = scene_.root().add<Transform>();
  node->add<Shape>(mesh, material);
  for (int frame = 0; frame < 3; ++frame) render();
  node->setTranslation({0.5, 0, 0});
  material->setColor({green, 1});
  EXPECT_EQ(render().stats.bytesUploaded, 0);

  image->setData(rgbaImage({1, 1}, {0, 100, 0, 255}));
  const Picture picture = render();
  EXPECT_LT(picture.stats.bytesUploaded, 100);
  EXPECT_EQ(bytesAt(picture, 48, 32).g, 100);

  // The same triangles with other vertices, again and again, and then other triangles.
  for (const double height : {0.5, 0.25, 1.5}) {
    mesh->setData(planeMesh({{1, height}, Axis::Z, 40, height > 1 ? 3 : 40}));
    EXPECT_EQ(inkOf(render(), 1).size(), Vec3(31, 32 * height - 1, 0));
  }
}

TEST_F(Rasterizer, AppendedPointsLeaveTheOthersAsTheyAre) {
  const auto cloud = scene_.root().add<PointSet>();
  options_.outputs = {true, true, false, true};
  for (int round = 0; round < 40; ++round) {
    std::vector<Vec3f> added;
    added.reserve(150);
    for (int index = 0; index < 1 + round * round % 150; ++index) {
      added.emplace_back(round / 21.0 - 0.95, index / 80.0 - 0.95,
                         index % 7 == 0 ? std::nanf("") : round);
    }
    for (Vec3f& point : added) point.z /= -10;
    cloud->append(added);
    const Picture picture = render();
    ASSERT_TRUE(areTheSame(picture, Renderer("cpu").render(scene_, options_))) << round;
    EXPECT_LT(picture.stats.bytesUploaded, 12 * (added.size() + 64));
  }
  EXPECT_GT(areaOf(render()), 500);
}

TEST_F(Rasterizer, ADimPanoramaLightsAsABrightOneDoes) {
  place(sphereMesh(), make<PbrMaterial>(PbrFactors{.roughness = 0.3F}));
  const auto litBy = [&](float level) {
    options_.environment = {
        {{2, 1}, 3, Array<float>{level, 0, level / 8, level / 50, level / 2, 0}},
        1 / level,
        0,
        true};
    return render();
  };
  EXPECT_LE(levelsBetween(litBy(1e-7F), litBy(1)), 1);
}

TEST_F(Rasterizer, MemoryStaysLevelOverTwoThousandChangingFrames) {
  setThreadCount(1);  // Another thread would take memory for its tile whenever it first joined in.
  const auto shape = scene_.root().add<Shape>(quadMesh());
  const auto text = scene_.root().add<Text>();
  const auto cloud = scene_.root().add<PointSet>();
  options_.outputs = {true, true, true, true};
  const auto change = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      const auto material = make<PbrMaterial>(PbrFactors{.baseColor = {red, 0.5}});
      material->setAlphaMode(static_cast<AlphaMode>(frame % 3));
      material->setTexture(TextureSlot::BaseColor,
                           make<Texture>(rgbaImage({8, 8}, std::vector<std::uint8_t>(256, 255))));
      shape->setMaterial(material);
      shape->setMesh(make<Mesh>(sphereMesh({0.5, 8 + frame % 10, 6})));
      text->setText(std::to_string(frame));
      cloud->setPoints(std::vector(1 + frame % 50, Vec3f(0.5)));
      options_.size = {16 + frame % 5, 16};
      options_.shadows = frame % 50 == 0;
      render();
    }
  };
  const auto used = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  change(100);
  const std::size_t objects = renderer_.cachedObjects();
  const std::size_t bytes = used();
  change(2000);
  EXPECT_EQ(renderer_.cachedObjects(), objects);
  EXPECT_LT(used(), bytes + 100'000);
}

}  // namespace
}  // namespace coppice::test
