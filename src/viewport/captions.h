#pragma once

#include <map>
#include <memory>
#include <string>

#include "coppice/scene/overlay.h"
#include "coppice/scene/shape.h"

namespace coppice::detail {

/// Panels of text at the edges of a picture, one for each anchor.
class Captions {
 public:
  /// They are made below `parent`.
  explicit Captions(Group& parent);

  /// Empty text removes the panel.
  void set(Anchor anchor, const std::string& text, const Rgba& color);

  /// Wraps the lines anew for a picture of this width.
  void setPictureWidth(int pixels);

 private:
  struct Caption {
    std::string text;
    Rgba color;
    std::shared_ptr<ViewportOverlay> overlay;
  };

  void layOut(Anchor anchor, const Caption& caption) const;

  Group* parent_;
  std::shared_ptr<Shape> panel_;
  std::map<Anchor, Caption> captions_;
  int pictureWidth_ = 1280;
};

}  // namespace coppice::detail
