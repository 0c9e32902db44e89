#include "render/sky_choice.h"

#include <cmath>

#include "coppice/scene/search.h"
#include "coppice/scene/sky.h"

#include "common/values.h"

namespace coppice::cli {
namespace {

Vec2 parseSun(const std::string& text) {
  const std::vector<double> angles = parseNumbers(text, 2, 2, "AZIMUTH,ELEVATION");
  if (std::abs(angles[1]) > 90) refuse(text, "AZIMUTH,ELEVATION with an elevation from -90 to 90");
  return {radians(std::remainder(angles[0], 360)), radians(angles[1])};
}

}  // namespace

OptionGroup SkyChoice::options() {
  OptionGroup group{
      "Physical sky (each option switches it on, or changes the scene's own)",
      {{"--sky", "", "Light the scene with a sky and its sun, and show them", setsTrue(wanted_)},
       {"--sun", "AZIMUTH,ELEVATION", "In degrees, from -Z towards +X and up (default: -126,40)",
        [this](Arg text) { sun_ = parseSun(text); }},
       {"--haze", "DISTANCE", "Where haze leaves 37% of a surface's light (default: 0, for none)",
        [this](Arg text) { haze_ = parseAmount(text); }},
       {"--clouds", "COVER", "From 0 (default) to 1",
        [this](Arg text) { clouds_ = parseAmount(text, 1); }}}};
  for (Option& option : group.options) option.excludes = {"--environment"};
  return group;
}

std::optional<SkyData> SkyChoice::sky(const Scene& scene) const {
  if (!wanted_ && !sun_ && !haze_ && !clouds_) return std::nullopt;
  const auto own = find<Sky>(scene.root());
  SkyData data = own ? own->data() : SkyData();
  if (sun_) {
    data.sunAzimuth = static_cast<float>(sun_->x);
    data.sunElevation = static_cast<float>(sun_->y);
  }
  data.hazeDistance = haze_.value_or(data.hazeDistance);
  data.cloudCover = clouds_.value_or(data.cloudCover);
  data.backdrop = data.backdrop || wanted_;
  return data;
}

}  // namespace coppice::cli
