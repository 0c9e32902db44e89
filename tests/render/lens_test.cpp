#include <set>
#include <thread>

#include "coppice/render/points.h"
#include "coppice/scene/calibration.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/lens_projection.h"
#include "coppice/scene/overlay.h"
#include "coppice/scene/pick.h"
#include "coppice/scene/vertex_sets.h"

#include "render/stage.h"

namespace coppice::test {
namespace {

constexpr Size curvedSize{90, 61};
const Intrinsics barrelLens{45, 44, 45.2, 29.1, curvedSize, {-0.28, 0.07, 1e-3, -1e-3}};
// Its image circle, of 360°, leaves the corners empty.
const Intrinsics circularLens{14, 14, 44.5, 30, curvedSize, {}, LensModel::Fisheye};

class CurvedPictures : public Stage {
 protected:
  void lookThrough(const Intrinsics& lens, const Vec3& eye = {0, 1, 0}) {
    options_.size = lens.size;
    options_.view = {.worldFromCamera = lookAlong(eye, {0.2, -0.3, -1}),
                     .lens = {.intrinsics = lens},
                     .fitClipRange = true};
  }

  std::shared_ptr<Transform> addFloor(double side, std::shared_ptr<Material> material) {
    const auto floor = place(quadMesh(side), std::move(material));
    floor->setRotation(glm::angleAxis(-pi / 2, Vec3(1, 0, 0)));
    return floor;
  }

  /// Calls `visit(x, y, ray)` for the pixels that have a ray.
  template <class Visit>
  void forEachRay(const Visit& visit) const {
    const LensProjection projection(options_.view->lens, options_.size);
    const Mat4& pose = options_.view->worldFromCamera;
    for (int y = 0; y < options_.size.height; ++y) {
      for (int x = 0; x < options_.size.width; ++x) {
        const std::optional<Ray> ray = projection.rayThrough(Vec2(x, y));
        if (ray) visit(x, y, Ray{pose[3], transformVector(pose, ray->direction)});
      }
    }
  }
};

class EachCurvedLens : public CurvedPictures, public testing::WithParamInterface<int> {
 protected:
  void SetUp() override {
    lookThrough(
        std::array{barrelLens, circularLens, panoramaIntrinsics(curvedSize)}.at(GetParam()));
  }
};

INSTANTIATE_TEST_SUITE_P(Of, EachCurvedLens, testing::Range(0, 3));

TEST_P(EachCurvedLens, DepthIsThatOfEachPixelsRayAndEndsAtTheFarClip) {
  addFloor(100, unlit(red));
  options_.view->fitClipRange = false;
  options_.view->lens.farClip = 3;
  options_.outputs = {.depth = true, .normals = true, .ids = true};
  const Picture picture = render();
  const Vec3 forward = -Vec3(picture.view.worldFromCamera[2]);
  int seen = 0;
  forEachRay([&](int x, int y, const Ray& ray) {
    const double distance = ray.direction.y < 0 ? -1 / ray.direction.y : 1e9;
    const double depth = GetParam() == 0 ? distance * glm::dot(ray.direction, forward) : distance;
    if (depth > 3.5) {
      EXPECT_EQ(picture.depth.pixel(x, y).r, 0);
      EXPECT_EQ(picture.idAt(x, y), 0U);
    }
    if (depth > 6) {
      EXPECT_LT(linearAt(picture, x, y).r, 0.2);
    }
    if (depth > 2.6) return;
    EXPECT_NEAR(picture.depth.pixel(x, y).r, depth, 1e-3) << x << ", " << y;
    EXPECT_NEAR(picture.normals.pixel(x, y).g, 1, 1e-3);
    ++seen;
  });
  EXPECT_GT(seen, 1000);
}

TEST_P(EachCurvedLens, ColourAndIdsShowWhatAPickFinds) {
  for (int index = 0; index < 12; ++index) {
    const Vec3 position(3 * std::sin(index * pi / 6), index % 3 - 0.5,
                        3 * std::cos(index * pi / 6));
    place(boxMesh(), unlit(red), position)->setFixedId(1000 * index + 7);
  }
  options_.outputs = {.depth = true, .ids = true};
  const Picture picture = render();
  int hits = 0;
  int others = 0;
  forEachRay([&](int x, int y, const Ray& ray) {
    const std::optional<Hit> hit = pick(scene_, ray);
    hits += hit ? 1 : 0;
    const std::uint32_t id = hit ? hit->path[1]->fixedId() : 0;
    others += picture.idAt(x, y) != id || (linearAt(picture, x, y).r > 0.5) != (id != 0) ? 1 : 0;
    // A blend with the background's 0 would be nearer than any box.
    const float depth = picture.depth.pixel(x, y).r;
    EXPECT_TRUE(picture.idAt(x, y) == 0 ? depth == 0 : depth > 1.2);
  });
  EXPECT_LT(others, hits / 4);
  std::set<std::uint32_t> ids(picture.ids.begin(), picture.ids.end());
  ids.erase(0);
  EXPECT_EQ(ids.size(), picture.paths.size());
  for (const std::uint32_t id : ids) EXPECT_EQ(picture.paths.at(id).node()->fixedId(), id);
}

TEST_P(EachCurvedLens, ThinStripsKeepTheirOwnDepth) {
  options_.view->worldFromCamera = Mat4(1);
  options_.outputs = {.color = false, .depth = true, .ids = true};
  place(quadMesh(9), nullptr, {0, 0, -1});
  // From under one sample wide to over two, and so near the wall that the step could be a slope.
  for (int index = 0; index < 8; ++index) {
    const auto strip = place(quadMesh(1), nullptr, {0.13 * index - 0.5, 0, -0.975});
    strip->setScale(Vec3(0.006 * (index + 1), 1, 1));
    strip->setRotation(0.1, Axis::Z);
    strip->setFixedId(7);
  }
  const Picture picture = render();
  const Array<Vec3> points = worldPoints(picture);
  int onStrips = 0;
  for (std::size_t pixel = 0; pixel < points.size(); ++pixel) {
    if (picture.ids[pixel] != 7) continue;
    ++onStrips;
    // An aimed source sees a strip at a slant, and its sample is up to 0.02 radians from the ray.
    const double slack = GetParam() == 0 ? 1e-4 : 0.012;
    EXPECT_NEAR(points[pixel].z, -0.975, slack) << pixel;
  }
  EXPECT_GT(onStrips, 20);
}

TEST_F(CurvedPictures, DepthDoesNotOvershootARidge) {
  lookThrough(barrelLens);
  options_.view->worldFromCamera = Mat4(1);
  options_.outputs = {.color = false, .depth = true};
  place(boxMesh(), nullptr, {0, 0, -1 - std::sqrt(0.5)})
      ->setRotation(glm::angleAxis(0.1, Vec3(0, 0, 1)) * glm::angleAxis(pi / 4, Vec3(0, 1, 0)));
  const Picture picture = render();
  float nearest = 2;
  for (const float depth : picture.depth.floats())
    nearest = depth > 0 ? std::min(nearest, depth) : nearest;
  EXPECT_NEAR(nearest, 1, 2e-3);
}

TEST_F(CurvedPictures, PointsLieOnTheSurfaceThroughAnyLens) {
  const Vec3 far(4e6, 0, 0);
  addFloor(6, nullptr)->setTranslation(far);
  options_.outputs = {.color = false, .depth = true};
  for (const Lens& lens : {Lens{.intrinsics = barrelLens}, Lens{.intrinsics = circularLens},
                           Lens{.intrinsics = panoramaIntrinsics(curvedSize)}, Lens(),
                           Lens{.projection = Projection::Orthographic}}) {
    lookThrough(barrelLens, far + Vec3(0, 1, 1));
    options_.view->lens = lens;
    const Picture picture = render();
    const Array<Vec3> points = worldPoints(picture);
    int seen = 0;
    for (int pixel = 0; pixel < std::ssize(points); ++pixel) {
      ASSERT_EQ(std::isnan(points[pixel].x), picture.depth.floats()[pixel] == 0);
      if (std::isnan(points[pixel].x)) continue;
      const glm::ivec2 place(pixel % curvedSize.width, pixel / curvedSize.width);
      ASSERT_LT(glm::distance(*picture.view.pixelOf(points[pixel], curvedSize), Vec2(place)), 0.01);
      seen += std::abs(points[pixel].y) < 1e-3 ? 1 : -10;
    }
    EXPECT_GT(seen, 300);
  }
  EXPECT_THAT([] { worldPoints({}); }, throwsWith("'depth'"));
}

TEST_F(CurvedPictures, TheNearClipIsASphere) {
  const auto floor = addFloor(3, unlit(red));
  // A housing of tiny triangles, glass and a point, all just inside the sphere.
  const auto housing = scene_.root().add<Transform>(Trs{.translation = {0, 0.7, 0}});
  housing->setClassId(1);
  for (const Vec3& place : {Vec3(0.5, 0.5, -0.5), Vec3(-0.5, 0.5, 0.5), Vec3(0, 0, -0.86)}) {
    this->place(sphereMesh({.radius = 0.1}), unlit(green, place.x < 0 ? 0.8F : 1), place,
                housing.get());
  }
  housing->add<PointSet>(Array<Vec3f>{{0.55, 0.55, 0.55}, {-0.55, 0.55, -0.55}});
  floor->setClassId(2);
  options_.outputs = {.depth = true, .ids = true, .labels = true};
  for (const Intrinsics& lens : {circularLens, panoramaIntrinsics(curvedSize)}) {
    lookThrough(lens, {0, 0.7, 0});
    options_.view->fitClipRange = false;
    options_.view->lens.nearClip = 1;
    const Picture picture = render();
    EXPECT_EQ(areaOf(picture, 1), 0);
    ASSERT_EQ(picture.labels->objects.size(), 1U);
    const auto shown = std::ranges::count_if(picture.ids, [](std::uint32_t id) { return id != 0; });
    EXPECT_NEAR(picture.labels->objects[0].amodal.area(), shown, 5);
    int seen = 0;
    forEachRay([&](int x, int y, const Ray& ray) {
      const double distance = ray.direction.y < 0 ? -0.7 / ray.direction.y : 0;
      if (distance > 1.4 || std::abs(distance - 1) < 0.04) return;
      EXPECT_NEAR(picture.depth.pixel(x, y).r, distance > 1 ? distance : 0, 0.02) << x << ", " << y;
      EXPECT_EQ(picture.idAt(x, y) != 0,
                pick(scene_, picture.view, Vec2(x, y), curvedSize).has_value());
      if (distance > 0 && distance < 0.85) {
        EXPECT_EQ(bytesAt(picture, x, y).r, 0);
      }
      seen += distance > 1 ? 1 : 0;
    });
    EXPECT_GT(seen, 100);
  }
}

TEST_F(CurvedPictures, APanoramaWrapsAround) {
  Intrinsics lens = panoramaIntrinsics({90, 20});
  lens.fy *= 4;
  lens.cx = 0;
  lookThrough(lens, Vec3(0));
  options_.view->worldFromCamera = Mat4(1);
  options_.outputs.ids = true;
  place(boxMesh(), unlit(red), {0, 0, 5});
  place(boxMesh(), unlit(green), {-5, 0, 0});
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 45, 10, red));
  EXPECT_TRUE(shows(picture, 68, 10, green, 30));
  EXPECT_TRUE(isNear(*picture.view.pixelOf({-5, 0, 0}, lens.size), {67.5, 9.5}));
}

TEST_F(CurvedPictures, FogGrowsWithDistanceAllAround) {
  lookThrough(panoramaIntrinsics(curvedSize));
  addFloor(100, unlit(black));
  scene_.root().add<Fog>(white, 4.0F);
  const Picture picture = render();
  forEachRay([&](int x, int y, const Ray& ray) {
    if (ray.direction.y > -0.4) return;
    EXPECT_NEAR(linearAt(picture, x, y).g, -0.25 / ray.direction.y, 0.012);
  });
}

TEST_F(CurvedPictures, TheDefaultBackdropHasNoSeams) {
  lookThrough(panoramaIntrinsics({360, 180}));
  options_.background.reset();
  const Picture picture = render();
  EXPECT_GT(bytesAt(picture, 180, 90).b, bytesAt(picture, 0, 90).b + 30);
  int steepest = 0;
  for (int y = 30; y < 150; ++y) {
    for (int x = 1; x < 360; ++x) {
      steepest =
          std::max(steepest, std::abs(bytesAt(picture, x, y).b - bytesAt(picture, x - 1, y).b));
    }
  }
  EXPECT_LT(steepest, 5);
}

TEST_F(CurvedPictures, EdgesOverNothingKeepTheirColourAndArea) {
  lookThrough(panoramaIntrinsics({120, 60}), Vec3(0));
  const Color orange(1, 0.2, 0);
  place(sphereMesh({.radius = 1}), unlit(orange), {2, 0, -2});
  options_.background = Rgba(0, 0, 1, 0);
  options_.samples = 4;
  const Picture picture = render();
  double solidAngle = 0;
  forEachRay([&](int x, int y, const Ray& /*ray*/) {
    const int alpha = bytesAt(picture, x, y).a;
    solidAngle += alpha / 255.0 * std::sin((y + 0.5) * pi / 60) * (pi / 60) * (pi / 60);
    if (alpha > 60) {
      EXPECT_LT(glm::distance(linearAt(picture, x, y), orange), 0.02);
    }
  });
  EXPECT_NEAR(solidAngle, 2 * pi * (1 - std::sqrt(7.0 / 8)), 0.015);
}

TEST_F(CurvedPictures, CornersAreEmptyButForAnUndistortedHud) {
  lookThrough(circularLens);
  place(sphereMesh(), unlit(red), {0, 1, -2});
  scene_.root().add<ViewportOverlay>(Anchor::TopLeft)->add<Shape>(quadMesh(8), unlit(green));
  options_.background = Rgba(blue, 1);
  options_.outputs = {.depth = true, .ids = true};
  const Picture picture = render();
  EXPECT_EQ(areaOf(picture, 1), 16);
  EXPECT_EQ(bytesAt(picture, 3, 3), glm::ivec4(0, 255, 0, 255));
  EXPECT_EQ(bytesAt(picture, 89, 0), glm::ivec4(0, 0, 0, 255));
  EXPECT_EQ(bytesAt(picture, 80, 30), glm::ivec4(0, 0, 255, 255));
  EXPECT_EQ(picture.idAt(89, 0), 0U);
  EXPECT_THAT(picture.warnings, testing::IsEmpty());

  lookThrough({70, 70, 44.5, 30, curvedSize, {-0.3}});
  EXPECT_THAT(render().warnings.at(0).cause, testing::HasSubstr("corners"));
}

TEST_F(CurvedPictures, ManyViewsMayMixTheirLenses) {
  addFloor(20, nullptr);
  place(boxMesh(), nullptr, {0.5, 0.5, -2});
  options_.shadows = false;
  options_.outputs = {.depth = true, .ids = true};
  std::vector<View> views;
  for (const Intrinsics& lens :
       {circularLens, circularLens, Lens().intrinsicsAt(curvedSize), barrelLens}) {
    lookThrough(lens, {0, 1 + views.size(), 0});
    views.push_back(*options_.view);
  }
  const Pictures many = renderer_.renderMany(scene_, views, options_);
  for (std::size_t index = 0; index < views.size(); ++index) {
    options_.view = views[index];
    const Picture one = render();
    const std::size_t first = index * one.ids.size();
    EXPECT_TRUE(std::equal(one.ids.begin(), one.ids.end(), many.ids.begin() + first));
    const auto bytes = one.color.bytes();
    EXPECT_TRUE(std::equal(bytes.begin(), bytes.end(), many.color.begin() + 4 * first));
    EXPECT_EQ(many.views[index], one.view);
  }
}

TEST_F(CurvedPictures, ExposureAndShadowsTakeInWhatIsBehind) {
  lookThrough(panoramaIntrinsics(curvedSize), {0, 2, 0});
  addFloor(4, make<PhongMaterial>(white))->setTranslation({0, 0, 4});
  place(boxMesh({1.5, 0.1, 1.5}), unlit(black), {0, 5, 4});
  const auto sun = addAt<DirectionalLight>(Vec3(0));
  sun->setDirection({0, -1, 0});
  sun->setIntensity(50);
  sun->setCastsShadows(true);
  options_.autoExposure = true;
  const Picture picture = render();
  EXPECT_NEAR(picture.exposure, 0.02, 0.005);
  const auto lightAt = [&](const Vec3& point) {
    const glm::ivec2 pixel(*picture.view.pixelOf(point, curvedSize) + 0.5);
    return linearAt(picture, pixel.x, pixel.y).r;
  };
  EXPECT_LT(lightAt({0, 0, 3.8}), 0.2);
  EXPECT_GT(lightAt({1.4, 0, 2.7}), 0.7);
}

TEST(CurvedLensThreads, ShareTheTablesOfANewLens) {
  RenderOptions options = plainOptions();
  options.size = {40, 30};
  options.view->lens = {.intrinsics = panoramaIntrinsics(options.size)};
  options.outputs.depth = true;
  std::array<Picture, 2> pictures;
  const auto draw = [&](Picture& picture) {
    Scene scene;
    scene.root().add<Shape>(quadMesh(8), unlit(red));
    picture = Renderer("cpu").render(scene, options);
  };
  std::thread other(draw, std::ref(pictures[1]));
  draw(pictures[0]);
  other.join();
  EXPECT_EQ(levelsBetween(pictures[0], pictures[1]), 0);
  EXPECT_NEAR(pictures[1].depth.pixel(20, 15).r, 5 / (std::cos(pi / 40) * std::cos(pi / 60)), 1e-3);
}

}  // namespace
}  // namespace coppice::test
