#pragma once

#include <cstdint>
#include <functional>

#include "coppice/render/renderer.h"
#include "coppice/scene/frame_loop.h"

#include "viewport/event_router.h"
#include "viewport/navigator.h"
#include "viewport/overlay_scene.h"

namespace coppice::detail {

/// All of a window that needs no toolkit. The toolkit feeds it events, calls `tick` while it
/// `wantsTick` and `draw` when its `pictureIsStale`, and otherwise sleeps.
class ViewportHost {
 public:
  explicit ViewportHost(Scene& scene) : scene_(SceneHandle::of(scene)) {}
  ViewportHost(const ViewportHost&) = delete;
  ViewportHost& operator=(const ViewportHost&) = delete;
  ~ViewportHost() = default;

  Scene& scene() const { return scene_->get(); }
  /// As `Scene::onPost`, but it lasts when the scene is replaced. An empty function ends it.
  void onPost(std::function<void()> wake);
  FrameLoop& loop() { return loop_; }
  Navigator& navigator() { return navigator_; }
  EventRouter& events() { return events_; }
  OverlayScene& overlays() { return overlays_; }

  const RenderOptions& options() const { return options_; }
  void setOptions(const RenderOptions& options);
  void onDrawn(std::function<void(const FrameStats&)> handler) { drawn_ = std::move(handler); }
  void onWarnings(std::function<void(const std::vector<Warning>&)> handler) {
    warned_ = std::move(handler);
  }

  /// In the screen's own pixels, of which `pixelRatio` make one of the viewport's.
  void resize(Size pixels, double pixelRatio);

  bool wantsTick() const { return loop_.wantsFrame() || navigator_.wantsTick(); }
  /// Runs a frame without drawing it, and returns whether that changed the picture.
  bool tick();
  /// In this window or another: a behaviour may open a dialog, which runs the event loop.
  bool sceneIsInFrame() const;

  bool pictureIsStale() const { return damaged_ || picture_ != currentKey(); }
  /// For when the window has lost its pixels.
  void damage() { damaged_ = true; }
  void draw(Renderer& renderer, std::uint32_t framebuffer);
  /// The same into memory, with a headless renderer. The result has only colour.
  Picture render(Renderer& renderer);

 private:
  /// What a picture depends on, beside the options.
  struct PictureKey {
    std::uint64_t generation = 0;
    std::uint64_t scene = 0;
    std::uint64_t overlayRevision = 0;
    std::uint64_t drawings = 0;
    Mat4 worldFromCamera{1};
    Lens lens{};
    Layers layers = 0;
    bool fitClipRange = false;

    bool operator==(const PictureKey&) const = default;
  };

  PictureKey currentKey() const;
  void drawWith(Renderer& renderer, const std::function<FrameStats(const RenderOptions&)>& paint);
  /// Lets go of what belonged to a scene that has ended or been assigned to.
  void followReplacedScene();

  std::shared_ptr<SceneHandle> scene_;
  std::uint64_t generation_ = scene_->generation();
  std::function<void()> wake_;
  Connection posted_;
  FrameLoop loop_{scene()};
  Navigator navigator_{*scene_, loop_};
  EventRouter events_{loop_.input(), navigator_.input()};
  OverlayScene overlays_;
  RenderOptions options_;
  std::function<void(const FrameStats&)> drawn_;
  std::function<void(const std::vector<Warning>&)> warned_;  // Empty once it has been called.
  PictureKey picture_;
  bool damaged_ = true;
  // What behaviours draw has no revision, so each frame with any counts as a change.
  std::uint64_t drawings_ = 0;
};

}  // namespace coppice::detail
