#include "coppice/scene/skin.h"

#include "coppice/scene/bounds.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/culler.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/pick.h"
#include "coppice/scene/search.h"

#include "support/expect.h"
#include "support/rigged_sheet.h"

namespace coppice::test {
namespace {

using Joints = std::vector<std::shared_ptr<Group>>;

/// model ─ arm ─ joint, and model ─ holder ─ a solid unit cube that follows the joint.
class SkinnedCube : public testing::Test {
 protected:
  SkinnedCube() {
    joint_->setName("joint");
    shape_->mesh()->setSolid(true);
    shape_->setSkin(make<Skin>(Joints{joint_}));
  }

  /// By the bounds, by picks and by culling.
  testing::AssertionResult isAt(const Vec3& center) {
    auto result = isNear(localBounds(scene_.root(), Fit::Vertices), {center - 0.5, center + 0.5});
    if (!result) return result;
    const auto hit = pickAt(center);
    if (!hit) return testing::AssertionFailure() << "the pick missed";
    result = isNear(hit->point, center + Vec3(0.1, 0.2, 0.5), 1e-5);
    if (!result) return result;
    if (seenAt(center) != 1 || seenAt(center + Vec3(0, 9, 0)) != 0) {
      return testing::AssertionFailure() << "it is culled wrongly";
    }
    return isNear(hit->normal, Vec3(0, 0, 1));
  }

  std::optional<Hit> pickAt(const Vec3& center) const {
    return pick(scene_, Ray{center + Vec3(0.1, 0.2, 5), {0, 0, -1}});
  }

  std::uint64_t seenAt(const Vec3& center) {
    return culler_.cull(scene_, {lookAt(center + Vec3(0, 0, 3), center)}, {64, 64}).drawn;
  }

  Scene scene_;
  Culler culler_;
  std::shared_ptr<Transform> model_ = scene_.root().add<Transform>();
  std::shared_ptr<Transform> arm_ = model_->add<Transform>();
  std::shared_ptr<Transform> joint_ = arm_->add<Transform>();
  std::shared_ptr<Transform> holder_ = model_->add<Transform>();
  std::shared_ptr<Shape> shape_ = holder_->add<Shape>(boundToOneJoint(boxMesh()));
};

TEST_F(SkinnedCube, FollowsEveryNodeAboveItsJoint) {
  EXPECT_TRUE(isAt({0, 0, 0}));
  joint_->setTranslation({100, 0, 0});
  EXPECT_TRUE(isAt({100, 0, 0}));
  EXPECT_FALSE(pickAt({0, 0, 0}));
  arm_->setRotation(pi / 2, Axis::Z);
  EXPECT_TRUE(isAt({0, 100, 0}));
  model_->setTranslation({3, 0, 0});
  EXPECT_TRUE(isAt({3, 100, 0}));
}

TEST_F(SkinnedCube, IgnoresTransformsAboveTheShapeAlone) {
  EXPECT_TRUE(isAt({0, 0, 0}));
  holder_->setTranslation({40, 0, 0});
  EXPECT_TRUE(isAt({0, 0, 0}));
  holder_->setScale({-2, 1, 4});
  EXPECT_TRUE(isAt({0, 0, 0}));
  holder_->setScale(0);
  EXPECT_FALSE(pickAt({0, 0, 0}));
  holder_->setScale(1);
  EXPECT_TRUE(isAt({0, 0, 0}));
}

TEST_F(SkinnedCube, ShowsItsOuterFacesUnderAMirroredJoint) {
  joint_->setScale({1, 1, -1});
  EXPECT_TRUE(isAt({0, 0, 0}));
}

TEST_F(SkinnedCube, FollowsEditsOfTheHierarchy) {
  EXPECT_TRUE(isAt({0, 0, 0}));
  const auto other = scene_.root().add<AffineTransform>(toMatrix({.translation = {20, 0, 0}}));
  joint_->detach();
  other->addChild(joint_);
  EXPECT_TRUE(isAt({20, 0, 0}));
  other->setMatrix(toMatrix({.translation = {30, 0, 0}}));
  model_->setTranslation({-7, 0, 0});
  EXPECT_TRUE(isAt({30, 0, 0}));

  joint_->detach();
  joint_->setTranslation({50, 0, 0});
  EXPECT_TRUE(isAt({50, 0, 0}));
  joint_.reset();
  EXPECT_EQ(shape_->skin()->joint(0), nullptr);
  EXPECT_TRUE(isAt({-7, 0, 0}));
}

TEST_F(SkinnedCube, FollowsWhenItHasARowOfItsOwnOrWasHidden) {
  shape_->detach();
  holder_->add<Shape>();
  holder_->addChild(shape_);
  EXPECT_TRUE(isAt({0, 0, 0}));
  joint_->setTranslation({20, 0, 0});
  EXPECT_TRUE(isAt({20, 0, 0}));
  joint_->setTranslation({30, 0, 0});
  holder_->setVisible(false);
  EXPECT_EQ(seenAt({30, 0, 0}), 0U);
  joint_->setTranslation({40, 0, 0});
  holder_->setVisible(true);
  EXPECT_TRUE(isAt({40, 0, 0}));
}

TEST_F(SkinnedCube, FollowsChangesOfItsParts) {
  joint_->setTranslation({20, 0, 0});
  EXPECT_TRUE(isAt({20, 0, 0}));
  shape_->setSkin(make<Skin>(Joints{joint_}, Array<Mat4>{toMatrix({.translation = {5, 0, 0}})}));
  EXPECT_TRUE(isAt({25, 0, 0}));
  shape_->mesh()->setData(boxMesh());
  EXPECT_TRUE(isAt({0, 0, 0}));
  shape_->mesh()->setData(boundToOneJoint(boxMesh()));
  EXPECT_TRUE(isAt({25, 0, 0}));
  shape_->setSkin(nullptr);
  EXPECT_TRUE(isAt({0, 0, 0}));
}

TEST_F(SkinnedCube, SharesItsPoseBetweenPlacements) {
  scene_.root().add<Transform>(Trs{.translation = {0, 20, 0}})->addChild(model_);
  scene_.root()
      .add<Instances>(Array<InstanceTransform>{{.translation = {0, 40, 0}}})
      ->addChild(model_);
  EXPECT_EQ(seenAt({0, 40, 0}), 1U);
  joint_->setTranslation({100, 0, 0});
  for (const double y : {0, 20, 40}) {
    EXPECT_TRUE(pickAt({100, y, 0}));
    EXPECT_EQ(seenAt({100, y, 0}), 1U);
    EXPECT_EQ(seenAt({0, y, 0}), 0U);
  }
}

TEST_F(SkinnedCube, IsPosedApartFromItsClone) {
  const auto copy = clone(*model_);
  scene_.root().addChild(copy);
  EXPECT_EQ(seenAt({0, 0, 0}), 2U);
  find<Transform>(*copy, "joint")->setTranslation({100, 0, 0});
  EXPECT_EQ(pickAt({100, 0, 0}).value().path.node(), find<Shape>(*copy));
  EXPECT_EQ(pickAt({0, 0, 0}).value().path.node(), shape_);
  joint_->setTranslation({-100, 0, 0});
  EXPECT_TRUE(isNear(localBounds(*copy).center(), Vec3(100, 0, 0)));
  EXPECT_EQ(find<Shape>(*copy)->mesh(), shape_->mesh());
}

TEST_F(SkinnedCube, KeepsNoAncestorAlive) {
  shape_->setSkin(make<Skin>(Joints{model_}));
  holder_->setTranslation({9, 0, 0});
  EXPECT_TRUE(isAt({0, 0, 0}));
  const std::weak_ptr<Node> model = model_;
  model_->detach();
  model_.reset();
  EXPECT_TRUE(model.expired());
  EXPECT_TRUE(isNear(shape_->bounds().center(), Vec3(0)));
}

TEST_F(SkinnedCube, CostsAFrameNothingWhileStill) {
  EXPECT_EQ(seenAt({0, 0, 0}), 1U);
  const std::uint64_t revision = scene_.revision();
  const FrameStats stats = culler_.cull(scene_, {lookAt({0, 0, 3}, {0, 0, 0})}, {64, 64});
  EXPECT_EQ(stats.bytesUploaded, sizeof(std::uint32_t));  // Its row's number.
  EXPECT_EQ(scene_.revision(), revision);
}

TEST_F(SkinnedCube, FollowsAJointAHundredThousandDeep) {
  std::shared_ptr<Group> top = joint_;
  joint_->detach();
  for (int level = 0; level < 100'000; ++level) {
    const auto above = make<Transform>(Trs{.translation = {1, 0, 0}});
    above->addChild(std::exchange(top, above));
  }
  model_->addChild(top);
  EXPECT_TRUE(isAt({100'000, 0, 0}));
}

TEST_F(SkinnedCube, RefusesWhatDoesNotFit) {
  EXPECT_THAT([&] { shape_->setSkin(make<Skin>(Joints{})); }, throwsWith("joint 0", "0 joints"));
  EXPECT_THAT([&] { make<Skin>(Joints{joint_}, Array<Mat4>{Mat4(1), Mat4(1)}); },
              throwsWith("2 inverse"));
  EXPECT_THAT([&] { make<Skin>(Joints{joint_}, Array<Mat4>{Mat4(NAN)}); }, throwsWith("finite"));
  EXPECT_THAT([&] { shape_->setMorphWeights({1}); }, throwsWith("0 morph targets", "1 weights"));
  EXPECT_THAT([&] { shape_->setMorphWeight(0, 1); }, throwsWith("out of range"));
}

void expectSamePicks(const Scene& actual, const MeshData& expected) {
  Scene plain;
  plain.root().add<Shape>(expected);
  int hits = 0;
  for (int step = 0; step < 49; ++step) {
    const auto [row, column] = std::div(step, 7);
    const Ray ray{{0.21 * (column - 3), 0.21 * (row - 3), 9}, {0, 0, -1}};
    const std::optional<Hit> ours = pick(actual, ray);
    const std::optional<Hit> theirs = pick(plain, ray);
    ASSERT_EQ(ours.has_value(), theirs.has_value());
    if (!ours || !theirs) continue;
    ++hits;
    EXPECT_EQ(ours->element, theirs->element);
    EXPECT_TRUE(isNear(ours->point, theirs->point, 1e-4));
    EXPECT_TRUE(isNear(ours->normal, theirs->normal, 1e-3));
  }
  EXPECT_GT(hits, 10);
}

TEST(Poses, HaveTheBoundsAndPicksOfTheFormula) {
  for (const RiggedSheet::Counts counts : {RiggedSheet::Counts{300, 8, 40}, {5, 3, 0}, {0, 0, 3}}) {
    RiggedSheet sheet(counts);
    Scene scene;
    scene.root().addChild(sheet.root);
    for (int round = 0; round < 3; ++round) {
      sheet.shake();
      const MeshData expected = sheet.expectedMesh();
      EXPECT_TRUE(isNear(localBounds(*sheet.root, Fit::Vertices), bounds(expected), 1e-6));
      Box loose = localBounds(*sheet.root);
      loose.extend(bounds(expected));
      EXPECT_TRUE(isNear(loose, localBounds(*sheet.root), 1e-6));
      expectSamePicks(scene, expected);
    }
  }
}

TEST(Poses, MorphWeightsNotifyAndMoveTheBox) {
  MeshData mesh = boxMesh();
  mesh.targets = {{.positions = std::vector(mesh.positions.size(), Vec3f(10, 0, 0))}};
  Scene scene;
  const auto shape = scene.root().add<Shape>(mesh);
  int updates = 0;
  const Connection connection = scene.root().updated().connect([&](const Update&) { ++updates; });
  for (const float weight : {0.0F, 2.0F, -3.0F}) {
    shape->setMorphWeight(0, weight);
    EXPECT_TRUE(pick(scene, Ray{{10 * weight, 0, 5}, {0, 0, -1}}));
    EXPECT_TRUE(
        isNear(shape->bounds(), {{10 * weight - 0.5, -0.5, -0.5}, {10 * weight + 0.5, 0.5, 0.5}}));
  }
  EXPECT_EQ(updates, 3);
  EXPECT_EQ(clone(*shape)->morphWeights(), std::vector{-3.0F});
}

}  // namespace
}  // namespace coppice::test
