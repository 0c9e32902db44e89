#include "coppice/scene/lod.h"

#include <cmath>
#include <set>

#include "coppice/core/parallel.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/light.h"
#include "coppice/scene/pick.h"
#include "coppice/scene/search.h"

#include "scene/fixtures.h"
#include "scene/frame/frame_builder.h"

namespace coppice::test {
namespace {

// The lens has a focal length of 50 pixels, and a cube a diagonal of √12.
View viewWhereACubeSpans(double pixels) {
  View view = frontView();
  view.worldFromCamera[3].z = 50 * std::sqrt(12.0) / pixels;
  return view;
}

// "fine" down to 40 pixels, "coarse" down to 10, and then nothing.
std::shared_ptr<Lod> twoCubes() {
  auto lod = make<Lod>();
  lod->addLevel(named<Shape>("fine", boxMesh(Vec3(2))), 40);
  lod->addLevel(named<Shape>("coarse", boxMesh(Vec3(1))), 10);
  return lod;
}

std::string namesSeen(Culler& culler, Scene& scene, const View& view) {
  culler.cull(scene, view, pictureSize);
  std::multiset<std::string> names;
  for (const Path& path : culler.visiblePaths(scene)) names.insert(path.node()->name());
  std::string joined;
  for (const std::string& name : names) joined += (joined.empty() ? "" : " ") + name;
  return joined;
}

class LevelsOfDetail : public testing::Test {
 protected:
  LevelsOfDetail() { scene_.root().addChild(lod_); }

  std::string seenAt(double pixels) {
    return namesSeen(culler_, scene_, viewWhereACubeSpans(pixels));
  }

  std::string pickedAt(double pixels) {
    const auto hit = pick(scene_, viewWhereACubeSpans(pixels), {99.5, 49.5}, pictureSize);
    return hit ? hit->path.node()->name() : "";
  }

  Scene scene_;
  std::shared_ptr<Lod> lod_ = twoCubes();
  Culler culler_;
};

TEST_F(LevelsOfDetail, ChangeAtTheirSizesWithoutHysteresis) {
  lod_->setHysteresis(0);
  EXPECT_EQ(seenAt(40.01), "fine");
  EXPECT_EQ(seenAt(39.99), "coarse");
  EXPECT_EQ(seenAt(10.01), "coarse");
  EXPECT_EQ(seenAt(9.99), "");
  EXPECT_EQ(lod_->levelAt(40), 0U);
  EXPECT_EQ(lod_->levelAt(39), 1U);
  EXPECT_EQ(lod_->levelAt(9), std::nullopt);
}

TEST_F(LevelsOfDetail, StayWithinTheHysteresis) {
  EXPECT_EQ(seenAt(41), "fine");
  EXPECT_EQ(seenAt(36.4), "fine");  // 40 / 1.1 is 36.36.
  EXPECT_EQ(seenAt(36.3), "coarse");
  EXPECT_EQ(seenAt(43.9), "coarse");
  EXPECT_EQ(seenAt(44.1), "fine");
  EXPECT_EQ(seenAt(9.5), "");  // A jump takes no notice of the levels between.
  EXPECT_EQ(seenAt(10.9), "");
  EXPECT_EQ(seenAt(11.1), "coarse");
}

TEST_F(LevelsOfDetail, AreRememberedForEachViewer) {
  Culler other;
  EXPECT_EQ(seenAt(50), "fine");
  EXPECT_EQ(namesSeen(other, scene_, viewWhereACubeSpans(20)), "coarse");
  EXPECT_EQ(seenAt(39), "fine");
  EXPECT_EQ(namesSeen(other, scene_, viewWhereACubeSpans(41)), "coarse");
}

TEST_F(LevelsOfDetail, FollowTheHeightOfAnOrthographicView) {
  View view = frontView();
  view.lens = {.projection = Projection::Orthographic, .height = 5};  // 69 pixels.
  EXPECT_EQ(namesSeen(culler_, scene_, view), "fine");
  view.lens.height = 20;
  EXPECT_EQ(namesSeen(culler_, scene_, view), "coarse");
}

TEST_F(LevelsOfDetail, GoByTheOrderOfTheChildren) {
  EXPECT_EQ(seenAt(20), "coarse");
  lod_->insertChild(0, named<Shape>("finest", boxMesh(Vec3(2))));
  EXPECT_EQ(seenAt(50), "finest");
  EXPECT_EQ(seenAt(20), "fine");
  EXPECT_EQ(seenAt(2), "coarse");
  lod_->removeChildAt(1);
  EXPECT_EQ(seenAt(20), "coarse");
}

TEST_F(LevelsOfDetail, AreMeasuredAgainAfterAChangeBelow) {
  EXPECT_EQ(seenAt(30), "coarse");
  find<Shape>(*lod_, "fine")->mesh()->setData(boxMesh(Vec3(4)));
  EXPECT_EQ(seenAt(30), "fine");
  lod_->setReferenceBox({Vec3(-0.25), Vec3(0.25)});
  EXPECT_EQ(seenAt(30), "");
}

TEST_F(LevelsOfDetail, ArePickedAsDrawnByPixelAndAtTheFinestByRay) {
  EXPECT_EQ(pickedAt(39), "coarse");
  EXPECT_EQ(pickedAt(5), "");
  EXPECT_EQ(seenAt(50), "fine");
  EXPECT_EQ(seenAt(39), "fine");
  EXPECT_EQ(pickedAt(39), "fine");
  const std::vector<Hit> hits = pickAll(scene_, {{0, 0, 1000}, {0, 0, -1}});
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].distance, 999);
}

TEST_F(LevelsOfDetail, AreThoseOfTheCameraInALightsVolume) {
  detail::FrameBuilder builder;
  builder.build(scene_, viewWhereACubeSpans(20), pictureSize);
  const View light = viewWhereACubeSpans(80);
  detail::DrawList casters;
  builder.cull(light.worldFromCamera, light.lens.clipFromCamera(pictureSize), casters);
  ASSERT_EQ(casters.draws.size(), 1U);
  EXPECT_EQ(casters.draws[0].geometry, find<Shape>(*lod_, "coarse")->mesh().get());
}

TEST_F(LevelsOfDetail, HaveTheirOwnLights) {
  lod_->addLevel(make<PointLight>());
  detail::FrameBuilder builder;
  EXPECT_EQ(builder.build(scene_, viewWhereACubeSpans(20), pictureSize).lights.size(), 0U);
  EXPECT_EQ(builder.build(scene_, viewWhereACubeSpans(5), pictureSize).lights.size(), 1U);
}

TEST_F(LevelsOfDetail, AreAllBoundedAndFoundButOnlyTheFinestIsCounted) {
  lod_->addLevel(make<Shape>(boxMesh({6, 1, 1})));
  EXPECT_EQ(localBounds(lod_), (Box{{-3, -1, -1}, {3, 1, 1}}));
  EXPECT_EQ(findAll<Shape>(scene_.root()).size(), 3U);
  EXPECT_EQ(countContents(scene_.root()).shapes, 1U);
  EXPECT_EQ(countContents(scene_.root()).triangles, 12U);
}

TEST_F(LevelsOfDetail, AreCloned) {
  lod_->setHysteresis(0.3);
  lod_->setReferenceBox({Vec3(0), Vec3(1)});
  const std::shared_ptr<Lod> copy = clone(lod_);
  EXPECT_EQ(copy->childCount(), 2U);
  EXPECT_EQ(copy->minSizes(), (std::vector<double>{40, 10}));
  EXPECT_EQ(copy->hysteresis(), 0.3);
  EXPECT_EQ(copy->referenceBox(), lod_->referenceBox());
}

TEST_F(LevelsOfDetail, RefuseBadSettingsAndStayAsTheyWere) {
  EXPECT_THROW(lod_->addLevel(cube(), 11), UsageError);
  EXPECT_THROW(lod_->addLevel(nullptr, 1), UsageError);
  EXPECT_THROW(lod_->setMinSizes({-1}), UsageError);
  EXPECT_THROW(lod_->setMinSizes({std::nan("")}), UsageError);
  EXPECT_THROW(lod_->setHysteresis(-0.1), UsageError);
  EXPECT_THROW(lod_->setReferenceBox({Vec3(0), Vec3(std::nan(""))}), UsageError);
  EXPECT_EQ(lod_->childCount(), 2U);
  EXPECT_EQ(lod_->minSizes(), (std::vector<double>{40, 10}));
}

TEST(Lod, AChain100000DeepIsDrawn) {
  std::shared_ptr<Node> top = cube();
  for (int depth = 0; depth < 100'000; ++depth) {
    auto lod = make<Lod>();
    lod->addLevel(std::move(top), 1);
    top = std::move(lod);
  }
  Scene scene;
  scene.root().addChild(top);
  EXPECT_EQ(cullFromFront(scene).drawn, 1U);
}

TEST(LodThreads, EachInstanceChoosesForItself) {
  // A row of cubes away from the camera, which are fine up to 4.33 m and coarse up to 17.32 m.
  std::vector<InstanceTransform> entries(5000);
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    entries[entry].translation.z = 8 - static_cast<double>(entry) / 250;
  }
  Scene scene;
  scene.root().add<Instances>(std::move(entries))->addChild(twoCubes());
  setThreadCount(2);
  const FrameStats stats = cullFromFront(scene);
  setThreadCount(0);
  EXPECT_EQ(stats.drawn, 3831U);
  EXPECT_EQ(stats.drawCalls, 2U);
}

}  // namespace
}  // namespace coppice::test
