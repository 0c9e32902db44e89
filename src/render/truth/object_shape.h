#pragma once

#include "coppice/render/labels.h"
#include "coppice/scene/view.h"

namespace coppice::detail::render {

/// Fills in the poses, the bounds and the meshes of the object at `label.path`. It only reads the
/// scene, whose table must be up to date.
void describeShape(ObjectLabel& label, const View& view);

}  // namespace coppice::detail::render
