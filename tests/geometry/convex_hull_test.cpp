#include "geometry/mesh/convex_hull.h"

#include <random>

#include "support/expect.h"

namespace coppice::test {
namespace {

double volumeOfHull(const std::vector<Vec3f>& points) {
  double volume = 0;
  for (const auto [a, b, c] : detail::convexHull(points)) {
    volume += glm::determinant(Mat3(points[a], points[b], points[c])) / 6;
  }
  return volume;
}

TEST(ConvexHull, OfAGridFullOfCoplanarAndRepeatedPointsIsItsBox) {
  std::vector<Vec3f> points;
  points.reserve(250);
  for (int at = 0; at < 250; ++at) points.emplace_back(at % 5, at / 5 % 5 * 2, at / 25 % 5 * 3 + 7);
  std::ranges::shuffle(points, std::mt19937(1));
  EXPECT_NEAR(volumeOfHull(points), 4 * 8 * 12, 1e-9);
}

TEST(ConvexHull, OfPointsOnASphereUsesThemAll) {
  std::mt19937 random(2);
  std::normal_distribution<float> normal;
  std::vector<Vec3f> points(300);
  for (Vec3f& point : points)
    point = glm::normalize(Vec3f{normal(random), normal(random), normal(random)});
  EXPECT_EQ(detail::convexHull(points).size(), 2 * points.size() - 4);  // By Euler's formula.
}

TEST(ConvexHull, OfFlatPointsIsEmpty) {
  EXPECT_TRUE(
      detail::convexHull(std::vector<Vec3f>{{0, 0, 0}, {1, 0, 1}, {0, 1, 0}, {1, 1, 1}}).empty());
}

}  // namespace
}  // namespace coppice::test
