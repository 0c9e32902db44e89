#pragma once

#include <cstdint>
#include <vector>

#include "render/cpu/geometry/resources.h"
#include "render/cpu/tile_painter.h"
#include "render/cpu/truth_job.h"

namespace coppice::detail::render::cpu {

/// Draws a `TruthJob`. In each tile, it draws each object alone, into depth only, and clears only
/// what that touched. So all the silhouettes together cost about one picture of depth.
class TruthPass {
 public:
  void draw(Resources& resources, TruthJob& job);

 private:
  struct ObjectRun {
    std::uint32_t object;
    PixelRun run;
  };

  void drawSilhouettes(const TruthJob& job, int number, std::vector<ObjectRun>& runs) const;

  BinnedView binned_;
  std::vector<std::vector<ObjectRun>> runsByTile_;
};

}  // namespace coppice::detail::render::cpu
