#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "coppice/core/box.h"

namespace coppice::modeling {

/// Calls `visit(first, second)` for each pair of boxes that meet, with `first < second`, in
/// ascending order. They are compared as floats, so give them room for that rounding.
void forEachOverlap(std::span<const Box> boxes,
                    const std::function<void(std::uint32_t, std::uint32_t)>& visit);

}  // namespace coppice::modeling
