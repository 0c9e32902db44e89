#pragma once

#include <optional>
#include <string_view>

#include "coppice/scene/node_ref.h"
#include "coppice/scene/point_property.h"

namespace coppice {

/// Replaces the colours of the point sets at and below `root` that have the property `name`, using
/// the viridis colour map. `normal[2]` names one of several components, and `x`, `y` and `z` are
/// coordinates in the space around `root`. A point whose value is NaN is grey.
///
/// `range` has the values for the map's dark and bright ends. By default they are the least and the
/// greatest of all the sets. It returns the range that it used, for a legend. If no set has the
/// property, it throws an error that lists those that they do have.
ValueRange colorPointsBy(NodeRef root, std::string_view name,
                         const std::optional<ValueRange>& range = {});

}  // namespace coppice
