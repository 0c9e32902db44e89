#include "coppice/render/flow.h"

#include <numeric>

#include "coppice/render/depth_noise.h"
#include "coppice/render/stereo.h"
#include "coppice/scene/calibration.h"
#include "coppice/scene/pick.h"
#include "coppice/scene/vertex_sets.h"

#include "render/stage.h"
#include "support/rigged_sheet.h"

namespace coppice::test {
namespace {

class OpticalFlow : public Stage {
 protected:
  OpticalFlow() { options_.outputs = {.color = false, .depth = true, .motion = true}; }

  Flow flowOf(const std::function<void()>& change) {
    const Picture first = render();
    change();
    return opticalFlow(first, render());
  }

  static Vec2 vectorAt(const Flow& flow, int x, int y) { return flow.vectors[y * 64 + x]; }
  static int countOccluded(const Flow& flow) {
    return std::accumulate(flow.occluded.begin(), flow.occluded.end(), 0);
  }
};

using Stereo = OpticalFlow;
using NoisyDepth = OpticalFlow;

TEST_F(OpticalFlow, ASlidingCardMovesAndHidesAStripHoweverThinTheGap) {
  place(quadMesh(4), nullptr);
  const auto card = place(quadMesh(0.5), nullptr, {0, 0, 0.001});
  const Picture before = render();
  card->setTranslation({0.125, 0, 0.001});
  const Picture after = render();
  const Flow flow = opticalFlow(before, after);
  EXPECT_TRUE(isNear(vectorAt(flow, 30, 30), Vec2(4, 0), 1e-5));
  EXPECT_EQ(vectorAt(flow, 41, 30), Vec2(0));
  EXPECT_EQ(flow.occluded[30 * 64 + 41], 1);
  EXPECT_EQ(countOccluded(flow), 4 * 16);
  const Flow back = opticalFlow(after, before);
  EXPECT_TRUE(isNear(vectorAt(back, 41, 30), Vec2(-4, 0), 1e-5));
  EXPECT_EQ(back.occluded[30 * 64 + 25], 1);
}

TEST_F(OpticalFlow, FollowsPickedPointsThroughPosesAndACameraThatMovesFarAway) {
  RiggedSheet sheet({.joints = 5, .influences = 3, .targets = 2});
  const auto stand = scene_.root().add<Transform>();
  stand->addChild(sheet.root);
  const auto ball = place(sphereMesh({.radius = 0.7}), nullptr, {0.9, 0.6, 0.5}, stand.get());
  const Vec3 far(3e7, 1e6, -2e7);
  stand->setTranslation(far);
  options_.view = View{lookAt(far + Vec3(0, 0, 4), far)};
  const Picture first = render();
  std::vector<std::optional<Hit>> hits;
  for (int at = 0; at < 64 * 64; at += 7) {
    hits.push_back(pick(scene_, first.view, {at % 64, at / 64}, first.size));
  }
  sheet.shake();
  ball->setRotation(0.8, Vec3(0, 1, 0.3));
  options_.view = View{lookAt(far + Vec3(1, 0.5, 3.5), far), {.fieldOfView = 0.9}};
  const Flow flow = opticalFlow(first, render());

  stand->setTranslation(Vec3(0));
  const MeshData posed = sheet.expectedMesh();
  stand->setTranslation(far);
  int checked = 0;
  int wronglyOccluded = 0;
  for (int at = 0; at < 64 * 64; at += 7) {
    const std::optional<Hit>& hit = hits[at / 7];
    if (!hit) continue;
    const auto& shape = static_cast<const Shape&>(*hit->path.node());
    const MeshData& mesh = &shape == sheet.shape.get() ? posed : shape.mesh()->data();
    Vec3 point(0);
    for (int corner = 0; corner < 3; ++corner) {
      point += Vec3(mesh.positions[mesh.triangles[hit->element][corner]]) * hit->weights[corner];
    }
    point = &mesh == &posed ? point + far : transformPoint(worldTransform(hit->path), point);
    const Vec2 there = options_.view->pixelOf(point, first.size).value();
    EXPECT_TRUE(isNear(Vec2(flow.vectors[at]), there - Vec2(at % 64, at / 64), 0.05)) << at;
    const std::optional<Hit> seen = pick(scene_, *options_.view, there, first.size);
    const bool hidden = !seen || glm::distance(seen->point, point) > 0.01 || there.x > 63.5;
    wronglyOccluded += hidden != (flow.occluded[at] != 0) ? 1 : 0;
    ++checked;
  }
  EXPECT_GT(checked, 100);
  EXPECT_LT(wronglyOccluded, checked / 20);
}

TEST_F(OpticalFlow, FollowsEditedVerticesOfMeshesAndOfPoints) {
  MeshData mesh = quadMesh(1);
  const auto shape = scene_.root().add<Shape>(mesh);
  const auto points = scene_.root().add<PointSet>(Array<Vec3f>{{-0.75, 0, 0}, {0.75, 0, 0}});
  points->setPointSize(4);
  const Flow flow = flowOf([&] {
    for (Vec3f& position : mesh.positions.edit()) position.y *= 1.5F;
    shape->mesh()->setData(mesh);
    points->setPoints({{-0.75, 0, 0}, {0.75, -0.25, 0}});
  });
  EXPECT_TRUE(isNear(vectorAt(flow, 30, 20), Vec2(0, -5.75), 1e-4));
  EXPECT_TRUE(isNear(vectorAt(flow, 56, 32), Vec2(0, 8), 1e-4));
  EXPECT_TRUE(isNear(vectorAt(flow, 8, 32), Vec2(0), 1e-4));
  EXPECT_EQ(flow.occluded[32 * 64 + 56], 0);
}

TEST_F(OpticalFlow, KnowsAPlacementThatIsGraspedButNotOneThatTakesItsPlace) {
  const auto shared = make<Shape>(quadMesh(0.5));
  const auto add = [&](double x) {
    const auto node = scene_.root().add<Transform>(Trs{.translation = {x, 0, 0}});
    node->addChild(shared);
    return node;
  };
  const auto hand = scene_.root().add<Transform>();
  const auto part = add(-0.5);
  std::shared_ptr<Transform> other = add(0.5);
  const Flow flow = flowOf([&] {
    reparent(*part, *hand);
    hand->setTranslation({0, 0.25, 0});
    std::exchange(other, nullptr)->detach();
    add(0.5625);
  });
  EXPECT_TRUE(isNear(vectorAt(flow, 16, 32), Vec2(0, -8), 1e-5));
  EXPECT_EQ(flow.occluded[32 * 64 + 16], 0);
  EXPECT_EQ(vectorAt(flow, 48, 32), Vec2(0));
  EXPECT_EQ(flow.occluded[32 * 64 + 48], 1);
}

TEST_F(OpticalFlow, FollowsWhatLeavesThePictureAndOnlyTurnsTheBackground) {
  const auto card = place(quadMesh(0.5), nullptr);
  Flow flow = flowOf([&] { card->setTranslation({10, 0, 0}); });
  EXPECT_TRUE(isNear(vectorAt(flow, 32, 32), Vec2(320, 0), 1e-3));
  EXPECT_EQ(countOccluded(flow), 16 * 16);

  options_.view = View{.lens = {.intrinsics = Intrinsics{50, 50, 32, 32, {64, 64}}}};
  flow = flowOf([&] { options_.view->worldFromCamera = lookAlong({0, 3, 0}, {0.1, 0, -1}); });
  EXPECT_TRUE(isNear(vectorAt(flow, 32, 32), Vec2(-5, 0), 1e-5));
  EXPECT_EQ(flow.occluded[32 * 64 + 32], 0);
  EXPECT_EQ(flow.occluded[32 * 64], 1);
}

TEST_F(OpticalFlow, GoesFromAFisheyeToAPanorama) {
  const Vec3 step(0.1, 0.2, -0.1);
  MeshData inside = sphereMesh({.radius = 3, .segments = 96, .rings = 48});
  inside.solid = false;
  const auto room = place(inside, nullptr);
  const View fisheye{
      .lens = {.intrinsics = Intrinsics{16, 16, 31.5, 31.5, {64, 64}, {}, LensModel::Fisheye}}};
  options_.view = fisheye;
  const Flow flow = flowOf([&] {
    room->setTranslation(step);
    options_.view->lens.intrinsics = panoramaIntrinsics({64, 64});
  });
  for (int x = 1; x < 64; x += 6) {
    const Vec3 point = fisheye.rayThrough({x, 25}, {64, 64}).direction * 3.0 + step;
    const Vec2 there(31.5 + std::atan2(point.x, -point.z) * 32 / pi,
                     31.5 - std::asin(glm::normalize(point).y) * 64 / pi);
    EXPECT_TRUE(isNear(vectorAt(flow, x, 25), there - Vec2(x, 25), 0.01)) << x;
    EXPECT_EQ(flow.occluded[25 * 64 + x], 0) << x;
  }
}

TEST_F(OpticalFlow, StaysRightThroughManyEditsOfALargeScene) {
  std::vector<std::shared_ptr<Transform>> cards;
  const auto shape = make<Shape>(quadMesh(0.25));
  for (int step = 0; step < 12; ++step) {
    for (int added = 0; added < 90 && step % 3 != 2; ++added) {
      cards.push_back(scene_.root().add<Transform>(Trs{.translation = {9, 0, 0}}));
      cards.back()->addChild(shape);
    }
    Transform& card = *cards[step % 2 == 0 ? cards.size() - 1 : 37 * step];
    card.setTranslation(Vec3(0));
    const Flow flow = flowOf([&] {
      if (step % 4 == 0) cards[step]->detach();
      card.setTranslation({5 + step, 0, 0});
    });
    EXPECT_TRUE(isNear(vectorAt(flow, 32, 32), Vec2(32 * (5 + step), 0), 1e-3)) << step;
  }
}

TEST_F(OpticalFlow, ASteepFloorDoesNotHideItself) {
  scene_.root().add<Shape>(planeMesh({.size = Vec2(40)}));
  options_.view = View{lookAt({0, 1, 0}, {0, 0, -4})};
  const Flow flow = flowOf([&] { options_.view = View{lookAt({0, 1.03, 0.3}, {0, 0, -3.7})}; });
  for (int y = 20; y < 62; ++y) EXPECT_EQ(flow.occluded[y * 64 + 20], 0) << y;
}

TEST_F(OpticalFlow, NeedsTheMotionOfOneScene) {
  const Picture first = render();
  Scene other;
  EXPECT_THAT([&] { opticalFlow(first, renderer_.render(other, options_)); },
              throwsWith("different scenes"));
  EXPECT_THAT([&] { opticalFlow(first, {}); }, throwsWith("second", "motion"));
}

TEST_F(Stereo, DisparityIsFocalLengthTimesBaselineOverDepth) {
  place(quadMesh(1), nullptr, {0, 0, -2});
  place(planeMesh({.size = {20, 2}, .facing = Axis::Z}), nullptr, {0, 0, -4});
  options_.view = View{.lens = {.intrinsics = Intrinsics{40, 40, 31.5, 31.5, {64, 64}}}};
  const StereoPair pair = renderStereo(renderer_, scene_, 0.4, options_);
  EXPECT_NEAR(pair.disparity.pixel(32, 32).r, 8, 1e-4);
  EXPECT_NEAR(pair.disparity.pixel(50, 32).r, 4, 1e-4);
  EXPECT_EQ(pair.disparity.pixel(50, 2).r, 0);
  EXPECT_NEAR(pair.right.depth.pixel(15, 32).r, 2, 1e-5);
  for (int x = 0; x < 64; ++x) {
    EXPECT_EQ(pair.occluded[32 * 64 + x], x < 4 || (x >= 18 && x < 22) ? 1 : 0) << x;
  }
  EXPECT_THAT([&] { renderStereo(renderer_, scene_, 0, options_); }, throwsWith("baseline"));
  options_.view->lens.intrinsics->distortion[0] = 0.1;
  EXPECT_THAT([&] { renderStereo(renderer_, scene_, 1, options_); }, throwsWith("rectified"));
}

TEST_F(NoisyDepth, IsNormalWithTheStatedSigmaAndDropout) {
  place(quadMesh(4), nullptr, {0, 0, 3});
  options_.size = {160, 160};
  const Picture picture = render();
  const DepthNoise noise{.seed = 3, .sigma = 0.01, .sigmaGrowth = 0.005, .dropout = 0.25};
  const ImageData depth = noisyDepth(picture, noise);
  Vec4 moments(0);
  for (const double each : depth.floats()) {
    const double error = (each - 2) / 0.03;
    if (each != 0) moments += Vec4(1, error, std::pow(error, 2), std::pow(error, 4));
  }
  EXPECT_NEAR(moments.x / (160 * 160), 0.75, 0.01);
  EXPECT_NEAR(moments.y / moments.x, 0, 0.03);
  EXPECT_NEAR(moments.z / moments.x, 1, 0.04);
  EXPECT_NEAR(moments.w / moments.x, 3, 0.25);
  EXPECT_TRUE(noisyDepth(picture, noise) == depth);
  EXPECT_FALSE(noisyDepth(picture, {.seed = 4}) == noisyDepth(picture, {.seed = 5}));
}

TEST_F(NoisyDepth, ReadsNothingAtGrazingAnglesOrOutOfRangeAndNeverBlendsAcrossAnEdge) {
  place(sphereMesh({.radius = 1, .segments = 128, .rings = 64}), nullptr);
  const DepthNoise exact{.sigma = 0, .sigmaGrowth = 0, .lateralSigma = 0, .maxIncidence = pi / 2};
  const auto shareRead = [&](const DepthNoise& noise) {
    return 1 -
           static_cast<double>(std::ranges::count(noisyDepth(render(), noise).floats(), 0)) / 4096;
  };
  EXPECT_TRUE(noisyDepth(render(), exact) == render().depth);
  DepthNoise noise = exact;
  noise.maxIncidence = pi / 4;
  EXPECT_NEAR(shareRead(noise), pi / 8, 0.03);
  noise = exact;
  noise.maxDepth = 4.5;
  EXPECT_NEAR(shareRead(noise), 0.75 * pi / 4, 0.01);

  place(quadMesh(1), nullptr, {0, 0, 2.01});
  place(quadMesh(4), nullptr, {0, 0, 1.01});
  noise = {.sigma = 0, .sigmaGrowth = 0, .lateralSigma = 2, .step = 0.25};
  const ImageData frayed = noisyDepth(render(), noise);
  EXPECT_THAT(frayed.floats(), testing::Each(testing::AnyOf(3, 4)));
  EXPECT_THAT(std::span(frayed.floats()).subspan(14 * 64, 64), testing::Contains(3));
  EXPECT_THAT([&] { noisyDepth(render(), {.dropout = 5}); }, throwsWith("dropout", "5"));
  EXPECT_THAT([&] { noisyDepth({}); }, throwsWith("depth"));
}

}  // namespace
}  // namespace coppice::test
