// This replaces the allocator, which is why these tests are a program of their own.

#include "allocations/counter.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

constexpr std::align_val_t usualAlignment{alignof(std::max_align_t)};
std::atomic<std::size_t> allocations{0};

}  // namespace

std::size_t coppice::test::allocationCount() { return allocations; }

// The forms for arrays call these.

void* operator new(std::size_t size, std::align_val_t alignment,
                   const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  const std::size_t step = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
  return std::aligned_alloc(step, (size / step + 1) * step);
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  if (void* memory = operator new(size, alignment, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void* operator new(std::size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, usualAlignment, tag);
}

void* operator new(std::size_t size) { return operator new(size, usualAlignment); }

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
