#pragma once

#include "render/device/backend.h"
#include "render/gl/cache/light_buffer.h"
#include "render/gl/pass/color_pass.h"
#include "render/gl/pass/data_pass.h"
#include "render/gl/pass/presenter.h"
#include "render/gl/pass/screen_passes.h"
#include "render/gl/pass/shadow_maps.h"

namespace coppice::detail::render::gl {

/// The passes of a frame, and all that they keep on the device. Its context must be current when it
/// is made, used and destroyed.
class Pipeline {
 public:
  explicit Pipeline(Capabilities capabilities);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() = default;

  void run(const Job& job);
  void freeOrphans() { painter_.freeOrphans(); }

  std::size_t cachedObjects() const { return painter_.cachedObjects() + screen_.size(); }

 private:
  void draw(const RenderView& view, const ScreenPlan& plan, const Job& job);

  Capabilities capabilities_;
  FrameStats stats_;
  Painter painter_;
  ScreenPrograms screen_;
  EnvironmentMap environment_;
  ShadowMaps shadowMaps_;
  LightBuffer lighting_;
  ReadBack readBack_;
  DataPass data_;
  ColorPass color_;
  Presenter presenter_;
  ScreenPasses screenPasses_;
};

}  // namespace coppice::detail::render::gl
