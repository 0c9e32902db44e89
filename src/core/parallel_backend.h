#pragma once

#include "coppice/core/parallel.h"

namespace coppice::detail {

/// Calls `function` once for each chunk, on oneTBB's threads or on plain ones.
void spreadChunks(std::size_t chunks, ChunkFunction function, const void* context);

}  // namespace coppice::detail
