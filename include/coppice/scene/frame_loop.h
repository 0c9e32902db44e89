#pragma once

#include <cstdint>
#include <memory>

#include "coppice/scene/behaviour.h"

namespace coppice {

struct FrameLoopOptions {
  double step = 1.0 / 60;  ///< Of the fixed clock, and of the first `tick` after a sleep.
  /// A slower `tick` advances by only this much, so that a stall makes no leap.
  double longestStep = 0.25;
};

/// Runs a scene's frames: posted edits, then the phases of its behaviours. Any picture made
/// afterwards shows the result. It needs no window. It follows a scene that is moved, and has an
/// empty one once that has ended.
///
/// An exception from a phase ends that frame and passes to the caller. The next runs as usual.
class FrameLoop {
 public:
  explicit FrameLoop(Scene& scene, const FrameLoopOptions& options = {});
  FrameLoop(FrameLoop&& other) noexcept;
  FrameLoop& operator=(FrameLoop&& other) noexcept;
  ~FrameLoop();

  /// Feed this between frames.
  Input& input();

  /// The camera that the phases are given.
  const View& view() const;
  void setView(const View& view);
  /// Takes the view from a camera node, before each frame and again after `update`, until the next
  /// `setView`. While the camera is hidden or gone, the last view stays.
  void setCamera(const Path& camera);
  /// Empty unless the view is taken from a camera node.
  const Path& camera() const;

  /// Of the picture: 1280 × 720 at first.
  Size size() const;
  void setSize(Size size);

  /// The sum of the steps that all of the scene's loops have made.
  double time() const;

  // On a fixed clock.

  /// Runs one frame, with the options' step or with this one, which may be 0.
  void step();
  void step(double seconds);
  void step(double seconds, const View& view, Size size);
  /// Runs frames for exactly so long (the last may be short), or until a behaviour asks to quit.
  void runFor(double seconds);

  // On the wall clock, for a window.

  /// Runs one frame, for the time since the scene last advanced. When several loops show one scene,
  /// the one that last had input advances it, and the others run only `renderSetup` and `draw`.
  void tick();
  /// The step that a `tick` would advance by now, for steering a camera before it.
  double pendingStep() const;

  /// Whether a frame could differ from this loop's last: the scene, the view or the size has
  /// changed, an edit is posted, there is input, or a behaviour is not idle. See `Scene::onPost`.
  bool wantsFrame() const;

  bool quitRequested() const;
  void requestQuit(bool quit = true);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace coppice
