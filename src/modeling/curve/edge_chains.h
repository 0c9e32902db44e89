#pragma once

#include <cstdint>
#include <span>

#include "coppice/geometry/geometry.h"

namespace coppice::modeling {

/// The selected edges as curves, which end wherever other than two of them meet. With
/// `bordersOnly`, only edges with a single face count.
Curves chainEdges(const Surface& surface, std::span<const std::uint8_t> selected, bool bordersOnly);

}  // namespace coppice::modeling
