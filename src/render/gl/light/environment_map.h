#pragma once

#include <optional>

#include "render/gl/screen_programs.h"
#include "render/gl/state.h"
#include "render/light/sky.h"

namespace coppice::detail::render::gl {

/// What lighting needs of a panorama. Each part is made when first asked for, and kept until the
/// panorama changes.
class EnvironmentMap {
 public:
  EnvironmentMap(const Capabilities& capabilities, ScreenPrograms& screen, FrameStats& stats)
      : capabilities_(&capabilities), screen_(&screen), stats_(&stats) {}

  /// An empty image selects the built-in sky.
  void select(const ImageData& panorama);

  const Irradiance& irradiance();
  void bindPanorama(int textureUnit);

  /// Binds a cube map whose levels are blurred for rising roughness. It may change the target.
  void bindReflections();

 private:
  const ImageData& image() const { return chosen_.empty() ? builtInSky() : chosen_; }
  TextureObject prefiltered();

  const Capabilities* capabilities_;
  ScreenPrograms* screen_;
  FrameStats* stats_;
  ImageData chosen_;
  std::optional<Irradiance> irradiance_;
  std::optional<TextureObject> panorama_;
  std::optional<TextureObject> reflections_;
};

}  // namespace coppice::detail::render::gl
