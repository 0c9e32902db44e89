#include "coppice/scene/camera.h"

#include "scene/loop/looping.h"

namespace coppice::test {
namespace {

using CameraRigs = Looping;

Vec3 eyeOf(const View& view) { return view.worldFromCamera[3]; }
Vec3 gazeOf(const View& view) { return -view.worldFromCamera[2]; }

void dragBy(Input& input, MouseButton button, const Vec2& pixels) {
  input.moveMouse({50, 50});
  input.press(button);
  input.moveMouse(Vec2(50) + pixels);
  input.release(button);
}

Input dragged(MouseButton button, const Vec2& pixels) {
  Input input;
  dragBy(input, button, pixels);
  return input;
}

// Anticlockwise from +Z with Y up, or from +X with Z up.
Vec3 onSphere(Axis up, double around, double above) {
  const Vec3 point(std::sin(around) * std::cos(above), std::sin(above),
                   std::cos(around) * std::cos(above));
  return up == Axis::Y ? point : Vec3(point.z, point.x, point.y);
}

TEST(OrbitControls, ADragMovesTheEyeOverASphereWithEitherAxisUp) {
  for (const Axis up : {Axis::Y, Axis::Z}) {
    OrbitControls orbit{.target = {1, 2, 3}, .up = up};
    const auto poseAt = [&](double around, double above) {
      return lookAt(orbit.target + 7.0 * onSphere(up, around, above), orbit.target, unitVector(up));
    };
    View view{poseAt(0.2, 0.1)};
    EXPECT_FALSE(orbit.steer(view, {}, pictureSize, 1));
    EXPECT_TRUE(orbit.steer(view, dragged(MouseButton::Left, {25, 10}), pictureSize, 1));
    EXPECT_TRUE(isNear(view.worldFromCamera, poseAt(0.2 - pi / 4, 0.1 + pi / 10)));
    orbit.turn(view, 0, 100);
    EXPECT_TRUE(isNear(view.worldFromCamera, poseAt(0.2 - pi / 4, pi / 2 - 1e-3)));
  }
}

TEST(OrbitControls, ComeDownFromAPole) {
  View view{lookAt({0, 5, 0}, Vec3(0), {0, 0, -1})};
  OrbitControls().turn(view, 0, -pi / 2);
  EXPECT_TRUE(isNear(view.worldFromCamera, lookAt({0, 0, 5}, Vec3(0))));
}

TEST(OrbitControls, APanKeepsTheTargetsPlaneUnderTheMouseAtAnyDistance) {
  for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
    for (const double distance : {0.01, 1e4}) {
      OrbitControls orbit;
      View view{lookAt(distance * Vec3(1, 2, 3), Vec3(0)), {.projection = projection}};
      const Vec2 before = *view.pixelOf(Vec3(0), pictureSize);
      orbit.steer(view, dragged(MouseButton::Right, {30, -12}), pictureSize, 0);
      EXPECT_TRUE(isNear(*view.pixelOf(Vec3(0), pictureSize), before + Vec2(30, -12), 1e-6));
      EXPECT_TRUE(isNear(*view.pixelOf(orbit.target, pictureSize), before, 1e-6));
    }
  }
}

TEST(OrbitControls, TheWheelScalesTheDistanceOrTheHeightWithinLimits) {
  OrbitControls orbit{.zoomPerNotch = 2, .minDistance = 1, .maxDistance = 30};
  View view = frontView();
  const auto scroll = [&](double notches) {
    Input input;
    input.scroll({0, notches});
    orbit.steer(view, input, pictureSize, 0);
    return eyeOf(view);
  };
  EXPECT_TRUE(isNear(scroll(2), {0, 0, 2.5}));
  EXPECT_TRUE(isNear(scroll(1e6), {0, 0, 1}));
  EXPECT_TRUE(isNear(scroll(-1e6), {0, 0, 30}));
  view.lens.projection = Projection::Orthographic;
  EXPECT_TRUE(isNear(scroll(-3), {0, 0, 30}));
  EXPECT_EQ(view.lens.height, 16);
}

TEST(OrbitControls, TheRightStickTurnsTwoRadiansASecond) {
  Input input;
  input.setAxis(GamepadAxis::RightX, 1);
  View view = frontView();
  OrbitControls().steer(view, input, pictureSize, 0.25);
  EXPECT_TRUE(isNear(eyeOf(view), 10.0 * onSphere(Axis::Y, 0.5, 0)));
}

TEST(FlyControls, KeysMoveAtTheSpeedInAnyDirection) {
  for (const Axis up : {Axis::Y, Axis::Z}) {
    const Vec3 gaze = -onSphere(up, 0.3, 0.4);
    const Vec3 right = glm::normalize(glm::cross(gaze, unitVector(up)));
    const auto movedBy = [&](std::initializer_list<Key> keys) {
      Input input;
      for (const Key key : keys) input.press(key);
      View view{lookAlong(Vec3(0), gaze, unitVector(up))};
      FlyControls{.speed = 6, .up = up}.steer(view, input, pictureSize, 0.5);
      return eyeOf(view);
    };
    EXPECT_TRUE(isNear(movedBy({Key::W}), 3.0 * gaze));
    EXPECT_TRUE(isNear(movedBy({Key::Q, Key::LeftShift}), -12.0 * unitVector(up)));
    EXPECT_TRUE(isNear(movedBy({Key::Down, Key::D}), 3.0 * (right - gaze) / std::sqrt(2.0)));
  }
}

TEST(FlyControls, ADragLooksAroundAndTheWheelSetsTheSpeed) {
  FlyControls fly;
  View view = frontView();
  Input input = dragged(MouseButton::Right, {50, -20});
  input.scroll({0, 2});
  EXPECT_TRUE(fly.steer(view, input, pictureSize, 1));
  EXPECT_TRUE(
      isNear(view.worldFromCamera, lookAlong({0, 0, 10}, -onSphere(Axis::Y, -pi / 4, -pi / 10))));
  EXPECT_GT(gazeOf(view).x, 0);
  EXPECT_GT(gazeOf(view).y, 0);
  EXPECT_NEAR(fly.speed, 5 * 1.2 * 1.2, 1e-12);
}

TEST_F(CameraRigs, AnOrbitCameraWorksInTheWorldBelowAnyParent) {
  scene_.setUpAxis(Axis::Z);
  const auto parent = root().add<Transform>(Trs{{4, 0, 0}, glm::angleAxis(1.0, Vec3(0, 1, 0))});
  parent->setScale(3);
  const auto rig = parent->add<Transform>();
  const auto camera = rig->add<OrthographicCamera>();
  rig->attach<OrbitCamera>(OrbitControls{.zoomPerNotch = 2});
  loop_.step(0, {}, pictureSize);
  EXPECT_TRUE(isNear(viewFrom(camera).worldFromCamera, lookAt({4, 0, 0}, Vec3(0), {0, 0, 1})));
  dragBy(input(), MouseButton::Left, {-50, 0});
  input().scroll({0, 1});
  loop_.step();
  EXPECT_TRUE(isNear(viewFrom(camera).worldFromCamera, lookAt({0, 4, 0}, Vec3(0), {0, 0, 1})));
  EXPECT_EQ(camera->lens().height, 1);
  EXPECT_FALSE(loop_.wantsFrame());
}

TEST_F(CameraRigs, AFlyCameraCoversWorldMetres) {
  const auto rig = root().add<Transform>(Trs{.scale = Vec3(10)})->add<Transform>();
  rig->attach<FlyCamera>(FlyControls{.speed = 2});
  input().setAxis(GamepadAxis::LeftY, 1);
  loop_.runFor(3);
  EXPECT_TRUE(isNear(Vec3(worldTransform(rig)[3]), {0, 0, -6}));
}

}  // namespace
}  // namespace coppice::test
