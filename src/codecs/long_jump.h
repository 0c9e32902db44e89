#pragma once

#include <csetjmp>

namespace coppice::detail {

/// libpng and libjpeg report an error by a long jump. This runs `calls` and says whether they ended
/// without one. A jump skips destructors, so `calls` may not hold an object that has one.
template <class Calls>
[[nodiscard]] bool runsWithoutJump(std::jmp_buf& target, const Calls& calls) {
  if (setjmp(target) != 0) return false;
  calls();
  return true;
}

[[noreturn]] inline void jumpTo(std::jmp_buf& target) { std::longjmp(target, 1); }

}  // namespace coppice::detail
