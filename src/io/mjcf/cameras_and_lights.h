#pragma once

#include <memory>

#include "coppice/scene/camera.h"
#include "coppice/scene/light.h"

#include "io/mjcf/attributes.h"

namespace coppice::detail::mjcf {

/// Both look along their −Z.
std::shared_ptr<Camera> readCamera(const Attributes& camera, double nearClip, double farClip);
/// Null for a light that is only an image.
std::shared_ptr<Light> readLight(const Attributes& light);

}  // namespace coppice::detail::mjcf
