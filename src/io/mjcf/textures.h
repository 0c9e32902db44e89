#pragma once

#include <memory>

#include "coppice/scene/texture.h"

#include "io/loading/image_queue.h"
#include "io/mjcf/cube_mapping.h"
#include "io/mjcf/description.h"

namespace coppice::detail::mjcf {

struct TextureAsset {
  std::shared_ptr<Image> image{};  ///< Null if its file is missing.
  Mapping mapping = Mapping::Flat;
  Vec2f flip{1};
};

/// With `queue`, a plain file is decoded later. Without, the image has its pixels at once.
TextureAsset readTexture(const Description& model, RobotElement element, ImageQueue* queue);

}  // namespace coppice::detail::mjcf
