#pragma once

#include "coppice/render/render_options.h"

#include "render/light/atmosphere.h"
#include "render/light/sky.h"
#include "render/shading/daylight_block.h"
#include "scene/frame/frame.h"

namespace coppice::detail::render {

/// The colours of a sky of intensity 1, exposed for a picture. The haze is left unset.
DaylightBlock daylightColorsOf(const SkyData& sky, const Atmosphere& atmosphere);

/// The sky and its clouds over ground of this albedo, with no sun.
ImageData daylightPanorama(const DaylightBlock& colors, const Color& groundAlbedo);

/// The light of such a panorama, with less of its blue, as an eye that is used to it sees shade.
Irradiance whiteBalanced(Irradiance irradiance);

/// A physical sky as one frame has it.
struct Daylight {
  Daylight(const DaylightBlock& colors, const SkyData& sky, const Environment& environment,
           Axis up);

  DaylightBlock block;
  Mat3 skyFromWorld;
  Vec3f sunDirection;  ///< The way that it shines, in the world.
  Color sunColor;      ///< Black once it has set.
  bool isBackdrop;
};

/// The options' sky, or else the scene's. Null if there is neither, or a panorama takes its place.
const SkyData* physicalSkyOf(const Frame& frame, const Environment& environment);

/// For the sky or the panorama that lights the frame.
Mat3 skyFromWorld(const Frame& frame, const Environment& environment);

}  // namespace coppice::detail::render
