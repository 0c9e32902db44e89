#pragma once

#include <array>
#include <cstddef>

#include "coppice/geometry/geometry.h"
#include "coppice/procgeo/c_api.h"

namespace coppice::detail {

static_assert(sizeof(CoppiceInstance) == sizeof(InstanceTransform) &&
              offsetof(CoppiceInstance, rotation) == offsetof(InstanceTransform, rotation) &&
              offsetof(CoppiceInstance, scale) == offsetof(InstanceTransform, scale));

/// In the order of `CoppiceElements`.
template <class MaybeConstGeometry>
auto attributeSetsOf(MaybeConstGeometry& geometry) {
  auto& surface = geometry.surface;
  return std::array{&surface.pointAttributes,         &surface.edgeAttributes,
                    &surface.faceAttributes,          &surface.cornerAttributes,
                    &geometry.curves.pointAttributes, &geometry.curves.curveAttributes,
                    &geometry.points.attributes,      &geometry.instances.attributes};
}

}  // namespace coppice::detail
