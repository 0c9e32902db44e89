#include "viewport/viewport_host.h"

#include <chrono>

#include "render/view/viewpoint.h"
#include "scene/loop/scene_runtime.h"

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
  overlays_.captions().setPictureWidth(loop_.size().width);
}

bool ViewportHost::sceneIsInFrame() const { return runtimeOf(scene()).inFrame; }

void ViewportHost::onPost(std::function<void()> wake) {
  wake_ = std::move(wake);
  posted_ = wake_ ? scene().onPost(wake_) : Connection();
}

void ViewportHost::followReplacedScene() {
  if (std::exchange(generation_, scene_->generation()) == scene_->generation()) return;
  onPost(wake_);
  navigator_.setCamera({});
  overlays_.setHighlight({});
}

bool ViewportHost::tick() {
  const PictureKey before = currentKey();
  followReplacedScene();
  navigator_.steer();
  loop_.tick();
  drawings_ = SceneState::of(scene()).drawings.all().empty() ? 0 : drawings_ + 1;
  if (navigator_.afterFrame() && overlays_.gridVisible()) overlays_.showGrid(true, scene());
  return currentKey() != before;
}

void ViewportHost::draw(Renderer& renderer, std::uint32_t framebuffer) {
  drawWith(renderer, [&](const RenderOptions& options) {
    return renderer.draw(scene(), options, framebuffer, overlays_.overlay());
  });
}

Picture ViewportHost::render(Renderer& renderer) {
  Picture picture;
  drawWith(renderer, [&](const RenderOptions& options) {
    picture = renderer.drawToMemory(scene(), options, overlays_.overlay());
    return picture.stats;
  });
  return picture;
}

void ViewportHost::drawWith(Renderer& renderer,
                            const std::function<FrameStats(const RenderOptions&)>& paint) {
  // Before drawing, so that a picture that fails is not tried again until something changes.
  picture_ = currentKey();
  damaged_ = false;

  RenderOptions options = options_;
  options.view = loop_.view();
  const auto start = std::chrono::steady_clock::now();
  const FrameStats stats = paint(options);
  picture_.scene = scene().revision();  // Drawing runs the edits that were posted meanwhile.

  if (overlays_.statisticsVisible()) {
    renderer.finish();
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    damaged_ = overlays_.recordStatistics(stats, time.count());
    picture_.overlayRevision = overlays_.revision();
  }
  if (const std::vector<Warning> warnings = renderer.warnings(); warned_ && !warnings.empty()) {
    std::exchange(warned_, nullptr)(warnings);
  }
  if (const auto handler = drawn_) handler(stats);
}

ViewportHost::PictureKey ViewportHost::currentKey() const {
  const View& view = loop_.view();
  return {scene_->generation(), scene().revision(), overlays_.revision(), drawings_,
          view.worldFromCamera, view.lens,          view.layers,          view.fitClipRange};
}

}  // namespace coppice::detail
