#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coppice/core/error.h"
#include "coppice/render/render_options.h"
#include "coppice/scene/culler.h"
#include "coppice/scene/input.h"
#include "coppice/scene/overlay.h"
#include "coppice/scene/pick.h"

namespace coppice {

namespace detail {
class ViewportHost;
}

/// What steers the built-in camera: `OrbitControls`, `FlyControls`, or the program alone.
enum class Navigation { Orbit, Fly, Off };

struct MouseEvent {
  enum class Type {
    Press,
    Drag,  ///< A motion with `button` held.
    Release,
    Hover,  ///< A motion with no button held.
    Wheel,
  };

  Type type = Type::Hover;
  MouseButton button = MouseButton::Left;
  Vec2 pixel{0};   ///< Where the pointer is, as `Viewport::pick` takes it.
  Vec2 motion{0};  ///< In pixels since the last event; for the wheel, in notches.
};

/// The effects that make a model's form easy to read, as in `coppice view` and the editor: the
/// occlusion and the ground. A scene that brings its own look keeps it.
EffectOptions inspectionEffects(const Scene& scene);

/// What `Viewer` and `SceneWidget` have in common: a live picture of a scene. It runs the scene's
/// frames, and draws only when the picture would change. A scene may have several. If it ends
/// first, they show an empty one. Its grid, highlight and captions are its own, and are not in the
/// scene.
///
/// Its pixels are those of a screen of the usual density, whatever the screen's own is.
class Viewport {
 public:
  Viewport(const Viewport&) = delete;
  Viewport& operator=(const Viewport&) = delete;
  virtual ~Viewport();

  Scene& scene() const;
  Size pictureSize() const;
  /// What the next frame's behaviours will see.
  const Input& input() const;

  /// Their size, view, pixel ratio and outputs are ignored.
  const RenderOptions& renderOptions() const;
  void setRenderOptions(const RenderOptions& options);

  // The camera. The built-in one frames the scene in the first frame that has something to show.

  /// Through the camera in use.
  const View& view() const;
  /// These three switch to the built-in camera, and place it.
  void setView(const View& view);
  /// Fills the picture with `subject`, or else the whole scene, from the present direction.
  void frame(const Path& subject = {});
  /// Frames the whole scene from the default direction.
  void resetView();

  /// The camera node in use, or an empty path for the built-in camera, which also takes over if the
  /// path goes stale. The mouse and the keys do not move a camera node.
  const Path& camera() const;
  void setCamera(const Path& camera);

  Navigation navigation() const;
  void setNavigation(Navigation navigation);

  /// What is seen at a pixel.
  std::optional<Hit> pick(const Vec2& pixel, const PickOptions& options = {}) const;

  // What the viewport draws over the scene.

  /// A floor grid at height 0. It is sized to the scene now, and whenever the camera frames.
  bool gridVisible() const;
  void setGridVisible(bool visible);

  /// The last frame's statistics, as the caption at the top right.
  bool statisticsVisible() const;
  void setStatisticsVisible(bool visible);

  /// Outlines what is at and below one placement. An empty or stale path outlines nothing.
  const Path& highlight() const;
  void setHighlight(const Path& path);

  /// Shows text on a panel; empty text removes it. Long lines wrap, and a tab starts a second
  /// column.
  void setCaption(Anchor place, const std::string& text, const Rgba& color = Rgba(1));

  // Handlers. Each replaces the one before.

  /// Sees the mouse first, and returns true to keep the event from the built-in camera and from
  /// `onClick`. Taking a press takes its drag and its release too. Behaviours see it either way.
  void onMouse(std::function<bool(const MouseEvent&)> handler);
  /// After the left button has gone down and up in one place, with what is there.
  void onClick(std::function<void(const std::optional<Hit>&)> handler);
  /// When a key goes down.
  void onKey(std::function<void(Key)> handler);
  /// After each picture. The counts leave out the grid and the captions. A handler that always
  /// changes the scene keeps the window from sleeping.
  void onDrawn(std::function<void(const FrameStats&)> handler);
  /// With the `Renderer::warnings` of the first picture that has any. Set it again to hear of more.
  void onWarnings(std::function<void(const std::vector<Warning>&)> handler);

 private:
  friend class RasterSceneWidget;
  friend class SceneWidget;
  friend class Viewer;

  explicit Viewport(Scene& scene);

  std::unique_ptr<detail::ViewportHost> host_;
};

}  // namespace coppice
