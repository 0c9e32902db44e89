#include "viewport/viewport_host.h"

#include <chrono>

#include "render/viewpoint.h"
#include "scene/loop/stage.h"

namespace coppice::detail {

void ViewportHost::setOptions(const RenderOptions& options) {
  RenderOptions kept = options;
  kept.size = options_.size;
  kept.pixelRatio = options_.pixelRatio;
  options_ = std::move(kept);
  damage();
}

void ViewportHost::resize(Size pixels, double pixelRatio) {
  if (pixels.width < 1 || pixels.height < 1) return;
  if (pixels != options_.size || pixelRatio != options_.pixelRatio) damage();
  options_.size = pixels;
  options_.pixelRatio = pixelRatio;
  loop_.setSize(render::layoutSize(options_));
  navigator_.pictureHasSize();
  furnishings_.captions().setPictureWidth(loop_.size().width);
}

bool ViewportHost::sceneIsInFrame() const { return stageOf(*scene_).inFrame; }

bool ViewportHost::tick() {
  const Subject before = present();
  navigator_.steer();
  loop_.tick();
  drawings_ = stageOf(*scene_).drawings.all().empty() ? 0 : drawings_ + 1;
  if (navigator_.settle() && furnishings_.gridVisible()) furnishings_.showGrid(true, *scene_);
  return present() != before;
}

void ViewportHost::draw(Renderer& renderer, std::uint32_t framebuffer) {
  // Before drawing, so that a picture that fails is not tried again until something changes.
  picture_ = present();
  damaged_ = false;

  RenderOptions options = options_;
  options.view = loop_.view();
  const auto start = std::chrono::steady_clock::now();
  const FrameStats stats = renderer.draw(*scene_, options, framebuffer, furnishings_.furniture());
  picture_.scene = scene_->revision();  // Drawing runs the edits that were posted meanwhile.

  if (furnishings_.statisticsVisible()) {
    renderer.finish();
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    damaged_ = furnishings_.recordStatistics(stats, time.count());
    picture_.furniture = furnishings_.revision();
  }
  if (const auto handler = drawn_) handler(stats);
}

ViewportHost::Subject ViewportHost::present() const {
  const View& view = loop_.view();
  return {scene_->revision(), furnishings_.revision(), drawings_, view.worldFromCamera, view.lens,
          view.layers,        view.fitClipRange};
}

}  // namespace coppice::detail
