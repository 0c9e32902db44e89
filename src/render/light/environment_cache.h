#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "render/light/daylight.h"
#include "render/light/panorama.h"
#include "render/view/render_view.h"

namespace coppice::detail::render {

/// The panoramas and the physical skies that a renderer has used last.
class EnvironmentCache {
 public:
  /// What lights these views: the options' image, their sky, the scene's sky, or the built-in one.
  /// A physical sky also becomes the frames' `daylight`, until the next call.
  std::shared_ptr<const Panorama> select(std::span<RenderView> views,
                                         const Environment& environment);

 private:
  struct Entry {
    SkyData sky;
    DaylightBlock colors;
    std::shared_ptr<const Panorama> panorama;
  };

  const Entry& entryOf(SkyData sky);

  PanoramaCache panoramas_;
  std::vector<Entry> skies_;  // The latest first.
  std::optional<Atmosphere> atmosphere_;
  std::optional<Daylight> daylight_;
};

}  // namespace coppice::detail::render
