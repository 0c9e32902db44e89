#pragma once

#include <optional>

#include "coppice/geometry/sky_data.h"
#include "coppice/scene/scene.h"

#include "command.h"

namespace coppice::cli {

/// The options of the physical sky.
class SkyChoice {
 public:
  /// They refer to this object, and follow the option `--environment`.
  OptionGroup options();

  /// The scene's sky, or else the default one, as the options change it. Nothing without options.
  std::optional<SkyData> sky(const Scene& scene) const;

 private:
  bool wanted_ = false;
  std::optional<Vec2> sun_;
  std::optional<float> haze_;
  std::optional<float> clouds_;
};

}  // namespace coppice::cli
