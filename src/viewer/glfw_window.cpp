#include "viewer/glfw_window.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace coppice::detail {
namespace {

static_assert(static_cast<int>(Key::Menu) == GLFW_KEY_LAST &&
              static_cast<int>(Key::Escape) == GLFW_KEY_ESCAPE &&
              static_cast<int>(MouseButton::Middle) == GLFW_MOUSE_BUTTON_MIDDLE &&
              static_cast<int>(GamepadButton::Left) == GLFW_GAMEPAD_BUTTON_LAST);

[[noreturn]] void throwNoWindow(const std::string& advice) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  throw Error(std::string("no window can be opened (") + (cause != nullptr ? cause : "no cause") +
              "). " + advice);
}

// GLFW is never terminated, since the program may have other windows.
GLFWwindow* openWindow(const ViewerOptions& options) {
  if (options.size.width < 1 || options.size.height < 1) {
    throw UsageError("a window's width and height must be at least 1");
  }
  if (glfwInit() != GLFW_TRUE) {
    throwNoWindow("It needs a display. Without one, render pictures instead.");
  }
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);  // The renderer has targets of its own.
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(options.size.width, options.size.height,
                                        options.title.c_str(), nullptr, nullptr);
  if (window == nullptr) {
    throwNoWindow(
        "It needs OpenGL 3.3 (on Debian or Ubuntu: apt-get install libgl1 libgl1-mesa-dri).");
  }
  return window;
}

}  // namespace

template <auto Member, class... Args>
void GlfwWindow::forward(GLFWwindow* handle, Args... args) {
  GlfwWindow& window = *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(handle));
  try {
    (window.*Member)(args...);
  } catch (...) {
    if (!window.failure_) window.failure_ = std::current_exception();
  }
}

GlfwWindow::GlfwWindow(ViewportHost& host, const ViewerOptions& options)
    : host_(&host),
      closeOnEscape_(options.closeOnEscape),
      handle_(openWindow(options), glfwDestroyWindow) {
  glfwSetWindowUserPointer(handle(), this);
  glfwSetKeyCallback(handle(), forward<&GlfwWindow::key>);
  glfwSetMouseButtonCallback(handle(), forward<&GlfwWindow::button>);
  glfwSetCursorPosCallback(handle(), forward<&GlfwWindow::cursor>);
  glfwSetScrollCallback(handle(), forward<&GlfwWindow::scroll>);
  glfwSetWindowFocusCallback(handle(), forward<&GlfwWindow::focus>);
  glfwSetWindowRefreshCallback(handle(), forward<&GlfwWindow::refresh>);
  glfwSetDropCallback(handle(), forward<&GlfwWindow::drop>);
  glfwMakeContextCurrent(handle());
  glfwSwapInterval(1);
  readSize();
}

void GlfwWindow::handleEvents(double longestWait) {
  if (std::isinf(longestWait)) {
    glfwWaitEvents();
  } else if (longestWait > 0) {
    glfwWaitEventsTimeout(longestWait);
  } else {
    glfwPollEvents();
  }
  readSize();
  readGamepad();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void GlfwWindow::key(int code, int /*scanCode*/, int action, int /*modifiers*/) {
  if (code == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT) return;
  if (closeOnEscape_ && code == GLFW_KEY_ESCAPE && action == GLFW_PRESS) {
    glfwSetWindowShouldClose(handle(), GLFW_TRUE);
  }
  host_->events().setKey(static_cast<Key>(code), action == GLFW_PRESS);
}

void GlfwWindow::button(int code, int action, int /*modifiers*/) {
  if (code > static_cast<int>(MouseButton::Forward)) return;
  host_->events().setButton(static_cast<MouseButton>(code), action == GLFW_PRESS);
}

void GlfwWindow::cursor(double x, double y) {
  host_->events().moveMouse((Vec2(x, y) + 0.5) * pixelsPerUnit_ - 0.5);
}

void GlfwWindow::scroll(double x, double y) { host_->events().scroll({-x, y}); }

void GlfwWindow::focus(int focused) {
  if (focused == GLFW_FALSE) host_->events().loseFocus();
}

void GlfwWindow::refresh() { host_->damage(); }

void GlfwWindow::drop(int count, const char** names) const {
  std::vector<std::filesystem::path> files;
  for (const std::string_view name : std::span(names, static_cast<std::size_t>(count))) {
    files.emplace_back(std::u8string(name.begin(), name.end()));
  }
  if (const auto handler = dropped; handler && !files.empty()) handler(files);
}

void GlfwWindow::readSize() {
  Size pixels;
  int units = 0;
  float scale = 1;
  glfwGetFramebufferSize(handle(), &pixels.width, &pixels.height);
  glfwGetWindowSize(handle(), &units, nullptr);
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  const double ratio = std::clamp<double>(scale, 0.5, 8);
  if (units > 0) pixelsPerUnit_ = pixels.width / ratio / units;
  host_->resize(pixels, ratio);
}

void GlfwWindow::readGamepad() {
  GLFWgamepadstate pad{};
  const bool focused = glfwGetWindowAttrib(handle(), GLFW_FOCUSED) == GLFW_TRUE;
  bool found = false;
  for (int stick = 0; stick <= GLFW_JOYSTICK_LAST && focused && !found; ++stick) {
    found = glfwGetGamepadState(stick, &pad) == GLFW_TRUE;
  }
  if (!std::exchange(hasGamepad_, found) && !found) return;

  EventRouter& events = host_->events();
  for (int index = 0; index <= GLFW_GAMEPAD_BUTTON_LAST; ++index) {
    events.setButton(static_cast<GamepadButton>(index), pad.buttons[index] == GLFW_PRESS);
  }
  // In GLFW, a stick's y runs down, and a trigger rests at −1.
  const auto trigger = [&](int axis) { return found ? (pad.axes[axis] + 1) / 2 : 0; };
  events.setAxis(GamepadAxis::LeftX, pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X]);
  events.setAxis(GamepadAxis::LeftY, -pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]);
  events.setAxis(GamepadAxis::RightX, pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X]);
  events.setAxis(GamepadAxis::RightY, -pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]);
  events.setAxis(GamepadAxis::LeftTrigger, trigger(GLFW_GAMEPAD_AXIS_LEFT_TRIGGER));
  events.setAxis(GamepadAxis::RightTrigger, trigger(GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER));
}

}  // namespace coppice::detail
