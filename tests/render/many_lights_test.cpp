#include <random>
#include <set>

#include "render/stage.h"
#include "render/view/view_lights.h"
#ifdef COPPICE_WITH_OPENGL
#include "render/gl/cache/light_clusters.h"
#endif

namespace coppice::test {
namespace {

using detail::render::LightKind;
using detail::render::LightRecord;
using detail::render::ViewLights;

/// Lamps over a white wall in the plane z = 0, and what Phong's formula makes of them.
class ManyLights : public Stage {
 protected:
  struct Lamp {
    Vec3 position;
    Vec3 direction;
    Vec3 color;
    double range;
    double cutOff;
  };

  void SetUp() override { place(quadMesh(400), make<PhongMaterial>(white)); }

  double between(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  /// Every third is a spot, of any width.
  void scatter(int count, double spread, double range, float intensity) {
    for (int index = 0; index < count; ++index) {
      const double height = range > 0 ? range : 1;
      Lamp lamp{{between(-spread, spread), between(-spread, spread), between(0.1, 0.9) * height},
                glm::normalize(Vec3{between(-1, 1), between(-1, 1), -1}),
                Vec3{between(0, 1), between(0, 1), between(0, 1)},
                range * between(0.5, 1.5),
                index % 3 == 0 ? between(0.2, 2) : 0};
      std::shared_ptr<PositionalLight> light;
      if (lamp.cutOff > 0) {
        const auto spot = addAt<SpotLight>(lamp.position);
        spot->setDirection(lamp.direction);
        spot->setCone({0, static_cast<float>(lamp.cutOff)});
        light = spot;
      } else {
        light = addAt<PointLight>(lamp.position);
      }
      light->setColor(Color(lamp.color));
      light->setIntensity(intensity);
      light->setRange(static_cast<float>(lamp.range));
      lamp.color *= intensity;
      lamps_.push_back(lamp);
    }
  }

  Vec3 lightAt(const Vec3& point) const {
    Vec3 sum(0);
    for (const auto& [position, direction, color, range, cutOff] : lamps_) {
      if (range > 0 && std::abs(position.x - point.x) > range) continue;
      const double r = glm::distance(position, point);
      double factor = range > 0 ? std::max(1 - std::pow(r / range, 4), 0.0) : 1;
      const double angle = std::acos(glm::dot(point - position, direction) / r);
      if (cutOff > 0) factor *= std::max(1 - angle / cutOff, 0.0);
      sum += color * factor * position.z / r;
    }
    return sum;
  }

  testing::AssertionResult allShine() {
    return follows([this](const Vec3& point) { return lightAt(point); });
  }

  std::mt19937 random_{1};
  std::vector<Lamp> lamps_;
};

TEST_F(ManyLights, TenThousandAllShine) {
  scatter(10'000, 1.05, 0.03, 0.25F);
  EXPECT_TRUE(allShine());
  EXPECT_GT(areaOf(render()), 64 * 64 * 0.05);
}

TEST_F(ManyLights, ShineAtAnyDepthAndFromBehindTheCamera) {
  scatter(600, 12, 1.5, 0.2F);
  scatter(4, 12, 20, 0.1F);
  options_.view = View{.worldFromCamera = lookAt({0, -6, 1.5}, {0, -2, 0}, {0, 0, 1})};
  EXPECT_TRUE(allShine());
}

TEST_F(ManyLights, ThoseWithNoRangeShineBesideTheOthers) {
  scatter(100, 1, 0.3, 0.1F);
  scatter(200, 30, 0, 0.04F);
  EXPECT_TRUE(allShine());
}

TEST_F(ManyLights, ShineInAnyNumberAroundTheLimitOfTheBlock) {
  scatter(30, 1, 0.6, 0.2F);
  for (int more = 0; more < 4; ++more) {
    scatter(1, 1, 0.6, 0.2F);
    EXPECT_TRUE(allShine()) << lamps_.size();
  }
}

TEST_F(ManyLights, MayAllBeOutOfView) {
  scatter(40, 1, 0.3, 1);
  options_.view->worldFromCamera = lookAt({50, 0, 5}, {50, 0, 0});
  EXPECT_EQ(areaOf(render()), 0);
}

TEST_F(ManyLights, EachOfManyViewsGetsItsOwn) {
  scatter(300, 4, 0.5, 0.5F);
  std::vector views(3, frontView());
  for (int index = 0; index < 3; ++index) views[index].worldFromCamera[3].x = 3.0 * (index - 1);
  const Pictures pictures = renderer_.renderMany(scene_, views, options_);
  for (std::size_t index = 0; index < 3; ++index) {
    options_.view = views[index];
    const Picture alone = render();
    const std::size_t size = alone.color.bytes().size();
    EXPECT_TRUE(std::equal(alone.color.bytes().begin(), alone.color.bytes().end(),
                           pictures.color.begin() + index * size));
  }
}

/// A hundred by a hundred lamps, a metre apart, that face a camera at the origin.
ViewLights wallOfLamps() {
  ViewLights lights;
  for (int row = -50; row < 50; ++row) {
    for (int column = -50; column < 50; ++column) {
      lights.records.push_back(
          {.position = Vec3f(column, row, -200), .kind = LightKind::Point, .inverseRange = 1});
    }
  }
  return lights;
}

TEST(LightHierarchy, KeepsEveryLightAndPutsNeighboursTogether) {
  ViewLights lights = wallOfLamps();
  lights.buildHierarchy();
  std::set<std::pair<float, float>> places;
  for (const LightRecord& light : lights.records)
    places.emplace(light.position.x, light.position.y);
  EXPECT_EQ(places.size(), 10'000);

  // Sixteen in a square span 5 × 5 with their ranges, and in a row 17 × 2.
  double sides = 0;
  for (const detail::render::LightNode& node : lights.levels.at(1)) {
    for (std::size_t lane = 0; lane < node.radiusSquared.size(); ++lane) {
      sides += node.high[0][lane] - node.low[0][lane] + node.high[1][lane] - node.low[1][lane];
    }
  }
  EXPECT_LT(sides / (10'000 / 16.0), 13);
}

#ifdef COPPICE_WITH_OPENGL
class LightClusters : public testing::Test {
 protected:
  /// The most lights that any cluster lists.
  std::uint32_t longestList(std::size_t maxTexels) {
    const View view{.lens = {.nearClip = 1, .farClip = 1000}};
    detail::render::gl::clusterLights(
        wallOfLamps(), detail::render::viewpointOf(view, {720, 720}, 1), maxTexels, words_);
    const std::size_t clusters = std::size_t{words_[0]} * words_[1] * words_[2];
    const std::span starts = std::span(words_).subspan(words_[3], clusters + 1);
    const std::set listed(words_.begin() + starts.front(), words_.begin() + starts.back());
    EXPECT_EQ(listed.size(), 10'000);
    std::uint32_t longest = 0;
    for (std::size_t index = 0; index < clusters; ++index) {
      longest = std::max(longest, starts[index + 1] - starts[index]);
    }
    return longest;
  }

  std::vector<std::uint32_t> words_;
};

TEST_F(LightClusters, ListOnlyTheLightsNearby) { EXPECT_LT(longestList(1 << 27), 50); }

TEST_F(LightClusters, GrowToFitTheSmallestBufferTexture) {
  EXPECT_LT(longestList(65'536), 100);
  EXPECT_LE(words_.size(), 4 * 65'536);
}

TEST_F(LightClusters, AreRefusedIfTheLightsAloneAreTooMany) {
  EXPECT_THAT([&] { longestList(50'000); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("10000 lights in view")));
}
#endif

}  // namespace
}  // namespace coppice::test
