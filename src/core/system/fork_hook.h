#pragma once

#if !defined(_WIN32)
#include <pthread.h>
#endif

namespace coppice::detail {

/// Has each later fork call `prepare` first, on the thread that forks. Returns whether it will.
inline bool callBeforeForks([[maybe_unused]] void (*prepare)()) {
#if defined(_WIN32)
  return false;
#else
  return pthread_atfork(prepare, nullptr, nullptr) == 0;
#endif
}

}  // namespace coppice::detail
