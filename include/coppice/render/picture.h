#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "coppice/core/error.h"
#include "coppice/geometry/image_data.h"
#include "coppice/render/labels.h"
#include "coppice/scene/culler.h"
#include "coppice/scene/path.h"
#include "coppice/scene/view.h"

namespace coppice {

namespace detail::render {
struct Motion;
}

/// One frame in memory, in rows from the top. What `RenderOptions::outputs` left out is empty.
/// Depth, normals and ids are those of the nearest surface at each pixel's centre, and 0 where
/// there is none.
struct Picture {
  Size size{};
  ImageData color{};    ///< RGBA bytes: sRGB, with straight alpha.
  ImageData depth{};    ///< One float: along the view axis, unless the lens `measuresDistance`.
  ImageData normals{};  ///< Three floats: the unit normal in the world.
  Array<std::uint32_t> ids{};
  /// For each id in `ids` but 0: its placement, or the node that has it as its fixed id.
  std::map<std::uint32_t, Path> paths{};
  View view{};  ///< As used, with its clip range fitted.
  FrameStats stats{};
  float exposure = 1;  ///< As used. It gives the same picture again without `autoExposure`.
  std::vector<Warning> warnings{};  ///< What the picture lacks, such as some lights' shadows.
  std::optional<Labels> labels{};
  std::shared_ptr<const detail::render::Motion> motion{};  ///< For `opticalFlow`.

  /// Writes `color` in the format that the extension names.
  void save(const std::filesystem::path& file) const;

  /// These throw if the pixel is outside the picture, or there are no ids.
  std::uint32_t idAt(int x, int y) const;
  Path pathAt(int x, int y) const;  ///< Empty for the background.
};

/// The pictures of several views, stacked: each array holds one whole picture after another, laid
/// out as in `Picture`. An output that was left out, or written to `PixelBuffers`, is empty.
struct Pictures {
  Size size{};  ///< Of each picture.
  Array<std::uint8_t> color{};
  Array<float> depth{};
  Array<float> normals{};
  Array<std::uint32_t> ids{};
  std::map<std::uint32_t, Path> paths{};  ///< An id means the same in every view.
  std::vector<View> views{};
  FrameStats stats{};  ///< Summed over the views.
  float exposure = 1;  ///< As used, for all the views.
  std::vector<Warning> warnings{};
  std::vector<Labels> labels{};  ///< One for each view, as is `motion`.
  std::vector<std::shared_ptr<const detail::render::Motion>> motion{};
};

/// The program's own memory for stacked pictures. Each span is empty, or has exactly the samples
/// of its array in `Pictures`.
struct PixelBuffers {
  std::span<std::uint8_t> color{};
  std::span<float> depth{};
  std::span<float> normals{};
  std::span<std::uint32_t> ids{};
};

}  // namespace coppice
