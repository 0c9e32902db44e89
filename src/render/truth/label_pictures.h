#pragma once

#include <cstdint>
#include <span>

#include "coppice/render/labels.h"

#include "render/truth/surfaces.h"

namespace coppice::detail::render {

/// Turns surfaces into the three pictures of `Labels`, and into the objects' visible masks.
class LabelPainter {
 public:
  /// `instances` has the instance, or 0, of each of `surfaces.rows`. `labels.objects` is complete
  /// but for the visible masks.
  void paint(const Surfaces& surfaces, std::span<const std::uint32_t> instances,
             const PlacementTable& table, Labels& labels);

 private:
  ArrayPool<std::uint32_t> classes_;
  ArrayPool<std::uint32_t> instances_;
  ArrayPool<std::uint32_t> links_;
};

/// Adds a run that follows all of a mask's in reading order, and may touch the last.
inline void appendRun(Mask& mask, const PixelRun& run) {
  if (!mask.runs.empty() && mask.runs.back().y == run.y && mask.runs.back().right >= run.left) {
    mask.runs.back().right = run.right;
  } else {
    mask.runs.push_back(run);
  }
}

}  // namespace coppice::detail::render
