#include <limits>

#include "coppice/core/parallel.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/pick.h"

#include "scene/fixtures.h"
#include "scene/frame/frame_builder.h"

namespace coppice::test {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

TEST(Transform, AppliesOffsetScaleRotationAndTranslationInThatOrder) {
  const auto node = make<Transform>();
  node->setOffset({1, 0, 0});
  node->setScale({2, 3, 4});
  node->setRotation(pi / 2, Axis::Z);
  node->setTranslation({10, 0, 0});
  // (1, 1, 1) → (2, 1, 1) → (4, 3, 4) → (−3, 4, 4) → (7, 4, 4)
  EXPECT_TRUE(isNear(transformPoint(node->matrix(), Vec3(1)), {7, 4, 4}));

  node->setScale(2);
  node->setOffset(Vec3(0));
  EXPECT_TRUE(isNear(transformPoint(node->matrix(), Vec3(1)), {8, 2, 2}));
}

TEST(Transform, TakesARotationInEveryForm) {
  const auto node = make<Transform>();
  const auto turned = [&](const Vec3& vector) { return node->rotation() * vector; };
  node->setRotation(Quat(3, 0, 0, 3));
  EXPECT_TRUE(isNear(turned({1, 0, 0}), {0, 1, 0}));
  node->setRotation(2 * pi / 3, {5, 5, 5});
  EXPECT_TRUE(isNear(turned({0, 1, 0}), {0, 0, 1}));
  node->setRotation(Mat3(Vec3(0, 0, 1), Vec3(1, 0, 0), Vec3(0, 1, 0)));
  EXPECT_TRUE(isNear(turned({1, 0, 0}), {0, 0, 1}));

  const double half = std::sqrt(0.5);
  node->setYawPitchRoll(pi / 2, pi / 4, 1);
  EXPECT_TRUE(isNear(turned({0, 0, -1}), {-half, half, 0}));
  node->setYawPitchRoll(pi / 2, pi / 4, 1, Axis::Z);
  EXPECT_TRUE(isNear(turned({1, 0, 0}), {0, half, -half}));

  const Mat4 pose = lookAt({1, 2, 3}, {4, -1, 0});
  node->setPose(pose);
  EXPECT_TRUE(isNear(node->matrix(), pose));
}

TEST(Transform, RefusesBadNumbersAndKeepsItsValue) {
  const auto node = make<Transform>(Trs{.translation = {1, 2, 3}});
  const Mat4 before = node->matrix();
  EXPECT_THAT([&] { node->setTranslation({0, notANumber, 0}); },
              throwsWith("translation", "finite"));
  EXPECT_THAT([&] { node->setScale(notANumber); }, throwsWith("scale"));
  EXPECT_THAT([&] { node->setRotation(Quat(0, 0, 0, 0)); }, throwsWith("rotation"));
  EXPECT_THAT([&] { node->setRotation(1, Vec3(0)); }, throwsWith("rotation"));
  EXPECT_THAT([&] { node->setRotation(Mat3(-1)); }, throwsWith("not a rotation"));
  EXPECT_THAT([&] { node->setTrs({.scale = Vec3(notANumber)}); }, throwsWith("scale"));
  EXPECT_EQ(node->matrix(), before);
  EXPECT_THAT([] { make<AffineTransform>(Mat4(2)); }, throwsWith("last row"));
  EXPECT_THAT(
      [] { make<Instances>(Array<InstanceTransform>{{}, {.translation = Vec3(notANumber)}}); },
      throwsWith("instance 1"));
}

TEST(Transform, AZeroOrOverflowingScaleDrawsNothingAndHarmsNothing) {
  Scene scene;
  const auto shape = cube();
  placed(scene.root(), {5, 0, 0}, shape);
  const auto outer = scene.root().add<Transform>();
  const auto inner = placed(*outer, Vec3(0), shape);
  for (const double scale : {0.0, 1e200, 1.0}) {
    outer->setScale(scale);
    inner->setScale(scale);
    EXPECT_EQ(cullFromFront(scene).drawn, scale == 1 ? 2U : 1U);
    EXPECT_EQ(pick(scene, Ray{{0, 0, 9}}).has_value(), scale == 1);
    EXPECT_TRUE(pick(scene, Ray{{5, 0, 9}}));
  }
}

TEST(Transform, AChildFarFromARotatedParentIsPlacedInDoublePrecision) {
  Scene scene;
  const auto planet = scene.root().add<Transform>();
  planet->setRotation(0.7, Axis::Z);
  const auto rover = placed(*planet, {1e7, 0, 0}, cube());
  detail::FrameBuilder builder;
  // The second time, the parent's transform comes from the table.
  for (const double distance : {1e7, 1e7 + 0.001}) {
    rover->setTranslation({distance, 0, 0});
    const detail::Frame& frame = builder.build(scene, frontView(), pictureSize, false);
    EXPECT_TRUE(isNear(frame.placements[frame.world.rows.at(0)].position(),
                       Vec3(std::cos(0.7), std::sin(0.7), 0) * distance, 1e-7));
  }
}

TEST(Transform, SetPosesSetsEachNode) {
  const std::vector nodes{make<Transform>(), make<Transform>()};
  const std::vector<Vec3> translations{{1, 0, 0}, {0, 2, 0}};
  const std::vector<Quat> rotations{{0, 1, 0, 0}, {0, 0, 1, 0}};
  setPoses(nodes, translations, {});
  setPoses(nodes, {}, rotations);
  EXPECT_EQ(nodes[1]->translation(), translations[1]);
  EXPECT_EQ(nodes[1]->rotation(), rotations[1]);
  EXPECT_THAT([&] { setPoses(nodes, std::span(translations).first(1), {}); },
              throwsWith("2 nodes"));
}

TEST(TransformThreads, SetPosesOnManyNodesActsAsALoopOfSetters) {
  constexpr int count = 9000;
  Scene scene;
  const auto shape = cube();
  std::vector<std::shared_ptr<Transform>> nodes;
  while (nodes.size() < count) nodes.push_back(placed(scene.root(), Vec3(0), shape));
  scene.root().add<Group>()->addChild(nodes[1]);
  nodes[2]->detach();
  nodes[count - 2] = nodes[3];
  int updates = 0;
  const Connection heard = nodes[4]->updated().connect([&](const Update&) { ++updates; });
  detail::FrameBuilder builder;
  builder.build(scene, frontView(), pictureSize, false);

  std::vector<Vec3> translations(count);
  for (int index = 0; index < count; ++index) translations[index].x = index;
  std::vector<Quat> rotations(count, Quat(0, 3, 0, 0));
  rotations.back() = Quat(0, 0, 0, 0);
  setThreadCount(2);
  EXPECT_THAT([&] { setPoses(nodes, translations, rotations); }, throwsWith("not zero"));
  setThreadCount(0);

  EXPECT_EQ(updates, 2);
  EXPECT_EQ(nodes[2]->rotation(), Quat(0, 1, 0, 0));
  EXPECT_EQ(nodes[3]->translation().x, count - 2) << "the later value wins";
  EXPECT_EQ(nodes[count - 3]->rotation(), Quat(0, 1, 0, 0));
  const detail::Frame& frame = builder.build(scene, frontView(), pictureSize, false);
  double sum = 0;
  for (const std::uint32_t row : frame.world.rows) sum += frame.placements[row].position().x;
  // All of 0 to count - 1, but with 1 twice, and without 2 and 3.
  EXPECT_EQ(sum, count * (count - 1) / 2.0 + 1 - 2 - 3);
}

TEST(Transform, CullingStaysTightWhenALiveSceneMovesFarAway) {
  Scene scene;
  scene.root().addChild(cube());
  const auto site = scene.root().add<Transform>();
  const auto pebble = make<Shape>(boxMesh(Vec3(0.01)));
  for (int y = -20; y < 20; ++y) {
    for (int x = -20; x < 20; ++x) placed(*site, Vec3(x + 0.5, y + 0.5, 0) / 10.0, pebble);
  }
  for (const double shift : {100.0, 1e7, -1e9}) {
    site->setTranslation(Vec3(shift));
    const View view{.worldFromCamera = lookAlong(Vec3(shift) + Vec3(0, 0, 1), {0, 0, -1}),
                    .lens = {.projection = Projection::Orthographic, .height = 1}};
    EXPECT_EQ(Culler().cull(scene, view, pictureSize).drawn, 20U * 10U);
  }
}

}  // namespace
}  // namespace coppice::test
