#include "coppice/scene/input.h"

#include <array>

#include "support/expect.h"

namespace coppice::test {
namespace {

// Held, pressed and released.
std::array<bool, 3> stateOf(const Input& input, Button button) {
  return {input.held(button), input.pressed(button), input.released(button)};
}

TEST(Input, TellsHeldPressedAndReleasedApart) {
  for (const Button button : {Button(Key::Menu), Button(MouseButton::Left),
                              Button(MouseButton::Forward), Button(GamepadButton::A)}) {
    Input input;
    input.press(button);
    EXPECT_EQ(stateOf(input, button), (std::array{true, true, false}));
    input.endFrame();
    input.press(button);  // A key's repeat.
    EXPECT_EQ(stateOf(input, button), (std::array{true, false, false}));
    EXPECT_FALSE(input.changed());
    input.release(button);
    EXPECT_EQ(stateOf(input, button), (std::array{false, false, true}));
    input.endFrame();
    input.tap(button);
    EXPECT_EQ(stateOf(input, button), (std::array{false, true, true}));
    EXPECT_EQ(input.axis(button, Key::D), -1);
  }
}

TEST(Input, KeepsDevicesApartAndRefusesUnknownNumbers) {
  Input input;
  input.press(MouseButton::Left);
  input.press(MouseButton::Forward);
  EXPECT_FALSE(input.held(Key::Menu) || input.held(GamepadButton::A));
  EXPECT_THAT([&] { input.press(static_cast<Key>(999)); }, throwsWith("no key 999"));
  EXPECT_THAT([&] { input.setAxis(static_cast<GamepadAxis>(6), 0); }, throwsWith("axis 6"));
  EXPECT_THAT([&] { input.moveMouse({std::nan(""), 0}); }, throwsWith("finite"));
}

TEST(Input, SumsMotionAndCountsADragOnlyWhileItsButtonIsDown) {
  Input input;
  input.moveMouse({100, 100});
  input.moveMouse({101, 100});
  input.press(MouseButton::Left);
  input.moveMouse({111, 120});
  input.release(MouseButton::Left);
  input.moveMouse({211, 120});
  input.scroll({0, 1});
  input.scroll({0.5, 2});
  EXPECT_EQ(input.mouseMotion(), Vec2(111, 20));
  EXPECT_EQ(input.drag(MouseButton::Left), Vec2(10, 20));
  EXPECT_EQ(input.drag(MouseButton::Right), Vec2(0));
  EXPECT_EQ(input.wheel(), Vec2(0.5, 3));
  input.endFrame();
  EXPECT_EQ(input.mousePosition(), Vec2(211, 120));
  EXPECT_EQ(input.mouseMotion() + input.wheel() + input.drag(MouseButton::Left), Vec2(0));
}

TEST(Input, HasADeadZoneForSticks) {
  Input input;
  input.setAxis(GamepadAxis::LeftX, -0.1);
  EXPECT_FALSE(input.changed() || input.anyHeld());
  input.setAxis(GamepadAxis::LeftX, -0.575);
  input.setAxis(GamepadAxis::RightY, 3);
  input.setAxis(GamepadAxis::LeftTrigger, 0.1);
  EXPECT_NEAR(input.axis(GamepadAxis::LeftX), -0.5, 1e-12);
  EXPECT_EQ(input.axis(GamepadAxis::RightY), 1);
  EXPECT_EQ(input.axis(GamepadAxis::LeftTrigger), 0.1);
  EXPECT_TRUE(input.anyHeld());
}

TEST(Input, LetsGoOfEverythingWithTheFocus) {
  Input input;
  input.press(Key::W);
  input.setAxis(GamepadAxis::LeftX, 1);
  input.moveMouse({5, 5});
  input.endFrame();
  input.releaseAll();
  input.moveMouse({500, 5});
  EXPECT_TRUE(input.released(Key::W));
  EXPECT_FALSE(input.anyHeld());
  EXPECT_EQ(input.mouseMotion(), Vec2(0));
}

}  // namespace
}  // namespace coppice::test
