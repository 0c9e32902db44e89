#pragma once

#include <cstddef>
#include <cstdio>

/// Every call that differs between operating systems.
namespace coppice::detail {

/// Memory aligned to a cache line. A large block comes straight from the system and goes straight
/// back, so a table that grows leaves no dead space in the heap.
void* allocateBlock(std::size_t bytes);
void freeBlock(void* block, std::size_t bytes) noexcept;

/// Gives the heap's free pages back to the system, where the allocator would keep them.
void releaseFreeMemory();

/// Waits until what was written is on the disk. On failure it sets `errno` and returns false.
bool flushToDisk(std::FILE* file);

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
  asm volatile("");  // Or g++ takes a function that only prefetches for pure, and drops its calls.
#endif
}

inline void prefetchRange(const void* address, std::size_t bytes) {
  if (address == nullptr || bytes == 0) return;
  const auto* first = static_cast<const char*>(address);
  for (std::size_t offset = 0; offset < bytes; offset += 64) prefetch(first + offset);
  prefetch(first + bytes - 1);
}

}  // namespace coppice::detail
