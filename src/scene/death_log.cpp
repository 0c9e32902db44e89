#include "scene/death_log.h"

#include <array>
#include <atomic>
#include <utility>

#include "scene/access.h"

namespace coppice::detail {
namespace {

/// A sequence lock that nobody waits for: a writer that finds it taken leaves a gap in the log.
struct DeathSlot {
  static constexpr std::uint64_t busy = ~std::uint64_t{0};

  std::atomic<std::uint64_t> stamp{0};  // The entry's position + 1.
  std::atomic<const Object*> object{nullptr};
};

constinit std::array<DeathSlot, 16384> deathRing{};
constinit std::atomic<std::uint64_t> deathCount{0};

}  // namespace

void logDeath(const Object& object) noexcept {
  if (isNode(object) && !isDrawable(object)) return;
  const std::uint64_t position = deathCount++;
  DeathSlot& slot = deathRing[position % deathRing.size()];
  if (slot.stamp.exchange(DeathSlot::busy) == DeathSlot::busy) return;
  slot.object.store(&object, std::memory_order_release);
  slot.stamp.store(position + 1, std::memory_order_release);
}

DeathReader::DeathReader() : position_(deathCount) {}

bool DeathReader::read(std::vector<const Object*>& dead) {
  dead.clear();
  const std::uint64_t end = deathCount;
  for (std::uint64_t position = std::exchange(position_, end); position < end; ++position) {
    const DeathSlot& slot = deathRing[position % deathRing.size()];
    if (slot.stamp != position + 1) return false;
    dead.push_back(slot.object);
    if (slot.stamp != position + 1) return false;
  }
  return true;
}

}  // namespace coppice::detail
