#include <memory>
#include <mutex>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "coppice/core/error.h"

#include "core/parallel_backend.h"

namespace coppice {

int threadCount() {
  return static_cast<int>(
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

void setThreadCount(int count) {
  if (count < 0) throw UsageError("the number of threads cannot be negative");
  static std::mutex mutex;
  static std::unique_ptr<tbb::global_control> control;
  const std::lock_guard lock(mutex);
  control.reset();
  if (count > 0) {
    control =
        std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, count);
  }
}

void detail::spreadChunks(std::size_t chunks, ChunkFunction function, const void* context) {
  // Isolated, so that a waiting caller never picks up unrelated work while it holds a lock.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(std::size_t{0}, chunks, [&](std::size_t chunk) { function(context, chunk); });
  });
}

}  // namespace coppice
