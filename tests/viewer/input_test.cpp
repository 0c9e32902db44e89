#include <cmath>
#include <vector>

#include "viewer/window_test.h"

namespace coppice::test {
namespace {

TEST_F(Window, KeysTurnTheShips) {
  xdotool("keydown w");
  ASSERT_TRUE(runUntil([&] { return rightHelm->secondsHeld > 0.1; }));
  send("keyup w");
  EXPECT_EQ(middleHelm->secondsHeld, 0);

  // A cube of side 2 that has turned by a is 2 (|cos a| + |sin a|) wide.
  const double angle = rightHelm->secondsHeld;
  const double share = std::abs(std::cos(angle)) + std::abs(std::sin(angle));
  EXPECT_TRUE(runUntil(
      [&] { return std::abs(pixelsOf(screen(), shipColor) - (2 + share) * shipPixels) <= 80; }));

  xdotool("keydown q");
  ASSERT_TRUE(runUntil([&] { return middleHelm->secondsHeld > 0; }));
  send("keyup q");
  EXPECT_EQ(rightHelm->secondsHeld, angle);
}

TEST_F(Window, ADragOrbitsAndIsNoClick) {
  int clicks = 0;
  viewer_.onClick([&](const auto& /*hit*/) { ++clicks; });
  send("mousemove 200 120 mousedown 1 mousemove 170 120 mousemove 140 120 mouseup 1");
  // A quarter of the picture's height is a quarter of a half turn.
  EXPECT_TRUE(isNear(eyeOf(viewer_.view()), 10.0 * Vec3(std::sin(pi / 4), 0, std::cos(pi / 4))));
  EXPECT_EQ(clicks, 0);
}

TEST_F(Window, TheWheelZoomsAndARightDragPans) {
  send("mousemove 200 120 mousedown 3 mousemove 240 120 mouseup 3");
  EXPECT_TRUE(isNear(eyeOf(viewer_.view()), {-1, 0, 10}));
  send("click 4");
  EXPECT_NEAR(viewer_.view().lens.height, 6 / 1.15, 1e-9);
}

TEST_F(Window, AClickPicksOnePlacement) {
  std::vector<std::optional<Hit>> hits;
  viewer_.onClick([&](const std::optional<Hit>& hit) { hits.push_back(hit); });
  send("mousemove 330 100 click 1 mousemove 5 5 click 1 click 3");
  ASSERT_EQ(hits.size(), 2);
  ASSERT_TRUE(hits[0]);
  EXPECT_EQ(hits[0]->path, Path(right).child(0));
  EXPECT_TRUE(isNear(hits[0]->point, {(330 - 199.5) / 40, (119.5 - 100) / 40, 1}));
  EXPECT_FALSE(hits[1]);
}

TEST_F(Window, TheProgramSeesTheMouseFirst) {
  using enum MouseEvent::Type;
  std::vector<MouseEvent::Type> seen;
  Vec2 dragged(0);
  viewer_.onClick([](const auto& /*hit*/) { ADD_FAILURE() << "the press was taken"; });
  viewer_.onMouse([&](const MouseEvent& event) {
    if (event.type != Hover) seen.push_back(event.type);
    if (event.type == Drag) dragged += event.motion;
    return event.type == Press || event.type == Wheel;
  });
  send("mousemove 200 120 mousedown 1 mousemove 150 130 mouseup 1 click 1 click 4");
  EXPECT_THAT(seen, testing::ElementsAre(Press, Drag, Release, Press, Release, Wheel));
  EXPECT_EQ(dragged, Vec2(-50, 10));
  EXPECT_EQ(viewer_.view().worldFromCamera, frontView().worldFromCamera);
  EXPECT_EQ(viewer_.view().lens, frontView().lens);
}

TEST_F(Window, KeysMoveTheCameraOnlyWhenItFlies) {
  send("key d");
  EXPECT_EQ(eyeOf(viewer_.view()), Vec3(0, 0, 10));
  viewer_.setNavigation(Navigation::Fly);
  send("key d");
  EXPECT_GT(eyeOf(viewer_.view()).x, 0);
  EXPECT_EQ(eyeOf(viewer_.view()).z, 10);
}

TEST_F(Window, EscapeLeaves) {
  xdotool("key Escape");
  viewer_.run();
  EXPECT_FALSE(viewer_.step());
}

TEST_F(Window, AHandlersExceptionReachesTheCaller) {
  viewer_.onKey([](Key key) {
    if (key == Key::X) throw Error("no such move");
  });
  xdotool("key x");
  EXPECT_THAT([&] { viewer_.run(); }, throwsWith("no such move"));
  EXPECT_TRUE(viewer_.step());
}

TEST_F(Window, FollowsItsSize) {
  xdotool("getwindowfocus windowsize 600 120");
  ASSERT_TRUE(runUntil([&] { return viewer_.pictureSize() == Size{600, 120}; }));
  EXPECT_TRUE(shows(shipColor, 3 * shipPixels / 4));
}

}  // namespace
}  // namespace coppice::test
