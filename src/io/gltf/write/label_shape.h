#pragma once

#include <memory>

#include "coppice/scene/label.h"
#include "coppice/scene/shape.h"

namespace coppice::detail::gltf {

/// A textured rectangle that looks like a label in the world. Null for one on the screen, or with
/// nothing to show.
std::shared_ptr<Shape> shapeOfLabel(const Label& label);

}  // namespace coppice::detail::gltf
