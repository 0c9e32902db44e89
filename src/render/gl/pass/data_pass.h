#pragma once

#include <span>

#include "render/gl/draw/painter.h"
#include "render/gl/target.h"
#include "scene/frame/frame_builder.h"

namespace coppice::detail::render::gl {

/// Draws and reads back depth, normals and ids, with one sample a pixel.
class DataPass {
 public:
  DataPass(Painter& painter, const FrameBuilder& builder)
      : painter_(&painter), builder_(&builder) {}

  /// Fills in those of `picture`'s images that `outputs` asks for, and the paths of the ids.
  void run(const Frame& frame, std::span<const Batch> batches, const Outputs& outputs,
           Picture& picture);

 private:
  void draw(const Frame& frame, std::span<const Batch> batches, Size size);
  void readIds(Picture& picture) const;

  Painter* painter_;
  const FrameBuilder* builder_;
  Target target_;
};

}  // namespace coppice::detail::render::gl
