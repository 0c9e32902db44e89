#pragma once

#include <memory>

#include "render/cpu/truth_job.h"
#include "render/device/backend.h"

namespace coppice::detail::render::cpu {

/// The rasteriser. It draws into memory only, and cannot run a `ShaderMaterial`.
class RasterBackend : public Backend {
 public:
  using Backend::draw;
  /// It follows a `Job` of the same frame, whichever back end drew that.
  virtual void draw(TruthJob& job) = 0;
};

std::unique_ptr<RasterBackend> makeBackend();

}  // namespace coppice::detail::render::cpu
