#pragma once

#include "render/gl/api/screen_programs.h"
#include "render/gl/api/target.h"
#include "render/gl/cache/environment_map.h"
#include "render/gl/pass/color_pass.h"
#include "render/gl/pass/read_back.h"
#include "render/light/post_process.h"
#include "render/screen/screen_plan.h"

namespace coppice::detail::render::gl {

/// The last pass. It tone maps, fogs and dithers each sample of the opaque world, and puts the rest
/// over it. Then it averages the samples, puts the background behind them, and encodes as sRGB.
class Presenter {
 public:
  Presenter(ScreenPrograms& screen, EnvironmentMap& environment, ReadBack& readBack)
      : screen_(&screen), environment_(&environment), readBack_(&readBack) {}

  /// With premultiplied alpha.
  void toFramebuffer(const ColorPass& drawn, const Backdrop& backdrop, const ScreenPlan& plan,
                     GLuint framebuffer);

  /// With straight alpha. It only starts the read.
  void toImage(const ColorPass& drawn, const Backdrop& backdrop, const ScreenPlan& plan,
               std::span<std::uint8_t> pixels);

  /// For `Buffer::Scene`, which is the bound target. Its light stays linear.
  void toScene(const Target& samples, Backdrop backdrop, ScreenPlan plan);

 private:
  struct Source {
    const Target* radiance;
    const Target* display;
    PostProcess postProcess;
  };

  static Source sourceOf(const ColorPass& drawn) {
    return {&drawn.radiance(), drawn.display(), drawn.postProcess()};
  }

  void run(const Source& drawn, const Backdrop& backdrop, const ScreenPlan& plan, bool premultiply);

  ScreenPrograms* screen_;
  EnvironmentMap* environment_;
  ReadBack* readBack_;
  Target image_;
};

}  // namespace coppice::detail::render::gl
