#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

#include "coppice/core/math.h"

namespace coppice {

// clang-format off
/// Keys, named as on a US keyboard and numbered as in GLFW: a printable one by its capital's ASCII.
enum class Key : std::uint16_t {  // NOLINT(readability-enum-initial-value): GLFW has gaps.
  Space = ' ', Apostrophe = '\'', Comma = ',', Minus, Period, Slash,
  Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
  Semicolon = ';', Equal = '=',
  A = 'A', B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  LeftBracket, Backslash, RightBracket, GraveAccent = '`',
  Escape = 256, Enter, Tab, Backspace, Insert, Delete, Right, Left, Down, Up,
  PageUp, PageDown, Home, End,
  CapsLock = 280, ScrollLock, NumLock, PrintScreen, Pause,
  F1 = 290, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
  Keypad0 = 320, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9,
  KeypadDecimal, KeypadDivide, KeypadMultiply, KeypadSubtract, KeypadAdd, KeypadEnter, KeypadEqual,
  LeftShift = 340, LeftControl, LeftAlt, LeftSuper, RightShift, RightControl, RightAlt, RightSuper,
  Menu,
};

enum class MouseButton : std::uint8_t { Left, Right, Middle, Back, Forward };

/// Named as on an Xbox controller, in GLFW's order.
enum class GamepadButton : std::uint8_t {
  A, B, X, Y, LeftBumper, RightBumper, Back, Start, Guide, LeftStick, RightStick,
  Up, Right, Down, Left,
};
// clang-format on

/// Sticks run from −1 to 1, with right and up positive. Triggers run from 0 to 1.
enum class GamepadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };

/// A key, a mouse button or a gamepad's button. A number past its enum's end throws.
class Button {
 public:
  Button(Key key);
  Button(MouseButton button);
  Button(GamepadButton button);

 private:
  friend class Input;
  static constexpr std::size_t count = 384;

  std::size_t index_;
};

/// The keys, the mouse and the gamepad, as one frame sees them. A window or a script feeds it.
class Input {
 public:
  bool held(Button button) const { return held_[button.index_]; }
  /// Whether it went down, or up, since the last frame. After a quick tap both are true.
  bool pressed(Button button) const { return pressed_[button.index_]; }
  bool released(Button button) const { return released_[button.index_]; }

  /// −1, 0 or 1, as in `axis(Key::Left, Key::Right)`. A tap counts for its frame.
  double axis(Button negative, Button positive) const;
  /// A stick within 0.15 of its centre reads 0, and grows smoothly from there.
  double axis(GamepadAxis axis) const;

  /// In the picture's pixel coordinates, as `View` and picks take them.
  Vec2 mousePosition() const { return mouse_; }
  /// Since the last frame, in pixels.
  Vec2 mouseMotion() const { return motion_; }
  /// The part of that motion during which the button was held.
  Vec2 drag(MouseButton button) const;
  /// Notches since the last frame: y is positive away from the user, and x to the right.
  Vec2 wheel() const { return wheel_; }

  /// Whether anything has happened since the last frame.
  bool changed() const { return changed_; }
  /// Whether a button is held, or a stick or a trigger is off its rest.
  bool anyHeld() const;

  // Feeding. Pressing what is held, or releasing what is not, does nothing.

  void press(Button button);
  void release(Button button);
  void tap(Button button);
  /// The first position after `releaseAll`, or ever, makes no motion.
  void moveMouse(const Vec2& position);
  void scroll(const Vec2& notches);
  void setAxis(GamepadAxis axis, double value);
  /// For a window that loses the focus.
  void releaseAll();

  /// Forgets presses, releases, motion and the wheel. A `FrameLoop` does this after each frame.
  void endFrame();

 private:
  std::bitset<Button::count> held_;
  std::bitset<Button::count> pressed_;
  std::bitset<Button::count> released_;
  std::array<double, 6> axes_{};
  std::array<Vec2, 5> drags_{};
  Vec2 mouse_{0};
  Vec2 motion_{0};
  Vec2 wheel_{0};
  bool tracking_ = false;
  bool changed_ = false;
};

}  // namespace coppice
