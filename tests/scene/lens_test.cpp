#include <cmath>

#include "coppice/scene/calibration.h"
#include "coppice/scene/lens_projection.h"
#include "coppice/scene/pick.h"

#include "scene/fixtures.h"

namespace coppice::test {
namespace {

constexpr Size vga{640, 480};

Lens curvedLens(double focal, const std::vector<double>& terms,
                LensModel model = LensModel::Pinhole) {
  return {.intrinsics = withDistortion({focal, focal, 319.5, 239.5, vga}, terms, model)};
}

/// At an angle to the right of the camera's axis.
Vec3 offAxis(double degrees) {
  return {std::sin(radians(degrees)), 0, -std::cos(radians(degrees))};
}

TEST(CurvedLens, FollowsItsFormula) {
  // In OpenCV's axes, (x, y) = (0.4, 0.3) and r² = 0.25.
  const double gain = 1 - 0.2 * 0.25 + 0.04 * 0.0625;
  const Vec2 distorted(0.4 * gain + 2 * 0.01 * 0.12 + 0.02 * (0.25 + 2 * 0.16),
                       0.3 * gain + 0.01 * (0.25 + 2 * 0.09) + 2 * 0.02 * 0.12);
  const View pinhole{.lens = curvedLens(500, {-0.2, 0.04, 0.01, 0.02})};
  EXPECT_TRUE(
      isNear(*pinhole.pixelOf({0.8, -0.6, -2}, vga), Vec2(319.5, 239.5) + distorted * 500.0));

  const View fisheye{.lens = curvedLens(100, {0.01, 0, 0, 0}, LensModel::Fisheye)};
  const double angle = radians(130);
  EXPECT_NEAR(fisheye.pixelOf(offAxis(130), vga)->x,
              319.5 + 100 * angle * (1 + 0.01 * angle * angle), 1e-9);

  const View panorama{.lens = {.intrinsics = panoramaIntrinsics({360, 180})}};
  EXPECT_TRUE(isNear(*panorama.pixelOf(offAxis(-135) + Vec3(0, 1, 0), {360, 180}), {44.5, 44.5}));
}

TEST(CurvedLens, RaysLeadBackToTheirPixels) {
  const Size size{32, 24};
  for (const Lens& lens : {curvedLens(400, {-0.3, 0.1, 1e-3, -2e-3, 0.01, 0.1, 0.02, 0.01, 1e-3,
                                            1e-4, -1e-3, 1e-4, 0.02, -0.03}),
                           curvedLens(140, {0.02, -0.003, 0, 0}, LensModel::Fisheye),
                           Lens{.intrinsics = panoramaIntrinsics(vga)}}) {
    const View view{lookAt({1, 2, 3}, Vec3(0)), lens};
    std::vector<Vec3> points(32 * 24);
    std::vector<Vec3> directions(points.size());
    raysThrough(view, size, points, directions);
    for (std::size_t index = 0; index < points.size(); ++index) points[index] += directions[index];
    std::vector<Vec2> pixels(points.size());
    pixelsOf(view, points, size, pixels);
    for (int index = 0; index < 32 * 24; ++index) {
      const int row = index / 32;
      ASSERT_TRUE(isNear(pixels[index], Vec2(index % 32, row))) << index;
    }
  }
}

TEST(CurvedLens, SeesNothingBeyondItsFold) {
  // r (1 − 0.3 r²) stops growing where r² = 1 / 0.9, which is 351 pixels from the centre.
  const View view{.lens = curvedLens(500, {-0.3, 0, 0, 0})};
  EXPECT_NEAR(LensProjection(view.lens, vga).widestAngle(), std::atan(1 / std::sqrt(0.9)), 1e-6);
  EXPECT_TRUE(view.pixelOf(offAxis(46), vga));
  EXPECT_FALSE(view.pixelOf(offAxis(47), vga));
  EXPECT_THAT([&] { view.rayThrough({0, 0}, vga); }, throwsWith("(0, 0)", "image circle"));
  Scene scene;
  placed(scene.root(), {0, 0, -1.1}, cube());
  EXPECT_TRUE(pick(scene, view, {0, 240}, vga));
  EXPECT_FALSE(pick(scene, view, {0, 0}, vga));
}

TEST(CurvedLens, NamesWhatIsWrong) {
  EXPECT_THAT([] { curvedLens(500, {-0.5, 0, 0, 0}); },
              throwsWith("cannot be inverted", "39.2 degrees", "pixel (0, 239)"));
  EXPECT_THAT([] { curvedLens(500, {0, 0, 0.5, 0}); }, throwsWith("cannot be inverted"));
  EXPECT_THAT([] { curvedLens(500, {0, 0, 0, 0, 0, 9, 0, 0}); }, throwsWith("cannot be inverted"));
  EXPECT_THAT([] { curvedLens(300, {-0.5, 0, 0, 0}, LensModel::Fisheye); },
              throwsWith("cannot be inverted"));
  EXPECT_THAT([] { curvedLens(500, {0.1, 0, 0}); }, throwsWith("4, 5, 8, 12 or 14", "not 3"));
  EXPECT_THAT([] { curvedLens(500, {0, 0, 0, 0, 0}, LensModel::Fisheye); }, throwsWith("4 terms"));
  EXPECT_THAT([] { curvedLens(500, {std::nan(""), 0, 0, 0}); }, throwsWith("finite"));
  EXPECT_THAT([] { intrinsicsFromMatrix(Mat3(9, 0, 4, 0, 9, 3, 0, 0, 1), vga); },
              throwsWith("transposed"));
  EXPECT_THAT([] { poseFromOpenCv(Mat3(2), Vec3(0)); }, throwsWith("rotation"));
}

TEST(CurvedLens, AnOpenCvPoseTakesTheWorldToTheCamera) {
  // A quarter turn about y takes (−2, 1, 0) to (0, 1, 2), and tvec then to (1, 1, 5).
  const View view{poseFromOpenCv(Vec3(0, pi / 2, 0), {1, 0, 3}),
                  {.intrinsics = intrinsicsFromMatrix(Mat3(50, 0, 0, 0, 60, 0, 7, 8, 1), vga)}};
  EXPECT_TRUE(isNear(*view.pixelOf({-2, 1, 0}, vga), {17, 20}));
}

TEST(CurvedLens, CullsByItsOwnField) {
  const auto sees = [](const Lens& lens, double degrees) {
    Scene scene;
    placed(scene.root(), offAxis(degrees) * 100.0, cube());
    return Culler().cull(scene, {.lens = lens, .fitClipRange = true}, vga).drawn == 1;
  };
  // Without its distortion, this would end at 39°, and it does at 45°.
  EXPECT_TRUE(sees(curvedLens(400, {-0.3, 0.1, 0, 0}), 43));
  EXPECT_FALSE(sees(curvedLens(400, {-0.3, 0.1, 0, 0}), 55));
  const Lens fisheye = curvedLens(180, {}, LensModel::Fisheye);
  EXPECT_TRUE(sees(fisheye, 100));
  EXPECT_FALSE(sees(fisheye, 150));
  EXPECT_TRUE(sees({.intrinsics = panoramaIntrinsics(vga)}, 180));
}

TEST(CurvedLens, FramesASubjectWithinTheMargin) {
  Scene scene;
  const auto box = placed(scene.root(), Vec3(0), cube());
  for (const Lens& lens : {curvedLens(400, {0.6, 0, 0, 0}), curvedLens(400, {-0.3, 0.1, 0, 0}),
                           curvedLens(250, {}, LensModel::Fisheye)}) {
    const View view = viewFraming(box, vga, {.lens = lens, .margin = 0.1});
    double reach = 0;
    for (int corner = 0; corner < 8; ++corner) {
      const Vec2 pixel = *view.pixelOf(Box{Vec3(-1), Vec3(1)}.corner(corner), vga);
      reach = std::max({reach, std::abs(pixel.x - 319.5) / 320, std::abs(pixel.y - 239.5) / 240});
    }
    EXPECT_THAT(reach, testing::AllOf(testing::Gt(0.65), testing::Lt(0.801)));
  }
}

}  // namespace
}  // namespace coppice::test
