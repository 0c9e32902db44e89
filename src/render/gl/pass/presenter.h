#pragma once

#include "render/develop.h"
#include "render/gl/light/environment_map.h"
#include "render/gl/screen_programs.h"
#include "render/gl/target.h"

namespace coppice::detail::render::gl {

/// The last pass: it averages the samples, puts the background behind them, and encodes as sRGB.
class Presenter {
 public:
  Presenter(ScreenPrograms& screen, EnvironmentMap& environment)
      : screen_(&screen), environment_(&environment) {}

  /// With premultiplied alpha.
  void toFramebuffer(const Target& drawn, const Backdrop& backdrop, GLuint framebuffer);

  /// With straight alpha.
  void toImage(const Target& drawn, const Backdrop& backdrop, std::span<std::uint8_t> pixels);

 private:
  void run(const Target& drawn, const Backdrop& backdrop, bool premultiply);

  ScreenPrograms* screen_;
  EnvironmentMap* environment_;
  Target image_;
};

}  // namespace coppice::detail::render::gl
