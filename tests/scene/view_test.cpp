#include <limits>

#include "coppice/scene/camera.h"
#include "coppice/scene/switch_group.h"

#include "scene/fixtures.h"
#include "scene/frame/frame_builder.h"

namespace coppice::test {
namespace {

Vec3 projected(const Lens& lens, Size size, const Vec3& point) {
  const Vec4 clip = lens.clipFromCamera(size) * Vec4(point, 1);
  return Vec3(clip) / clip.w;
}

TEST(Lens, TheFieldOfViewSpansTheShorterOrTheVerticalSide) {
  Lens lens{.fieldOfView = pi / 2, .nearClip = 1, .farClip = 9};
  EXPECT_TRUE(isNear(projected(lens, {200, 100}, {2, 1, -1}), {1, 1, -1}));
  EXPECT_TRUE(isNear(projected(lens, {100, 200}, {9, 18, -9}), {1, 1, 1}));
  lens.fovSide = FovSide::Vertical;
  lens.farClip = std::numeric_limits<double>::infinity();
  EXPECT_TRUE(isNear(projected(lens, {100, 200}, {0.5, 1, -1}), {1, 1, -1}));
  lens = {.projection = Projection::Orthographic, .height = 4, .nearClip = 0, .farClip = 10};
  EXPECT_TRUE(isNear(projected(lens, {200, 100}, {-4, 2, -5}), {-1, 1, 0}));
}

TEST(View, APoseThatIsNotRigidIsRefused) {
  const Mat4 pose = lookAt({1, 2, 3}, {0, 0, 0});
  EXPECT_NO_THROW(validate(View{pose}));
  EXPECT_THAT([&] { validate(View{glm::transpose(pose)}); }, throwsWith("transposed"));
  for (const Trs& wrong :
       {Trs{.scale = Vec3(2)}, Trs{.scale = {-1, 1, 1}}, Trs{.scale = Vec3(0)}}) {
    EXPECT_THAT([&] { validate(View{pose * toMatrix(wrong)}); }, throwsWith("rigid"));
  }
}

TEST(Lens, IntrinsicsFollowOpenCv) {
  const View view{.lens = {.intrinsics = Intrinsics{500, 400, 300, 200, {640, 480}}}};
  // OpenCV's camera looks down +Z with +Y down: (u, v) = (fx · x / z + cx, fy · y / z + cy).
  const Vec3 point(0.2, -0.1, -2);
  EXPECT_TRUE(isNear(view.pixelOf(point, {640, 480}).value_or(Vec2(0)), {350, 220}));
  EXPECT_TRUE(
      isNear(Vec2(projected(view.lens, {640, 480}, point)), {350.5 / 320 - 1, 1 - 220.5 / 240}));
  EXPECT_TRUE(isNear(view.rayThrough({350, 220}, {640, 480}).direction, glm::normalize(point)));
  EXPECT_TRUE(isNear(view.pixelOf(point, {1280, 960}).value_or(Vec2(0)), {700.5, 440.5}));
  EXPECT_FALSE(view.pixelOf(-point, {640, 480}));
}

TEST(Camera, RefusesAnImpossibleLens) {
  const auto camera = make<PerspectiveCamera>();
  EXPECT_THAT([&] { camera->setFieldOfView(45); }, throwsWith("radians"));
  EXPECT_THAT([&] { camera->setClipRange(2, 1); }, throwsWith("far plane"));
  EXPECT_THAT([&] { camera->setIntrinsics({500, 500, 1, 1}); }, throwsWith("size"));
  EXPECT_EQ(camera->lens(), Lens());
}

TEST(Camera, IsPlacedByItsPathWithoutScale) {
  Scene scene;
  const auto switched = scene.root().add<SwitchGroup>();
  const auto camera = named<PerspectiveCamera>("eye");
  const auto mount = placed(*switched, Vec3(0), camera);
  mount->setPose(lookAt({1, 2, 3}, {0, 0, 0}));
  mount->setScale(3);
  EXPECT_TRUE(isNear(viewFrom(camera).worldFromCamera, lookAt({1, 2, 3}, {0, 0, 0})));
  EXPECT_THAT([&] { viewFrom(mount); }, throwsWith("not a camera"));
  switched->setOn(false);
  EXPECT_THAT([&] { viewFrom(camera); }, throwsWith("eye", "hidden"));
}

TEST(View, FramingFillsThePictureUpToTheMargin) {
  for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
    for (const Size size : {Size{400, 100}, Size{100, 400}}) {
      Scene scene;
      scene.setUpAxis(Axis::Z);
      const MeshData mesh = coneMesh();
      const auto holder = placed(scene.root(), {1e6, 5, 0}, make<Shape>(mesh));
      const View view =
          viewFraming(scene.root(), size, {.lens = {.projection = projection}, .margin = 0.1});
      Box covered;
      for (const Vec3f& vertex : mesh.positions) {
        const Vec2 pixel =
            view.pixelOf(holder->translation() + Vec3(vertex), size).value_or(Vec2(1e9));
        covered.extend(Vec3((pixel + 0.5) / Vec2(size.width, size.height), 0));
      }
      const int tight = size.width < size.height ? 0 : 1;
      EXPECT_NEAR(covered.min[tight], 0.1, 1e-6);
      EXPECT_NEAR(covered.max[tight], 0.9, 1e-6);
      EXPECT_NEAR(covered.center()[1 - tight], 0.5, 0.02);
      EXPECT_GT(view.worldFromCamera[1].z, 0.9);
    }
  }
}

TEST(View, AFittedClipRangeHoldsTheScene) {
  Scene scene;
  placed(scene.root(), {0, 0, -990}, cube());
  View view = frontView();
  EXPECT_EQ(cullFromFront(scene).drawn, 0U);
  view.fitClipRange = true;
  detail::FrameBuilder builder;
  const detail::Frame& frame = builder.build(scene, view, pictureSize);
  EXPECT_EQ(frame.stats.drawn, 1U);
  EXPECT_THAT(frame.view.lens.nearClip, testing::AllOf(testing::Gt(900), testing::Lt(999)));
  EXPECT_THAT(frame.view.lens.farClip, testing::AllOf(testing::Gt(1001), testing::Lt(1100)));
}

TEST(View, FramingLeavesOutWhatIsScaledToNothing) {
  Scene scene;
  scene.root().addChild(cube());
  const View before = viewFraming(scene.root(), pictureSize);
  placed(scene.root(), {1000, 0, 0}, cube())->setScale(0);
  EXPECT_EQ(viewFraming(scene.root(), pictureSize).worldFromCamera, before.worldFromCamera);
}

}  // namespace
}  // namespace coppice::test
