#pragma once

#include <span>

#include "render/gl/draw/painter.h"
#include "render/gl/target.h"
#include "render/shot.h"

namespace coppice::detail::render::gl {

/// Draws and reads back depth, normals and ids, with one sample a pixel.
class DataPass {
 public:
  explicit DataPass(Painter& painter) : painter_(&painter) {}

  /// Fills in those of the shot's buffers that it has, and its list of ids.
  void run(Shot& shot);

 private:
  void draw(const Frame& frame, std::span<const Batch> batches, Size size);

  Painter* painter_;
  Target target_;
};

}  // namespace coppice::detail::render::gl
