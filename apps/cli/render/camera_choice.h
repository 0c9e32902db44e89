#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coppice/scene/scene.h"
#include "coppice/scene/view.h"

#include "command.h"

namespace coppice::cli {

/// The camera options. Whatever they leave open is taken from a view that frames the scene. If they
/// place no camera, a graph's first one is used.
class CameraChoice {
 public:
  /// They refer to this object.
  OptionGroup options();

  /// Throws `WrongUsage` if the options contradict each other.
  void check() const;

  /// What the sky and the default view should take as up, given what the file says.
  Axis upAxis(Axis ofFile) const;

  /// `file` is for messages.
  View view(const Scene& scene, Size size, const std::string& file) const;

  /// Whether it is one of the scene's own, which a clip may move.
  bool isInScene() const { return camera_.has_value(); }
  const std::optional<Vec3>& target() const { return target_; }

 private:
  Lens withChosenLens(Lens lens, Size size) const;
  View placedView(const Scene& scene, Size size) const;

  std::optional<Vec3> eye_;
  std::optional<Vec3> target_;
  std::optional<Vec3> up_;
  std::optional<double> fieldOfView_;
  std::optional<Intrinsics> intrinsics_;
  std::optional<LensModel> model_;
  std::vector<double> distortion_;
  std::optional<std::string> camera_;
};

}  // namespace coppice::cli
