#pragma once

#include <string>
#include <vector>

#include "coppice/render/picture.h"
#include "coppice/render/render_options.h"

#include "command.h"

namespace coppice::cli {

/// The files that a picture is saved to.
class PictureFiles {
 public:
  /// They refer to this object.
  OptionGroup options();

  /// What must be rendered for them. Throws `WrongUsage` if there are none, or two are the same.
  Outputs outputs() const;

  /// The video that the frames' colours go to, if any. `save` leaves that to the caller.
  const std::string& video() const { return video_; }

  /// The same for one of several frames: `a.png` becomes `a_0012.png`.
  PictureFiles numbered(int frame) const;

  /// Returns the names of the files written.
  std::vector<std::string> save(const Picture& picture) const;

 private:
  std::string color_;
  std::string video_;
  std::string depth_;
  std::string normals_;
  std::string ids_;
};

}  // namespace coppice::cli
