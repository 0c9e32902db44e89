#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

#include "coppice/geometry/image_data.h"
#include "coppice/scene/culler.h"
#include "coppice/scene/path.h"
#include "coppice/scene/view.h"

namespace coppice {

/// One frame in memory, in rows from the top. What `RenderOptions::outputs` left out is empty.
/// Depth, normals and ids are those of the nearest surface at each pixel's centre, and 0 where
/// there is none.
struct Picture {
  Size size{};
  ImageData color{};    ///< RGBA bytes: sRGB, with straight alpha.
  ImageData depth{};    ///< One float: the distance along the view axis.
  ImageData normals{};  ///< Three floats: the unit normal in the world.
  Array<std::uint32_t> ids{};
  /// For each id in `ids` but 0: its placement, or the node that has it as its fixed id.
  std::map<std::uint32_t, Path> paths{};
  View view{};  ///< As used, with its clip range fitted.
  FrameStats stats{};

  /// Writes `color` in the format that the extension names.
  void save(const std::filesystem::path& file) const;

  /// These throw if the pixel is outside the picture, or there are no ids.
  std::uint32_t idAt(int x, int y) const;
  Path pathAt(int x, int y) const;  ///< Empty for the background.
};

}  // namespace coppice
