#include "coppice/geometry/sky_data.h"

#include <fmt/core.h>

#include "coppice/core/error.h"

namespace coppice {

void validate(const SkyData& sky) {
  const auto require = [](const char* name, float value, float least, float most) {
    if (value >= least && value <= most) return;
    throw UsageError(
        fmt::format("the sky's {} is {}, but must be from {} to {}", name, value, least, most));
  };
  constexpr float huge = 1e30F;
  constexpr auto rightAngle = static_cast<float>(pi / 2);
  require("sun azimuth", sky.sunAzimuth, -huge, huge);
  require("sun elevation, in radians,", sky.sunElevation, -rightAngle, rightAngle);
  require("turbidity", sky.turbidity, 1, 10);
  for (int channel = 0; channel < 3; ++channel) {
    require("ground albedo", sky.groundAlbedo[channel], 0, 1);
  }
  require("haze distance", sky.hazeDistance, 0, huge);
  require("cloud cover", sky.cloudCover, 0, 1);
  require("intensity", sky.intensity, 0, 1e6F);
}

}  // namespace coppice
