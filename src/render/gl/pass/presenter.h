#pragma once

#include "render/gl/light/environment_map.h"
#include "render/gl/target.h"
#include "scene/frame/frame.h"

namespace coppice::detail::render::gl {

/// The last pass: it averages the samples, puts the background behind them, and encodes as sRGB.
class Presenter {
 public:
  Presenter(ScreenPrograms& screen, EnvironmentMap& environment)
      : screen_(&screen), environment_(&environment) {}

  /// With premultiplied alpha.
  void toFramebuffer(const Target& drawn, const Frame& frame, const RenderOptions& options,
                     GLuint framebuffer);

  /// With straight alpha.
  ImageData toImage(const Target& drawn, const Frame& frame, const RenderOptions& options);

 private:
  void run(const Target& drawn, const Frame& frame, const RenderOptions& options, bool premultiply);

  ScreenPrograms* screen_;
  EnvironmentMap* environment_;
  Target image_;
};

}  // namespace coppice::detail::render::gl
