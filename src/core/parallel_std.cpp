// The back end for ThreadSanitizer, which cannot see how oneTBB synchronises.

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "coppice/core/error.h"

#include "core/parallel_backend.h"

namespace coppice {
namespace {

std::atomic<int> chosenThreadCount{0};
thread_local int parallelDepth = 0;

struct ParallelScope {
  ParallelScope() { ++parallelDepth; }
  ParallelScope(const ParallelScope&) = delete;
  ParallelScope& operator=(const ParallelScope&) = delete;
  ~ParallelScope() { --parallelDepth; }
};

}  // namespace

int threadCount() {
  const int chosen = chosenThreadCount;
  return chosen > 0 ? chosen : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void setThreadCount(int count) {
  if (count < 0) throw UsageError("the number of threads cannot be negative");
  chosenThreadCount = count;
}

void detail::spreadChunks(std::size_t chunks, ChunkFunction function, const void* context) {
  std::atomic<std::size_t> next{0};
  const auto work = [&] {
    const ParallelScope scope;
    for (std::size_t chunk = next++; chunk < chunks; chunk = next++) function(context, chunk);
  };
  const std::size_t threads = parallelDepth > 0 ? 1 : std::min<std::size_t>(threadCount(), chunks);
  std::vector<std::future<void>> helpers;
  for (std::size_t helper = 1; helper < threads; ++helper) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace coppice
