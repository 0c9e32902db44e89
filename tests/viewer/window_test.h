#pragma once

#include <functional>

#include "coppice/viewer/viewer.h"

#include "support/expect.h"
#include "support/fleet.h"
#include "support/x_display.h"

namespace coppice::test {

/// A real window on the fleet. There is no window manager, so it lies at the display's corner.
class Window : public testing::Test, protected Fleet {
 protected:
  void SetUp() override {
    viewer_.setRenderOptions({.samples = 1, .background = Rgba(0, 0, 0, 1)});
    viewer_.setView(frontView());
    viewer_.onDrawn([this](const FrameStats& stats) {
      ++pictures_;
      stats_ = stats;
    });
    ASSERT_TRUE(shows(shipColor, 3 * shipPixels));
  }

  bool runUntil(const std::function<bool()>& condition) {
    return eventually([&] {
      viewer_.step();
      return condition();
    });
  }

  /// Sends input, and runs until all of it has had its frame.
  void send(const std::string& commands) {
    xdotool(commands + " keydown F12");
    ASSERT_TRUE(runUntil([&] { return viewer_.input().held(Key::F12); }));
    xdotool("keyup F12");
    ASSERT_TRUE(runUntil([&] { return !viewer_.input().held(Key::F12); }));
  }

  bool shows(const Color& color, int pixels) {
    return runUntil([&] { return pixelsOf(screen(), color) == pixels; });
  }

  ImageData screen() const { return screenshot(viewer_.pictureSize()); }

  OwnDisplay display_;
  Viewer viewer_{scene, {.size = pictureSize}};
  int pictures_ = 0;
  FrameStats stats_;
};

}  // namespace coppice::test
