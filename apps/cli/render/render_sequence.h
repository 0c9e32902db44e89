#pragma once

#include <memory>
#include <optional>
#include <string>

#include "coppice/scene/animator.h"

#include "render/camera_choice.h"

namespace coppice::cli {

/// The frames of one loop of a clip, of one turn around a scene, or of both at once.
class Sequence {
 public:
  struct Plan {
    int frames = 1;
    bool turns = false;
    std::shared_ptr<Animator> animator{};  ///< At the first frame's time. May be null.
    Size size{};
    std::string file{};  ///< For messages.
  };

  /// Looks at every frame, to find one framing that fits them all. The scene holds one model.
  Sequence(const Scene& scene, const CameraChoice& camera, Plan plan);

  /// Poses the scene for a frame, and returns its view.
  View show(int frame) const;

  /// The frames a second at which the clip runs at its own speed, if there is one that lasts.
  std::optional<double> naturalRate() const;

 private:
  double clipDuration() const;
  void pose(int frame) const;
  Mat4 turnAt(int frame) const;
  Box boundsOverTime() const;
  View viewOfAllFrames() const;

  const Scene& scene_;
  const CameraChoice& camera_;
  Plan plan_;
  double startTime_ = 0;
  Vec3 pivot_{0};
  View firstView_;
};

}  // namespace coppice::cli
