#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace coppice::detail {

/// A scene's time, and which of its loops advances it by the wall clock. Were each to do so, frames
/// would come twice as often, and a key held in one window would count for only half of them.
struct SceneClock {
  using Instant = std::chrono::steady_clock::time_point;

  double time = 0;
  std::uint64_t advances = 0;
  std::uint64_t inputs = 0;  ///< The advances that had input.
  Instant lastAdvance{};
  bool resting = true;     ///< After the last advance, nothing wanted another.
  bool inputHeld = false;  ///< In the loop that made it.

  double secondsTo(Instant now) const {
    return std::chrono::duration<double>(now - lastAdvance).count();
  }

  /// Time spent asleep is not made up for.
  double stepAt(Instant now, double afterRest, double longest) const {
    return std::min(secondsTo(now), resting ? afterRest : longest);
  }

  /// Whether a loop without input should advance, given `advances` as it was at the end of its last
  /// frame. If no other loop has advanced since, either it leads or the leader has stopped ticking.
  bool isTurnOf(std::uint64_t advancesSeen, bool led, Instant now, double longest) const {
    if (secondsTo(now) > longest) return true;
    return advancesSeen == advances && (led || !inputHeld);
  }
};

}  // namespace coppice::detail
