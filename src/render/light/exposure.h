#pragma once

#include <functional>
#include <optional>

#include "render/view/render_view.h"

namespace coppice::detail::render {

/// Lights a view and draws it into its `pixels`.
using DrawView = std::function<void(RenderView&, const RenderOptions&)>;

/// The factor that brings the light in a frame's view into range. Empty if nothing in view takes
/// light. It draws a few small pictures.
std::optional<float> meterExposure(const Frame& frame, const RenderOptions& options,
                                   const DrawView& draw);

/// A window's metered exposure. It holds while the camera and the scene move, so that it neither
/// flickers nor costs anything, and is metered again only when the scene is lit very differently.
class HeldExposure {
 public:
  /// It also keeps some light of the built-in sky, or what strong lamps miss would be black.
  void apply(RenderOptions& options, const Frame& frame, const DrawView& draw);
  void release() { *this = {}; }

 private:
  struct Conditions {
    double power = 0;  ///< Of all the lights, and the environment.
    double size = 0;   ///< Of the scene.
    const void* light = nullptr;
    const void* panorama = nullptr;
  };

  float factorFor(const Frame& frame, const RenderOptions& options, const DrawView& draw);
  static Conditions conditionsOf(const Frame& frame, const RenderOptions& options);

  std::optional<Conditions> metered_;
  float factor_ = 1;
};

}  // namespace coppice::detail::render
