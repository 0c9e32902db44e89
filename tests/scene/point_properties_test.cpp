#include <cmath>

#include "coppice/geometry/image_data.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/point_colors.h"
#include "coppice/scene/transform.h"
#include "coppice/scene/vertex_sets.h"

#include "support/expect.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;

std::shared_ptr<PointSet> pointsWithHeat(const Array<float>& heat) {
  auto points = make<PointSet>(std::vector<Vec3f>(heat.size(), Vec3f(0)));
  points->setProperty({"heat", heat});
  return points;
}

/// Within a rounding of these sRGB bytes. Those of viridis are from Matplotlib.
auto isSrgb(float red, float green, float blue) {
  return testing::Truly([=](const Rgba& color) {
    const Vec3f bytes =
        255.0F * Vec3f(srgbFromLinear(color.r), srgbFromLinear(color.g), srgbFromLinear(color.b));
    return glm::distance(bytes, Vec3f(red, green, blue)) < 2 && color.a == 1;
  });
}

TEST(PointProperty, IsSetReplacedAndRemoved) {
  const auto points = pointsWithHeat({1, NAN});
  EXPECT_EQ(points->findProperty("heat")->range(), (ValueRange{1, 1}));
  points->setProperty({"heat", Array<std::int16_t>{4, -2, 3, 9}, 2});
  ASSERT_EQ(points->properties().size(), 1U);
  EXPECT_EQ(points->properties()[0].typeName(), "int16");
  EXPECT_EQ(points->properties()[0].range(), (ValueRange{-2, 9}));
  EXPECT_EQ(clone(points)->properties(), points->properties());

  const Array<float> two{1, 2};
  EXPECT_THAT([&] { points->setProperty({"a", two, 2}); },
              throwsWith("2 numbers", "2 points of 2"));
  EXPECT_THAT([&] { points->setProperty({"z", two}); }, throwsWith("'z'"));
  EXPECT_THAT([&] { points->setProperties({{"a", two}, {"a", two}}); }, throwsWith("two", "'a'"));
  points->removeProperty("heat");
  EXPECT_EQ(points->findProperty("heat"), nullptr);
}

TEST(PointProperty, AlwaysHasANumberForEachPoint) {
  const auto points = pointsWithHeat({5});
  points->setProperty({"ring", Array<std::uint8_t>{7}});
  points->append(std::vector{Vec3f(1)});
  points->setPoints({Vec3f(2), Vec3f(3)});
  EXPECT_THAT(std::get<Array<float>>(points->properties()[0].values),
              ElementsAre(5, testing::IsNan()));
  EXPECT_EQ(points->properties()[1].values, NumberArray(Array<std::uint8_t>{7, 0}));
  points->setPoints({Vec3f(2)});
  EXPECT_TRUE(points->properties().empty());
}

TEST(ColorPointsBy, SpansAllTheSetsThatHaveTheProperty) {
  const auto root = make<Group>();
  const auto cold = pointsWithHeat({10, 20, NAN});
  const auto hot = pointsWithHeat({30, INFINITY});
  root->addChild(cold);
  root->addChild(hot);
  const auto bare = root->add<PointSet>(Array<Vec3f>{Vec3f(0)});
  EXPECT_EQ(colorPointsBy(root, "heat"), (ValueRange{10, 30}));
  EXPECT_THAT(cold->colors(),
              ElementsAre(isSrgb(68, 1, 84), isSrgb(33, 145, 140), isSrgb(203, 203, 203)));
  EXPECT_THAT(hot->colors(), testing::Each(isSrgb(253, 231, 37)));
  EXPECT_TRUE(bare->colors().empty());

  colorPointsBy(root, "heat", ValueRange{20, 15});
  EXPECT_THAT(cold->colors(), ElementsAre(isSrgb(253, 231, 37), isSrgb(68, 1, 84), testing::_));
  EXPECT_THAT([&] { colorPointsBy(root, "haet"); }, throwsWith("'haet'", "'heat', x, y and z"));
}

TEST(ColorPointsBy, TakesCoordinatesAndComponents) {
  const auto root = make<Transform>();
  root->setTranslation({0, 0, 100});
  root->setRotation(pi / 2, Axis::X);
  const auto points = root->add<PointSet>(Array<Vec3f>{{0, 1, 0}, {0, 3, 0}});
  EXPECT_EQ(colorPointsBy(root, "z"), (ValueRange{101, 103}));
  colorPointsBy(root, "x");
  EXPECT_THAT(points->colors(), testing::Each(isSrgb(33, 145, 140)));
  points->setProperty({"pair", Array<double>{1, 5, 2, 7}, 2});
  EXPECT_EQ(colorPointsBy(root, "pair[1]"), (ValueRange{5, 7}));
  EXPECT_THAT([&] { colorPointsBy(root, "pair"); }, throwsWith("'pair[0]' to 'pair[1]'"));
}

}  // namespace
}  // namespace coppice::test
