#include "coppice/scene/custom_node.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/label.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/overlay.h"
#include "coppice/scene/vertex_sets.h"

#include "sensors/casting.h"
#include "support/vector_targets.h"

namespace coppice::test {
namespace {

constexpr double noHit = std::numeric_limits<double>::infinity();

MeshData coarseBall(double radius) {
  return sphereMesh({.radius = radius, .segments = 12, .rings = 6});
}

/// Its left half is cut out.
std::shared_ptr<Material> halfCutOut() {
  auto material = make<UnlitMaterial>();
  material->setAlphaMode(AlphaMode::Mask);
  material->setTexture(TextureSlot::BaseColor,
                       make<Texture>(ImageData({2, 1}, 2, Array<std::uint8_t>{9, 0, 9, 255})));
  return material;
}

struct TwoCrates : CustomNode {
  std::vector<Item> items() const override {
    const auto mesh = make<Mesh>(boxMesh(Vec3(0.5)));
    return {{mesh, nullptr, toMatrix({.translation = {1.5, 1.5, 0}})},
            {mesh, nullptr, toMatrix({.translation = {1.5, 0.5, 1}})}};
  }
};

void addOneOfEverything(Group& root) {
  const Quat tilt(Vec3(0.3, 0.5, 0.7));
  placeShape(root, coarseBall(0.6), {{-1, 0, 0}, tilt, {1, 0.5, 1.5}});
  placeShape(root, coneMesh({.radius = 0.4, .height = 1}), {{1, 0, 0}, tilt, {-1, 1, 1}});
  placeShape(root, coarseBall(0.6), {{0, -1, 1}, tilt, {1, 0, 1}});
  placeShape(root, planeMesh({.size = Vec2(2), .facing = Axis::Z}), {{0, 0, 1.5}}, halfCutOut());
  placeShape(root, boxMesh(), {.scale = Vec3(0)});
  placeShape(root, boxMesh(Vec3(7)));  // Most rays start inside it.
  placeShape(root, boxMesh(), {{0, 1, 0}})->setLayers(2);
  placeShape(root, boxMesh(), {{0, -1.2, -1}},
             make<PhongMaterial>(PhongFactors{.transparency = 1}));
  const auto faded = root.add<TransparentGroup>();
  faded->setTransparency(1);
  placeShape(*faded, boxMesh(), {{-1.1, 1.2, 0.9}});
  placeShape(*root.add<Overlay>(), coarseBall(0.3), {{-1.5, -1.5, 0}});
  placeShape(*root.add<ViewportOverlay>(), boxMesh());
  const auto lod = root.add<Lod>();
  lod->addLevel(make<Shape>(coarseBall(0.3)), 100);
  lod->addLevel(make<Shape>(boxMesh()));
  root.add<TwoCrates>();
  root.add<PointSet>(Array<Vec3f>{{0, 0, 1}});
  root.add<Transform>(Trs{{1, -1, 1.7}})
      ->add<Text>("H", LabelStyle{.size = 1, .space = LabelSpace::World});
  std::vector<InstanceTransform> entries;
  entries.reserve(150);
  for (int index = 0; index < 150; ++index) {
    entries.push_back({{index % 15 * 0.3 - 2, std::floor(index / 15.0) * 0.4 - 2, -1.8}});
  }
  root.add<Instances>(entries)->add<Shape>(coarseBall(0.13));
}

TEST(Rays, GiveTheDistanceThePointTheNormalAndThePath) {
  Scene scene;
  const auto crate = placeShape(scene.root(), boxMesh(), {{0, 0, -5}});
  const std::vector<Vec3f> directions{{0, 0, -7}, {0, 1, 0}};
  const RayHits hits = castRays(scene, {0.1, 0.2, 0}, directions);
  EXPECT_EQ(hits.distance, (Array<double>{4.5, noHit}));
  EXPECT_EQ(hits.points[0], Vec3(0.1, 0.2, -4.5));
  EXPECT_TRUE(std::isnan(hits.points[1].x));
  EXPECT_EQ(hits.normals, (Array<Vec3f>{{0, 0, 1}, Vec3f(0)}));
  EXPECT_EQ(hits.ids[1], 0U);
  EXPECT_EQ(hits.triangles[1], -1);
  EXPECT_EQ(hits.paths, (std::map<std::uint32_t, Path>{{hits.ids[0], crate}}));

  const Array<Vec3> origins{{0, 0, 0}, {0, 0, -1}};
  for (const double length : {1e-300, 1.0, 1e300}) {
    EXPECT_EQ(castRays(scene, origins, {0, 0, -length}).distance, (Array<double>{4.5, 3.5}));
  }
  EXPECT_TRUE(castRays(scene, Array<Vec3>(), {0, 0, 1}).distance.empty());
  EXPECT_EQ(castRays(Scene(), origins, {0, 0, 1}).distance[1], noHit);
}

TEST(Rays, AgreeWithPicksOnEveryKindOfNode) {
  Scene scene;
  addOneOfEverything(scene.root());
  for (const RaySet& rays :
       {RaySet::scattered(Vec3(0), 2, 700), RaySet::fan({0.2, 0.1, 3}, Vec3(0), 2.5, 30)}) {
    const int all = expectSameAsPicks(scene, rays, {}, 1e-6);
    EXPECT_GT(all, 400);
    EXPECT_LT(expectSameAsPicks(scene, rays, {.layers = 1, .maxDistance = 2.5}, 1e-6), all);
    EXPECT_GT(expectSameAsPicks(scene, rays, {.ignoreAlpha = true}, 1e-6), all);
  }
}

TEST(Rays, HitTheSameOnEveryProcessor) {
  Scene scene;
  addOneOfEverything(scene.root());
  const RaySet rays = RaySet::scattered(Vec3(0), 2, 500);
  expectSameOnEveryTarget([&] { return castRays(scene, rays.origins, rays.directions).ids; });
}

TEST(Rays, NameTheNodeThatHasAFixedId) {
  Scene scene;
  const auto pair = scene.root().add<Group>();
  pair->setFixedId(7);
  placeShape(*pair, boxMesh(), {{0, 0, -5}});
  placeShape(scene.root(), boxMesh(), {{0, 0, 5}});
  const Array<Vec3> directions{{0, 0, -1}, {0, 0, 1}};
  const RayHits hits = castRays(scene, Vec3(0), directions);
  EXPECT_EQ(hits.ids[0], 7U);
  EXPECT_GT(hits.ids[1], 7U);
  EXPECT_EQ(hits.paths.at(7), Path(pair));
  EXPECT_TRUE(castRays(scene, Vec3(0), directions, {.paths = false}).paths.empty());
}

TEST(Rays, PassThroughWhatIsNearerThanTheMinimum) {
  Scene scene;
  MeshData sheets = planeMesh({.facing = Axis::Z});
  for (int vertex = 0; vertex < 4; ++vertex) {
    sheets.positions.edit().push_back(Vec3f(sheets.positions[vertex]) - Vec3f(0, 0, 1));
  }
  for (int triangle = 0; triangle < 2; ++triangle) {
    const auto [a, b, c] = sheets.triangles[triangle];
    sheets.triangles.edit().push_back({a + 4, b + 4, c + 4});
  }
  placeShape(scene.root(), {sheets.positions, sheets.triangles});
  const auto distance = [&](double height, const RayOptions& options) {
    return castRays(scene, {0.1, 0.2, height}, {0, 0, -1}, options).distance[0];
  };
  EXPECT_EQ(distance(0, {}), 0);
  EXPECT_EQ(distance(0, {.minDistance = 1e-9}), 1);
  EXPECT_EQ(distance(-1e-9, {}), 1 - 1e-9);
  EXPECT_EQ(distance(2, {.minDistance = 2, .maxDistance = 2}), 2);
  EXPECT_EQ(distance(2, {.maxDistance = 2 - 1e-9}), noHit);
}

TEST(Rays, DoNotSlipBetweenTriangles) {
  Scene scene;
  const MeshData sheet = planeMesh({.size = Vec2(2), .columns = 43, .rows = 39});
  const auto shape = placeShape(scene.root(), sheet, {{0.1, 0.2, 0.3}, Quat(Vec3(0.3, 0.2, 0.1))});
  const Mat4 placed = worldTransform(shape);
  const Vec3 eye(0.3, 3, 0.7);
  std::vector<Vec3> directions;
  for (const auto [a, b, c] : sheet.triangles) {
    for (const float share : {0.0F, 0.3F, 0.5F}) {
      const Vec3 onEdge = glm::mix(sheet.positions[a], sheet.positions[b], share);
      if (std::max(std::abs(onEdge.x), std::abs(onEdge.z)) > 0.99) continue;
      directions.push_back(transformPoint(placed, onEdge) - eye);
    }
  }
  ASSERT_GT(directions.size(), 2000U);
  EXPECT_EQ(std::ranges::count(castRays(scene, eye, directions).distance, noHit), 0);
}

TEST(Rays, StayExactFarFromTheOrigin) {
  Scene scene;
  const std::array centers{Vec3(1e7, -2e7, 3e7), Vec3(-1e7, 0, 0)};
  for (const Vec3& center : centers) {
    placeShape(scene.root(), coarseBall(0.01), {center, Quat(Vec3(1, 2, 3))});
    placeShape(scene.root(), boxMesh(Vec3(0.01)), {center + 0.01});
  }
  for (const Vec3& center : centers) {
    EXPECT_GT(expectSameAsPicks(scene, RaySet::scattered(center, 0.015, 100), {}, 2e-8), 40);
    const RaySet fromAfar = RaySet::fan(center + Vec3(1e6, 0, 1e7), center, 0.015, 10);
    EXPECT_GT(expectSameAsPicks(scene, fromAfar, {}, 1e-7), 30);
  }
}

TEST(Rays, StayExactOnMeshesThatAreFarFromTheirOwnOriginOrVast) {
  Scene scene;
  MeshData shifted = coarseBall(2);
  for (Vec3f& position : shifted.positions.edit()) position += Vec3f(1e5, 50, 0);
  placeShape(scene.root(), shifted);
  placeShape(scene.root(), planeMesh({.size = Vec2(2e7)}), {.rotation = Quat(Vec3(0.1, 0, 0))});
  EXPECT_GT(expectSameAsPicks(scene, RaySet::scattered({1e5, 50, 0}, 2, 200)), 100);
  EXPECT_GT(expectSameAsPicks(scene, RaySet::scattered({5e6, 0, 0}, 0.01, 50), {}, 1e-7), 10);
}

TEST(Rays, WithADirectionOfNaNMiss) {
  Scene scene;
  placeShape(scene.root(), boxMesh(), {{5, 5, 5}});
  std::vector directions(200, Vec3(std::nan("")));
  directions[1] = directions[198] = Vec3(1);
  const RayHits hits = castRays(scene, Vec3(0), directions);
  EXPECT_NEAR(hits.distance[198], 4.5 * std::sqrt(3), 1e-9);
  EXPECT_EQ(std::ranges::count(hits.distance, noHit), 198);
  EXPECT_EQ(std::ranges::count(hits.ids, 0U), 198);
  directions[2] = Vec3(0);
  EXPECT_THAT([&] { castRays(scene, Vec3(0), directions); }, throwsWith("ray 2"));
}

TEST(Rays, RefuseBadRaysByTheirIndex) {
  const Scene scene;
  std::vector<Vec3> vectors(5000, Vec3(1));
  const auto cast = [&] { castRays(scene, Vec3(0), vectors); };
  vectors[4999] = vectors[70] = Vec3(0);
  EXPECT_THAT(cast, throwsWith("ray 70: its direction is zero"));
  vectors[3].y = std::nan("");
  EXPECT_THAT(cast, throwsWith("ray 3: its direction is not finite"));
  vectors[3].y = noHit;
  EXPECT_THAT([&] { castRays(scene, vectors, Vec3(1)); }, throwsWith("ray 3: its origin"));
  EXPECT_THAT([&] { castRays(scene, std::vector<Vec3>(2), vectors); },
              throwsWith("2 origins but 5000 directions"));
  EXPECT_THAT([&] { castRays(scene, Vec3(0), Vec3(1), {.maxDistance = -1}); },
              throwsWith("maximum distance", "-1"));
}

}  // namespace
}  // namespace coppice::test
