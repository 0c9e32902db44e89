#pragma once

#include <optional>
#include <string>

#include "coppice/render/render_options.h"

#include "command.h"

namespace coppice::cli {

/// The options for light and effects, which `render` and `view` share.
class LookChoice {
 public:
  /// They refer to this object.
  OptionGroup lightOptions();
  OptionGroup effectOptions();

  /// `picture`, with what was chosen here. It reads the panorama.
  RenderOptions appliedTo(RenderOptions picture) const;

  bool hasExposure() const { return hasExposure_; }
  bool fitsExposure() const { return chosen_.autoExposure; }

 private:
  void setExposure(const std::string& text);

  RenderOptions chosen_;
  std::optional<std::string> panoramaFile_;
  bool hasExposure_ = false;
};

}  // namespace coppice::cli
