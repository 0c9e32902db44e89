#pragma once

#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include <GLFW/glfw3.h>

#include "coppice/viewer/viewer.h"

#include "viewport/viewport_host.h"

namespace coppice::detail {

/// A window with an OpenGL context, which passes its events and its size to a host.
class GlfwWindow {
 public:
  /// Leaves its context current.
  GlfwWindow(ViewportHost& host, const ViewerOptions& options);
  GlfwWindow(const GlfwWindow&) = delete;
  GlfwWindow& operator=(const GlfwWindow&) = delete;
  ~GlfwWindow() = default;

  GLFWwindow* handle() const { return handle_.get(); }

  /// Waits up to so many seconds for an event, and handles all that there are.
  void handleEvents(double longestWait);

  /// A gamepad sends no events, and has to be looked at.
  bool hasGamepad() const { return hasGamepad_; }

  std::function<void(const std::vector<std::filesystem::path>&)> dropped;

 private:
  /// Calls a member from one of GLFW's callbacks, which an exception must not cross.
  template <auto Member, class... Args>
  static void forward(GLFWwindow* handle, Args... args);

  void key(int code, int scanCode, int action, int modifiers);
  void button(int code, int action, int modifiers);
  void cursor(double x, double y);
  void scroll(double x, double y);
  void focus(int focused);
  void refresh();
  void drop(int count, const char** names) const;

  void readSize();
  void readGamepad();

  ViewportHost* host_;
  bool closeOnEscape_;
  std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)> handle_;
  std::exception_ptr failure_;
  double pixelsPerUnit_ = 1;  // The viewport's pixels for one of GLFW's screen coordinates.
  bool hasGamepad_ = false;
};

}  // namespace coppice::detail
