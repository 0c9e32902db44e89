#include "core/parallel_backend.h"
#include "core/progress_scope.h"

namespace coppice::detail {

void runChunks(std::size_t chunks, ChunkFunction function, const void* context) {
  const Progress* progress = ProgressScope::current();
  if (!progress) {
    spreadChunks(chunks, function, context);
    return;
  }
  const auto watched = [&](std::size_t chunk) {
    const ProgressScope scope(progress);
    checkCancelled();
    function(context, chunk);
  };
  spreadChunks(
      chunks,
      [](const void* body, std::size_t chunk) { (*static_cast<decltype(&watched)>(body))(chunk); },
      &watched);
}

}  // namespace coppice::detail
