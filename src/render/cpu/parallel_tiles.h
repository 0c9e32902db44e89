#pragma once

#include <algorithm>
#include <atomic>

#include "coppice/core/parallel.h"

namespace coppice::detail::render::cpu {

/// Calls `body(index)` for each index. Tiles differ greatly in cost, so each thread takes the next
/// one as it comes free.
template <class Body>
void parallelForDynamic(std::size_t count, const Body& body) {
  std::atomic<std::size_t> next = 0;
  parallelFor(std::min<std::size_t>(count, threadCount()), 1, [&](std::size_t, std::size_t) {
    for (std::size_t index = next++; index < count; index = next++) body(index);
  });
}

}  // namespace coppice::detail::render::cpu
