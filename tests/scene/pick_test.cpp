#include "coppice/scene/pick.h"

#include <map>

#include <hwy/targets.h>

#include "coppice/scene/effect_groups.h"
#include "coppice/scene/label.h"
#include "coppice/scene/vertex_sets.h"

#include "scene/fixtures.h"
#include "scene/oracle.h"
#include "scene/random_graph.h"

namespace coppice::test {
namespace {

// Tries every triangle in world space. Gives nothing for a miss, and NaN for a graze of an edge.
std::optional<double> bruteForceDistance(const Placement& placement, const Ray& ray) {
  const MeshData& mesh = static_cast<const Mesh*>(placement.geometry)->data();
  std::optional<double> nearest;
  for (const Triangle& triangle : mesh.triangles) {
    const auto corner = [&](int index) {
      return transformPoint(placement.world, Vec3(mesh.positions[triangle[index]]));
    };
    const Mat3 system(corner(1) - corner(0), corner(2) - corner(0), -ray.direction);
    const Vec3 solution = glm::inverse(system) * (ray.origin - corner(0));
    const double inside =
        std::min({solution.x, solution.y, 1 - solution.x - solution.y, solution.z});
    if (std::abs(inside) < 1e-4) return std::nan("");
    const bool front = (glm::determinant(system) > 0) == (glm::determinant(placement.world) > 0);
    if (inside > 0 && (front || !mesh.solid))
      nearest = std::min(nearest.value_or(1e300), solution.z);
  }
  return nearest;
}

// Returns the number of hits compared.
std::size_t checkAgainstBruteForce(const Scene& scene, const Walk& truth, const Ray& ray,
                                   Layers layers) {
  const std::vector<Hit> all = pickAll(scene, ray, {.layers = layers});
  std::map<std::vector<std::uintptr_t>, double> found;
  for (const Hit& hit : all) {
    if (dynamic_cast<const Label*>(hit.path.node().get()) == nullptr) {
      found[identityOf(hit.path, hit.item)] = hit.distance;
    }
  }
  const std::size_t compared = found.size();
  for (const Placement& placement : truth.drawn) {
    if (placement.inHud || (placement.style.layers & layers) == 0) continue;
    if (dynamic_cast<const Mesh*>(placement.geometry) == nullptr) continue;
    if (std::ranges::count(placement.levels, 0U, &LevelTaken::level) <
        std::ssize(placement.levels)) {
      continue;  // A ray meets only the finest levels.
    }
    const std::optional<double> expected = bruteForceDistance(placement, ray);
    const auto hit = found.extract(identityOf(placement.path, placement.item));
    if (expected && std::isnan(*expected)) continue;
    EXPECT_EQ(!hit.empty(), expected.has_value()) << placement.path.toString();
    if (hit && expected) {
      EXPECT_NEAR(hit.mapped(), *expected, 1e-3);
    }
  }
  EXPECT_TRUE(found.empty());
  const std::optional<Hit> nearest = pick(scene, ray, {.layers = layers});
  EXPECT_EQ(nearest ? nearest->distance : -1, all.empty() ? -1 : all.front().distance);
  return compared;
}

TEST(Pick, AgreesWithBruteForceOnRandomGraphs) {
  unsigned seed = 0;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::size_t hits = 0;
    for (const double shift : {0.0, 1e7}) {
      SCOPED_TRACE(testing::Message() << "seed " << ++seed);
      RandomGraph graph(seed, 400, Vec3(shift));
      for (int count = 0; count < 200; ++count) graph.grow();
      for (int round = 0; round < 10 && !HasFailure(); ++round) {
        for (int count = 0; count < 20; ++count) graph.edit();
        const Walk truth = walk(graph.scene());
        for (int count = 0; count < 5 && !truth.drawn.empty(); ++count) {
          const Placement& aim = truth.drawn[graph.below(truth.drawn.size())];
          const Vec3 origin = Vec3(shift) + graph.point(30);
          const Ray ray{origin,
                        glm::normalize(transformPoint(aim.world, aim.box.center() + 0.1) - origin)};
          hits += checkAgainstBruteForce(graph.scene(), truth, ray, count == 0 ? 1 : allLayers);
        }
      }
    }
    EXPECT_GT(hits, 50U);
  }
  hwy::SetSupportedTargetsForTest(0);
}

Hit hitOrNothing(const std::optional<Hit>& hit) { return hit.value_or(Hit{.distance = -1}); }

TEST(Pick, GivesThePathThePointTheNormalAndTheTriangle) {
  Scene scene;
  const auto shape = make<Shape>(MeshData{.positions = {{9, 9, 9}, {1, 0, 0}, {0, 1, 0}, {1, 0, 1}},
                                          .triangles = {{0, 0, 0}, {1, 2, 3}}});
  placed(scene.root(), Vec3(0), shape)->setScale({2, 1, 1});
  const Hit hit = hitOrNothing(pick(scene, Ray{{1, 5, 0.25}, {0, -3, 0}}));
  EXPECT_EQ(hit.path, Path(shape));
  EXPECT_TRUE(isNear(hit.point, {1, 0.5, 0.25}));
  EXPECT_TRUE(isNear(hit.normal, Vec3(1, 2, 0) / std::sqrt(5.0)));
  EXPECT_TRUE(isNear(hit.weights, {0.25, 0.5, 0.25}));
  EXPECT_DOUBLE_EQ(hit.distance, 4.5);
  EXPECT_EQ(hit.element, 1U);
  EXPECT_FALSE(pick(scene, Ray{{1, 5, 0.25}, {0, -3, 0}}, {.maxDistance = 4}));
  EXPECT_THAT([&] { pick(scene, Ray{Vec3(0), Vec3(0)}); }, throwsWith("direction"));
}

TEST(Pick, SeesAnEditBeforeAnyFrame) {
  Scene scene;
  const auto shape = cube();
  const auto holder = placed(scene.root(), Vec3(0), shape);
  const auto hits = [&](double x) { return pick(scene, Ray{{x, 0, 50}}).has_value(); };
  EXPECT_TRUE(hits(0));
  holder->setTranslation({10, 0, 0});
  EXPECT_TRUE(!hits(0) && hits(10) && !hits(14));
  shape->mesh()->setData(boxMesh(Vec3(10)));
  EXPECT_TRUE(!hits(0) && hits(14));
  holder->setScale({1, 1, 0});
  EXPECT_EQ(hitOrNothing(pick(scene, Ray{{14, 1, 50}})).distance, 50);
}

// In the front view, the point (x, y, 0) is at pixel (99.5 + 5x, 49.5 − 5y).
Hit pickPixel(const Scene& scene, double x, double y) {
  return hitOrNothing(pick(scene, frontView(), {x, y}, pictureSize));
}

TEST(Pick, LinesAndPointsAreHitWithinPixels) {
  Scene scene;
  const auto lines =
      scene.root().add<LineSet>(LineData{{{-9, 4, 0}, {-4, 4, 0}, {4, 4, 0}}, {{0, 1}, {1, 2}}});
  lines->setWidth(4);
  const auto points = scene.root().add<PointSet>(Array<Vec3f>{{std::nanf(""), 0, 0}, {0, 0, -90}});
  const Hit onLine =
      pickPixel(scene, 99.5, 29.5 + 4.5);  // Half the width and the tolerance make 5.
  EXPECT_EQ(onLine.path, Path(lines));
  EXPECT_EQ(onLine.element, 1U);
  EXPECT_TRUE(isNear(onLine.point, {0, 4, 0}));
  EXPECT_TRUE(pickPixel(scene, 99.5, 29.5 + 5.5).path.empty());
  EXPECT_EQ(pickPixel(scene, 99.5 + 3.4, 49.5).path, Path(points));
  EXPECT_EQ(pickPixel(scene, 99.5 + 3.4, 49.5).element, 1U);
  EXPECT_TRUE(pickPixel(scene, 99.5 + 3.6, 49.5).path.empty());

  EXPECT_FALSE(pick(scene, Ray{{0, 4.1, 9}}));
  EXPECT_TRUE(pick(scene, Ray{{0, 4.1, 9}}, {.radius = 0.11}));
}

TEST(Pick, HudsComeBeforeOverlaysAndOverlaysBeforeTheScene) {
  Scene scene;
  const auto shape = cube();
  const auto near = placed(*scene.root().add<BoundsGroup>(), {0, 0, 5}, shape);
  const auto gizmo = placed(*scene.root().add<Overlay>(), {0, 0, -5}, shape);
  const auto hud =
      placed(scene.root(), {70, 0, 0}, make<Group>())->add<ViewportOverlay>(Anchor::Center);
  const auto panel = placed(*hud, {0, 0, 9}, shape);
  const auto button = placed(*hud, {0.5, 0, 0}, shape);
  std::vector<std::shared_ptr<Node>> order;
  for (const Hit& hit : pickAll(scene, frontView(), {99.5, 49.6}, pictureSize)) {
    order.push_back(hit.path.parent().node());
  }
  EXPECT_THAT(order, testing::ElementsAre(button, panel, gizmo, near));
  EXPECT_EQ(pickPixel(scene, 99.5, 49.6).path.parent().node(), button);
  EXPECT_EQ(hitOrNothing(pick(scene, Ray{{0, 0, 10}})).path.parent().node(), near);
}

TEST(Pick, LabelsAreHitInTheirRectangles) {
  Scene scene;
  const auto image = make<Image>(ImageData({20, 10}, 1, std::vector<std::uint8_t>(200)));
  const auto sprite = make<Sprite>(image, LabelStyle{.anchor = Anchor::BottomLeft});
  placed(scene.root(), {0, 0, -40}, sprite);
  EXPECT_EQ(pickPixel(scene, 119, 40).path, Path(sprite));
  EXPECT_TRUE(pickPixel(scene, 120, 40).path.empty());
  EXPECT_TRUE(pickPixel(scene, 119, 50).path.empty());
  sprite->setStyle({.size = 2, .space = LabelSpace::World});
  EXPECT_EQ(hitOrNothing(pick(scene, Ray{{1.9, 0.9, 0}})).distance, 40);
  EXPECT_FALSE(pick(scene, Ray{{2.1, 0.9, 0}}));
}

TEST(Pick, ThePointUnderThePixelBeatsANearerOneBesideIt) {
  Scene scene;
  scene.root().add<PointSet>(Array<Vec3f>{{0.4F, 0, 1}, {0, 0, 0}, {0, 0, -1}});
  EXPECT_EQ(pickPixel(scene, 99.5, 49.5).element, 1U);
}

}  // namespace
}  // namespace coppice::test
