#pragma once

#include "coppice/scene/input.h"
#include "coppice/scene/view.h"

namespace coppice {

/// Moves a view around a point. The view holds the pose, so it may be replaced at any time.
struct OrbitControls {
  Vec3 target{0};  ///< Panning moves it.
  Axis up = Axis::Y;
  double turnPerHeight = pi;   ///< The angle for a drag as long as the picture is high.
  double zoomPerNotch = 1.15;  ///< Each notch of the wheel divides the distance by this.
  double minDistance = 1e-6;
  double maxDistance = 1e12;

  /// Applies one frame's input, and returns whether the view changed. A left drag or the right
  /// stick turns; a right, middle or shifted left drag pans; the wheel or the triggers zoom.
  bool steer(View& view, const Input& input, Size size, double step);

  /// Moves the eye anticlockwise about `up`, then higher. It stops short of the poles.
  void turn(View& view, double yaw, double pitch) const;
  /// Slides the view and the target, so that what is at the target's depth moves by `pixels`.
  void pan(View& view, const Vec2& pixels, Size size);
  /// Multiplies the distance, or the height of an orthographic lens.
  void zoom(View& view, double factor) const;
};

/// Moves a view as if flying.
struct FlyControls {
  double speed = 5;  ///< Metres a second. The wheel changes it.
  Axis up = Axis::Y;
  double turnPerHeight = pi / 2;  ///< The angle for a drag as long as the picture is high.
  double boost = 4;               ///< Multiplies the speed while Shift is held.

  /// Applies one frame's input, and returns whether the view changed. W, A, S, D, the arrows or the
  /// left stick move; Q and E or the triggers sink and rise; a drag or the right stick looks
  /// around.
  bool steer(View& view, const Input& input, Size size, double step);

  /// Looks to the left, then higher. It stops short of the poles.
  void turn(View& view, double yaw, double pitch) const;
  /// By metres: x to the view's right, y along `up`, and z the way that it looks.
  void move(View& view, const Vec3& distances) const;
};

}  // namespace coppice
