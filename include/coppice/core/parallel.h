#pragma once

#include <cstddef>

namespace coppice {

/// How many threads Coppice works on, the caller's included. At first, one a core.
int threadCount();

/// Sets that number for the whole process; 0 restores the default.
void setThreadCount(int count);

namespace detail {
using ChunkFunction = void (*)(const void* context, std::size_t chunk);
void runChunks(std::size_t chunks, ChunkFunction function, const void* context);
}  // namespace detail

/// Calls `body(begin, end)` for each run of `grain` indices in `[0, count)`, in parallel, and
/// waits. The runs are the same on any number of threads, so `begin / grain` can index partial
/// results. Calls may nest. If a body throws, one of the exceptions is passed on.
template <class Body>
void parallelFor(std::size_t count, std::size_t grain, const Body& body) {
  if (grain == 0) grain = 1;
  if (count <= grain) {
    if (count > 0) body(std::size_t{0}, count);
    return;
  }
  const auto runChunk = [&](std::size_t chunk) {
    const std::size_t begin = chunk * grain;
    body(begin, count - begin > grain ? begin + grain : count);
  };
  detail::runChunks((count - 1) / grain + 1,
                    [](const void* context, std::size_t chunk) {
                      (*static_cast<decltype(&runChunk)>(context))(chunk);
                    },
                    &runChunk);
}

}  // namespace coppice
