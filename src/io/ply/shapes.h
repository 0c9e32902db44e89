#pragma once

#include "io/ply/records.h"
#include "io/points/cloud.h"

namespace coppice::detail::ply {

/// Adds a shape for each texture that faces use, and the edges as lines. Vertices with neither
/// faces nor edges become points.
void addShapes(Source& source, const Header& header, Records records, Group& parent);

void addCloud(Source& source, Cloud cloud, Group& parent);

}  // namespace coppice::detail::ply
