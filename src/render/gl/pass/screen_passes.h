#pragma once

#include <map>
#include <span>
#include <vector>

#include "render/gl/api/pyramid.h"
#include "render/gl/pass/presenter.h"
#include "render/screen/screen_plan.h"

namespace coppice::detail::render::gl {

/// The passes of `screen/screen_plan.h`, on OpenGL. They change the target.
class ScreenPasses {
 public:
  ScreenPasses(const Capabilities& capabilities, Painter& painter, ScreenPrograms& programs,
               Presenter& presenter)
      : maxSamples_(capabilities.device.maxSamples),
        painter_(&painter),
        programs_(&programs),
        presenter_(&presenter),
        transparency_(painter) {}

  /// Once for all views. It changes the painter's view.
  void drawGround(const Ground& ground, const ScreenPlan& plan);

  /// Draws and binds what a view's picture reads. The painter's view must be set to it.
  void draw(const RenderView& view, const ScreenPlan& plan, const RenderOptions& options);

 private:
  void choose(const RenderView& view, Buffer buffer);
  void drawDepth(Buffer buffer, Size size, std::span<const Batch> batches, bool twoSided);
  void drawScene(const RenderView& view, const ScreenPlan& plan, const RenderOptions& options);
  void run(std::span<const FilterStep> steps, const ScreenPlan& plan);
  void bindAsInput(const BufferLevel& source, int textureUnit);

  int maxSamples_;
  Painter* painter_;
  ScreenPrograms* programs_;
  Presenter* presenter_;
  Transparency transparency_;
  BufferObject block_;
  std::map<Buffer, Target> data_;
  std::map<Buffer, Pyramid> colors_;
  Target samples_;  // The scene, before its samples are averaged.
  std::vector<Batch> chosen_;
};

}  // namespace coppice::detail::render::gl
