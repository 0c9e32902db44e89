#include "coppice/scene/clone.h"
#include "coppice/scene/controllers.h"
#include "coppice/scene/frame_loop.h"
#include "coppice/scene/light.h"
#include "coppice/scene/search.h"

#include "support/levelled_arm.h"

namespace coppice::test {
namespace {

class FollowingLevels : public testing::Test {
 protected:
  std::shared_ptr<Group> model_ = ballOnAnArm();
  std::shared_ptr<Lod> lod_ = makeLod(model_, {.levels = 3});
};

TEST_F(FollowingLevels, TakeClipsMorphsAndJoints) {
  Scene scene;
  scene.root().addChild(lod_);
  ASSERT_EQ(lod_->behaviour<Animator>(), model_->behaviour<Animator>());
  lod_->behaviour<Animator>()->play("rise");
  FrameLoop(scene).runFor(0.5);
  expectEachLevelAt(*lod_, {2, 5, 2});

  Robot robot(scene.root());
  EXPECT_EQ(robot.joints().size(), 1U);
  robot.setJoint("shoulder", pi / 2);
  expectEachLevelAt(*lod_, {0, 7, 2});
  model_->behaviour<Animator>()->stop();
  expectEachLevelAt(*lod_, {0, 2, 0});
  EXPECT_LT(countContents(lod_->child(2)).triangles * 8, countContents(model_).triangles);
}

TEST_F(FollowingLevels, OfACloneFollowThatClone) {
  const auto copy = clone(lod_);
  Robot(copy).setJoint("shoulder", pi);
  expectEachLevelAt(*copy, {-2, 0, 0});
  expectEachLevelAt(*lod_, {2, 0, 0});
}

TEST_F(FollowingLevels, OfASkinTakeItsJointsAndMoveOnceWithABehaviour) {
  const auto model = make<Group>();
  const auto joint = model->add<Transform>();
  joint->attach<Spin>(Axis::Z, pi / 2);
  MeshData mesh = sphereMesh({.radius = 0.1});
  mesh.influences = std::vector<Influence>(mesh.positions.size(), {0, 1});
  model->add<Shape>(mesh)->setSkin(make<Skin>(std::vector<std::shared_ptr<Group>>{joint},
                                              Array<Mat4>{toMatrix({.translation = {3, 0, 0}})}));
  const auto lod = makeLod(model, {.levels = 3});
  Scene scene;
  scene.root().addChild(lod);
  FrameLoop(scene).step(1);
  expectEachLevelAt(*lod, {0, 3, 0});
}

TEST_F(FollowingLevels, TakeWhatIsAddedChangedAndRemoved) {
  const auto link = Robot(lod_).link("arm");
  const auto tool = link->add<Transform>(Trs{.translation = {-2, 0, 0}});
  tool->add<Shape>(sphereMesh({.radius = 0.1}));
  const auto lamp = tool->add<PointLight>();
  expectEachLevelAt(*lod_, {0, 0, 0});
  tool->setTranslation({6, 0, 0});
  expectEachLevelAt(*lod_, {4, 0, 0});
  EXPECT_TRUE(isNear(Vec3(worldTransform(lamp)[3]), {6, 0, 0})) << "it still has one path";
  lamp->setIntensity(7);
  EXPECT_EQ(find<PointLight>(lod_->child(2))->intensity(), 7);
  tool->setVisible(false);
  expectEachLevelAt(*lod_, {2, 0, 0});
  tool->detach();
  EXPECT_EQ(findAll<Shape>(lod_).size(), 3U);

  const auto material = make<PbrMaterial>();
  find<Shape>(model_)->setMaterial(material);
  EXPECT_EQ(find<Shape>(lod_->child(2))->material(), material);
  find<Shape>(model_)->mesh()->setData(boxMesh({8, 8, 8}));
  EXPECT_TRUE(isNear(localBounds(lod_->child(2)).size(), Vec3(8)));
}

TEST_F(FollowingLevels, KeepTheirMeshesAndOwnEditsThroughAMoveWithinTheModel) {
  const auto coarse = find<Shape>(lod_->child(2));
  const auto cheaper = make<UnlitMaterial>();
  coarse->setMaterial(cheaper);
  const auto ball = find<Shape>(model_);
  {
    const UpdateBatch batch;
    ball->detach();
    model_->add<Transform>(Trs{.translation = {0, 0, -9}})->addChild(ball);
    ball->setMorphWeight(0, 1);
  }
  expectEachLevelAt(*lod_, {0, 0, -5});
  EXPECT_EQ(find<Shape>(lod_->child(2)), coarse);
  EXPECT_EQ(coarse->material(), cheaper);
}

TEST_F(FollowingLevels, AreOnlyThoseThatAreSaidTo) {
  lod_->addLevel(clone(model_));
  EXPECT_EQ(lod_->followers(), 2U);
  find<Joint>(model_)->setValue(pi);
  EXPECT_TRUE(isNear(localBounds(lod_->child(3)).center(), {2, 0, 0}, 1e-6));
  lod_->setFollowers(3);
  expectEachLevelAt(*lod_, {-2, 0, 0});
  EXPECT_THAT([&] { lod_->setFollowers(4); }, throwsWith("4 levels cannot follow"));
}

}  // namespace
}  // namespace coppice::test
