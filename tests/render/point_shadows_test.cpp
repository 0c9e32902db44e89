#include "render/light/shadow_plan.h"
#include "render/stage.h"

namespace coppice::test {
namespace {

/// A room of 8 m each way, with a bulb near its middle.
class BulbInARoom : public Stage {
 protected:
  void SetUp() override {
    const auto plaster = make<PhongMaterial>(white);
    for (int side = 0; side < 6; ++side) {
      const Vec3 outwards = Mat3(1)[side / 2] * (side % 2 == 0 ? 1.0 : -1.0);
      place(quadMesh(8), plaster, outwards * 4.0)->setRotation(Mat3(lookAlong(Vec3(0), outwards)));
    }
    options_.size = {96, 96};
  }

  template <class T>
  std::shared_ptr<T> addBulb() {
    auto light = addAt<T>(bulb_);
    light->setCastsShadows(true);
    return light;
  }

  /// Towards each face, edge and corner of a cube around the bulb.
  void addBalls() {
    for (int index = 0; index < 27; ++index) {
      const glm::ivec3 way = glm::ivec3(index % 3, index / 3 % 3, index / 9) - 1;
      if (way == glm::ivec3(0)) continue;
      balls_.push_back(bulb_ + 1.5 * glm::normalize(Vec3(way)));
      place(sphereMesh({.radius = ballRadius}), unlit(black), balls_.back());
    }
  }

  void look(const Vec3& direction) {
    options_.view = View{.worldFromCamera = lookAlong(-2.5 * glm::normalize(direction), direction),
                         .lens = {.fieldOfView = radians(80)}};
  }

  /// How far the way from the bulb to a point passes outside the nearest ball.
  double clearanceOf(const Vec3& point) const {
    const Vec3 way = glm::normalize(point - bulb_);
    double least = 1;
    for (const Vec3& ball : balls_) {
      if (glm::dot(ball - bulb_, way) < 0) continue;
      least = std::min(least, glm::length(glm::cross(ball - bulb_, way)) - ballRadius);
    }
    return least;
  }

  /// Compares each pixel with a ray from the bulb, but for those at a shadow's soft edge or where
  /// the filter spans two walls. Returns how many lit pixels the shadows darkened.
  int expectShadowsAsRaysCastThem() {
    options_.outputs.depth = true;
    options_.shadows = false;
    const Picture plain = render();
    options_.shadows = true;
    const Picture shadowed = render();
    int darkened = 0;
    int wrong = 0;
    for (int y = 0; y < 96; ++y) {
      for (int x = 0; x < 96; ++x) {
        const Ray ray = options_.view->rayThrough({x, y}, options_.size);
        const Vec3 eye = options_.view->worldFromCamera[3];
        const double cosine = -glm::dot(ray.direction, Vec3(options_.view->worldFromCamera[2]));
        const Vec3 point = eye + ray.direction * (plain.depth.pixel(x, y).r / cosine);
        const double clearance = clearanceOf(point);
        const glm::ivec3 nearWalls(glm::greaterThan(glm::abs(point), Vec3(3.93)));
        if (std::abs(clearance) < 0.04 || nearWalls.x + nearWalls.y + nearWalls.z > 1) continue;
        const int expected = clearance > 0 ? bytesAt(plain, x, y).r : 0;
        wrong += std::abs(bytesAt(shadowed, x, y).r - expected) > 1 ? 1 : 0;
        darkened += expected < bytesAt(plain, x, y).r ? 1 : 0;
      }
    }
    EXPECT_EQ(wrong, 0);
    return darkened;
  }

  detail::render::ShadowPlan plan() {
    using namespace detail::render;
    detail::FrameBuilder builder;
    RenderView view;
    view.frame = builder.build(scene_, *options_.view, options_.size);
    view.camera = viewpointOf(view.frame.view, options_.size, 1);
    view.batches = batchesOf(view.frame.world);
    return fitShadows(view, lightsOf(view.frame, {}), findReceivers(view, builder)).plan;
  }

  static constexpr double ballRadius = 0.3;
  Vec3 bulb_{0.3, -0.2, 0.1};
  std::vector<Vec3> balls_;
};

TEST_F(BulbInARoom, CastsShadowsEveryWayWithNoSeamsAndNoAcne) {
  addBulb<PointLight>();
  addBalls();
  for (const Vec3 direction : {Vec3(1, 1, 1), Vec3(-1, -1, -1), Vec3(1, -1, 0), Vec3(0, 0.1, -1)}) {
    look(direction);
    EXPECT_GT(expectShadowsAsRaysCastThem(), 200);
  }
}

TEST_F(BulbInARoom, LeavesNoAcneOnAWallThatItAlmostTouches) {
  bulb_ = {3.95, 1, -3.7};
  addBulb<PointLight>()->setRange(9);
  look({1, -0.3, -1});
  EXPECT_EQ(expectShadowsAsRaysCastThem(), 0);
}

TEST_F(BulbInARoom, AWideSpotCastsShadowsUpToItsEdge) {
  const auto spot = addBulb<SpotLight>();
  spot->setDirection({0.2, -1, 0.1});
  spot->setCone({2, 2.1F});
  addBalls();
  look({1, 0.3, 0.4});
  EXPECT_GT(expectShadowsAsRaysCastThem(), 200);
}

TEST_F(BulbInARoom, CastsShadowsOnlyIfAskedOrForced) {
  const auto bulb = addBulb<PointLight>();
  addBalls();
  look({1, 1, 1});
  const Picture asked = render();
  bulb->setCastsShadows(false);
  EXPECT_GT(areaOf(render()), areaOf(asked) + 100);
  options_.forceShadows = true;
  EXPECT_EQ(levelsBetween(render(), asked), 0);
}

TEST_F(BulbInARoom, GetsOnlyTheFacesThatSeeSomethingInView) {
  const auto bulb = addBulb<PointLight>();
  look({1, 0.1, 0.2});
  EXPECT_GE(plan().size(), 5);
  options_.view = View{.worldFromCamera = lookAt({0, 0, -2}, {0, 0, -4})};
  EXPECT_EQ(plan().size(), 1);
  bulb->setRange(3);
  EXPECT_EQ(plan().size(), 0);
}

TEST_F(BulbInARoom, ManyViewsHaveTheShadowsThatEachHasAlone) {
  addBulb<PointLight>();
  addBalls();
  std::vector<View> views;
  for (const Vec3 direction : {Vec3(1, 1, 1), Vec3(-1, -1, -1), Vec3(1, -1, 0)}) {
    look(direction);
    views.push_back(*options_.view);
  }
  const Pictures pictures = renderer_.renderMany(scene_, views, options_);
  const Picture alone = render();
  const auto& bytes = alone.color.bytes();
  int different = 0;
  for (std::size_t index = 0; index < bytes.size(); index += 4) {
    different += std::abs(bytes[index] - pictures.color[2 * bytes.size() + index]) > 64 ? 1 : 0;
  }
  EXPECT_LT(different, 96 * 96 / 100);
}

/// Lamps in rows over a wall, each above a plate that shades the wall below it.
class ShadingLamps : public Stage {
 protected:
  void SetUp() override {
    place(quadMesh(400), make<PhongMaterial>(white));
    options_.size = {256, 256};
  }

  static Vec3 placeOf(int lamp) {
    const int row = lamp / 16;
    return {(lamp % 16 - 7.5) / 8, (row - 7.5) / 8, 0};
  }

  void addLamps(int count) {
    for (int lamp = 0; lamp < count; ++lamp) {
      // The plate is behind the camera.
      place(quadMesh(0.02), unlit(red), placeOf(lamp) + Vec3(0, 0, 6));
      const auto spot = addAt<SpotLight>(placeOf(lamp) + Vec3(0, 0, 12));
      spot->setCone({0.004F, 0.005F});
      spot->setCastsShadows(true);
      spot->setIntensity(0.2F + 0.004F * static_cast<float>(lamp));
    }
  }

  bool hasShadow(const Picture& picture, int lamp) const {
    const auto lightAt = [&](const Vec3& point) {
      const Vec2 pixel = glm::round(*options_.view->pixelOf(point, options_.size));
      return linearAt(picture, static_cast<int>(pixel.x), static_cast<int>(pixel.y)).r;
    };
    EXPECT_NEAR(lightAt(placeOf(lamp) + Vec3(0.035, 0, 0)), 0.2 + 0.004 * lamp, 0.01) << lamp;
    return lightAt(placeOf(lamp)) < 0.01;
  }
};

TEST_F(ShadingLamps, AHundredAndTwentyEightEachHaveTheirOwn) {
  addLamps(128);
  const Picture picture = render();
  for (int lamp = 0; lamp < 128; ++lamp) EXPECT_TRUE(hasShadow(picture, lamp)) << lamp;
  EXPECT_TRUE(picture.warnings.empty());
}

TEST_F(ShadingLamps, TheDimmestGoWithoutAndAreCounted) {
  addLamps(140);
  const Picture picture = render();
  for (int lamp = 0; lamp < 140; ++lamp) EXPECT_EQ(hasShadow(picture, lamp), lamp >= 12) << lamp;
  ASSERT_EQ(picture.warnings.size(), 1);
  EXPECT_THAT(picture.warnings[0].message(), testing::StartsWith("12 lights cast no shadow"));

  options_.size = {16, 16};
  const std::vector views(2, frontView());
  EXPECT_EQ(renderer_.renderMany(scene_, views, options_).warnings.size(), 1);
  renderer_.draw(scene_, options_);
  EXPECT_EQ(renderer_.warnings().size(), 1);
  options_.view->worldFromCamera[3].x = 1;  // Half are out of view.
  renderer_.draw(scene_, options_);
  EXPECT_TRUE(renderer_.warnings().empty());
}

TEST_F(BulbInARoom, ShinesThroughGlassThatPassesMostOfItsLight) {
  addBulb<PointLight>();
  const auto glass = make<PbrMaterial>();
  place(sphereMesh({.radius = 0.2}), glass, bulb_);
  options_.view = View{.worldFromCamera = lookAlong(Vec3(0, 0, -2), Vec3(0, 0, -1))};
  const auto wallUnder = [&](const PbrFactors& shade) {
    glass->setFactors(shade);
    return bytesAt(render(), 48, 48).r;
  };
  options_.shadows = false;
  const int lit = wallUnder({});
  options_.shadows = true;
  EXPECT_GT(lit, 200);
  EXPECT_NEAR(wallUnder({.metallic = 0, .transmission = 0.6F}), lit, 1);
  EXPECT_LE(wallUnder({.metallic = 0, .transmission = 0.4F}), 1);
  EXPECT_LE(wallUnder({.metallic = 1, .transmission = 1}), 1);
  EXPECT_LE(wallUnder({.baseColor = {0.3, 0.3, 0.3, 1}, .metallic = 0, .transmission = 1}), 1);
}

}  // namespace
}  // namespace coppice::test
