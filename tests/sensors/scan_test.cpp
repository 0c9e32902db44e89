#include "coppice/sensors/scan.h"

#include "coppice/core/parallel.h"
#include "coppice/scene/clone.h"

#include "sensors/casting.h"

namespace coppice::test {
namespace {

/// A lidar 2 m above a floor, with Z up.
class Scans : public testing::Test {
 protected:
  Scans() {
    placeShape(scene_.root(), planeMesh({.size = Vec2(100), .facing = Axis::Z}));
    lidar_->setTranslation({1, 1, 2});
  }

  void lookDown(int count) {
    lidar_->setPattern({.rows = 1, .columns = count, .verticalRange = Vec2(-pi / 2)});
  }

  Scene scene_;
  std::shared_ptr<Lidar> lidar_ = scene_.root().add<Lidar>();
};

TEST_F(Scans, MeasureAFloorAsTrigonometrySays) {
  lidar_->setPattern({.columns = 4, .horizontalRange = {0, 2 * pi}, .elevations = {0.1, -0.5, -1}});
  lidar_->setRotation(pi / 2, Axis::Z);
  lidar_->setScale(3);
  const LidarScan result = scan(lidar_);
  EXPECT_EQ(std::pair(result.rows, result.columns), std::pair(3, 4));
  EXPECT_TRUE(std::isinf(result.distance[0]));
  EXPECT_TRUE(std::isnan(result.localPoints[0].x));
  EXPECT_NEAR(result.distance[4], 2 / std::sin(0.5), 1e-9);
  // The second column looks to the lidar's left, which is the world's −X.
  EXPECT_TRUE(isNear(result.localPoints[9], Vec3(0, 2 / std::tan(1), -2), 1e-6));
  EXPECT_TRUE(isNear(result.points[9], {1 - 2 / std::tan(1), 1, 0}));
  EXPECT_EQ(result.normals[9], Vec3f(0, 0, 1));
  EXPECT_TRUE(
      isNear(transformPoint(result.worldFromLidar, result.localPoints[9]), result.points[9], 1e-6));
}

TEST_F(Scans, KeepToTheirRangesAndLayers) {
  lookDown(1);
  placeShape(scene_.root(), boxMesh(), {{1, 1, 1}})->setLayers(2);
  EXPECT_NEAR(scan(lidar_).distance[0], 0.5, 1e-9);
  lidar_->setMinRange(0.6);
  EXPECT_NEAR(scan(lidar_).distance[0], 2, 1e-9);
  lidar_->setMinRange(0);
  lidar_->setSeenLayers(1);
  EXPECT_NEAR(scan(lidar_).distance[0], 2, 1e-9);
  lidar_->setMaxRange(1.9);
  EXPECT_EQ(scan(lidar_).ids[0], 0U);
}

TEST_F(Scans, HaveTheNoiseThatIsAskedFor) {
  constexpr int count = 10'000;
  lookDown(count);
  lidar_->setRangeSigma(0.05);
  lidar_->setDropout(0.2);
  const LidarScan result = scan(lidar_);
  double returns = 0;
  double sum = 0;
  double squares = 0;
  double withinSigma = 0;
  for (int beam = 0; beam < count; ++beam) {
    ASSERT_EQ(result.ids[beam] == 0, std::isinf(result.distance[beam]));
    if (result.ids[beam] == 0) continue;
    const double error = result.distance[beam] - 2;
    ASSERT_NEAR(result.points[beam].z, -error, 1e-9);
    returns += 1;
    sum += error;
    squares += error * error;
    withinSigma += std::abs(error) < 0.05 ? 1 : 0;
  }
  EXPECT_NEAR(returns / count, 0.8, 0.015);
  EXPECT_NEAR(sum / returns, 0, 0.002);
  EXPECT_NEAR(std::sqrt(squares / returns), 0.05, 0.002);
  EXPECT_NEAR(withinSigma / returns, 0.683, 0.02);
}

TEST_F(Scans, DifferFromEachOtherButRepeatWithTheSeed) {
  lookDown(5000);
  lidar_->setRangeSigma(0.05);
  lidar_->setSeed(3);
  const Array<double> first = scan(lidar_).distance;
  const Array<double> chosen = scan(lidar_, {.seed = 99}).distance;
  const Array<double> second = scan(lidar_).distance;
  EXPECT_FALSE(first == second || first == chosen);

  setThreadCount(1);
  lidar_->setSeed(3);
  EXPECT_TRUE(scan(lidar_).distance == first);
  EXPECT_TRUE(scan(lidar_).distance == second);
  EXPECT_TRUE(scan(lidar_, {.seed = 99}).distance == chosen);
  setThreadCount(0);
  lidar_->setSeed(4);
  EXPECT_FALSE(scan(lidar_).distance == first);
  EXPECT_FALSE(scan(lidar_, {.seed = 99}).distance == chosen);
  EXPECT_FALSE(scan(lidar_, {.seed = 98}).distance == chosen);
}

TEST_F(Scans, TakeAnyDirections) {
  lidar_->setPattern({.directions = {{0, 0, -9}, {3, 0, -4}, {0, 0, 1}}});
  const LidarScan result = scan(lidar_);
  EXPECT_EQ(std::pair(result.rows, result.columns), std::pair(1, 3));
  EXPECT_NEAR(result.distance[1], 2.5, 1e-9);
  EXPECT_EQ(clone(lidar_)->beams(), lidar_->beams());
}

TEST_F(Scans, SayWhatIsWrong) {
  const auto setting = [&](const BeamPattern& pattern) {
    return [this, pattern] { lidar_->setPattern(pattern); };
  };
  EXPECT_THAT(setting({.rows = 0}), throwsWith("0 rows"));
  EXPECT_THAT(setting({.rows = 100'000, .columns = 100'000}), throwsWith("beams"));
  EXPECT_THAT(setting({.verticalRange = {-15, 15}}), throwsWith("radians", "-15"));
  EXPECT_THAT(setting({.horizontalRange = {0, 360}}), throwsWith("radians", "360"));
  EXPECT_THAT(setting({.directions = {Vec3(1), Vec3(0)}}), throwsWith("direction 1 is zero"));
  EXPECT_THAT([&] { lidar_->setDropout(2); }, throwsWith("dropout"));
  EXPECT_THAT([&] { scan(scene_.root()); }, throwsWith("not a lidar"));
  EXPECT_THAT([] { scan(make<Lidar>()); }, throwsWith("not in a scene"));
  lidar_->setScale(0);
  EXPECT_THAT([&] { scan(lidar_); }, throwsWith("scale of zero"));
  lidar_->setMinRange(200);
  EXPECT_THAT([&] { scan(lidar_); }, throwsWith("minimum range, 200"));
}

}  // namespace
}  // namespace coppice::test
