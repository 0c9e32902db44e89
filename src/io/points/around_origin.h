#pragma once

#include <utility>

#include "io/mesh/origin.h"

namespace coppice::detail {

/// Gives what `read(origin)` does, which has `positions`, and the origin. That is zero, unless the
/// positions turn out to lie far away, and are then read again.
template <class Read>
auto readAroundOrigin(const Read& read) {
  auto result = read(Vec3(0));
  const Vec3 origin = originFor(finiteBounds(result.positions));
  if (origin != Vec3(0)) {
    result = {};
    result = read(origin);
  }
  return std::pair(std::move(result), origin);
}

}  // namespace coppice::detail
